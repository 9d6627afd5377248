// Draws the board, and moves the keyboard's focus on it.

/** @import { Game } from "./game.js" */
/** @import { Move, View } from "./types.js" */

import { byId, element, shape } from "./dom.js";

/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const CENTRE = 27;
const MARK_WORDS = { target: "legal move", movable: "can move", chosen: "lifted", last: "recent move", hinted: "suggested" };

const board = byId("board");
let cursor = CENTRE;

const at = (/** @type {number} */ index) => /** @type {HTMLElement} */ (board.children[index]);

/** @param {string} square */
export const cellOf = (square) => /** @type {HTMLElement} */ (board.querySelector(`[data-square="${square}"]`));

/** @param {(square: string) => void} tap */
export function onSquare(tap) {
  board.onclick = ({ target }) => {
    const index = [...board.children].findIndex((cell) => target instanceof Node && cell.contains(target));
    const square = at(index)?.dataset.square;
    if (!square) return;
    setCursor(index);
    tap(square);
  };
}

export const focusCursor = () => at(cursor).focus({ preventScroll: true });

/** Returns whether `key` is an arrow. The first one only shows where the cursor is. @param {string} key */
export function moveCursor(key) {
  if (!Object.hasOwn(STEPS, key)) return false;
  const [down, right] = board.contains(document.activeElement) ? STEPS[key] : [0, 0];
  const [row, column] = [Math.floor(cursor / 8) + down, (cursor % 8) + right];
  if (column >= 0 && column < 8 && at(row * 8 + column)?.dataset.square) setCursor(row * 8 + column);
  at(cursor).focus();
  return true;
}

/** @param {number} index */
function setCursor(index) {
  at(cursor).tabIndex = -1;
  cursor = index;
  at(cursor).tabIndex = 0;
}

/** An empty board, to look at while the game loads. @param {string} game */
export function drawWaitingBoard(game) {
  board.className = game === "focus" ? "focus" : "reversi";
  board.replaceChildren(...Array.from({ length: 64 }, () => element("span", "blank")));
}

/** @param {View} view */
function layOut(view) {
  board.className = board.dataset.game = view.game;
  board.replaceChildren(...view.cells.map((cell) => {
    if (!cell) return element("span", "");
    const button = element("button", "cell");
    button.dataset.square = cell.name;
    button.tabIndex = -1;
    return button;
  }));
  cursor = CENTRE;
  setCursor(CENTRE);
  const label = (text = "") => element("span", "", text);
  byId("ranks").replaceChildren(...view.cells.filter((_, index) => index % 8 === 3).map((cell) => label(cell?.name[1])));
  byId("files-axis").replaceChildren(...[..."abcdefgh"].map((file) => label(file)));
}

/** @param {Game} game */
export function drawBoard({ view, picker, hint, verdict }) {
  if (board.dataset.game !== view.game) layOut(view);
  const recent = view.news.map((told) => told.move).slice(verdict ? -1 : 0);
  const advice = hint?.move ?? verdict?.better;
  const targets = new Set(picker.reachable.map((move) => move.to));
  view.cells.forEach((cell, index) => {
    if (!cell) return;
    const colors = cell.pieces.map((seat) => view.seats[seat].color);
    const marks = {
      target: targets.has(cell.name),
      movable: !picker.source && picker.isMovable(cell.name),
      chosen: picker.source === cell.name,
      last: recent.some((move) => move.to === cell.name),
      left: recent.some((move) => move.from === cell.name),
      hinted: advice?.to === cell.name || advice?.from === cell.name,
    };
    for (const [mark, on] of Object.entries(marks)) at(index).classList.toggle(mark, on);
    drawPieces(at(index), colors);
    const notes = Object.entries(MARK_WORDS).filter(([mark]) => at(index).classList.contains(mark));
    const contents = (colors.length > 1 ? `${colors.length} high, ` : "") + (cell.text || "empty");
    at(index).setAttribute("aria-label", [cell.name, contents, ...notes.map(([, words]) => words)].join(", "));
  });
  const trails = view.game === "focus" ? recent.map((move) => trail(view, move, view.seats[move.seat].color)) : [];
  byId("trails").replaceChildren(...trails, ...(advice?.from ? [trail(view, advice, "advice")] : []));
}

/**
 * Leaves an unchanged square alone, so that its animation runs on.
 * @type {(cell: HTMLElement, colors: string[]) => void}
 */
function drawPieces(cell, colors) {
  if (cell.dataset.pieces === colors.join()) return;
  cell.classList.toggle("changed", "pieces" in cell.dataset);
  cell.dataset.pieces = colors.join();
  const height = colors.length > 1 ? [element("span", "height", String(colors.length))] : [];
  cell.replaceChildren(...height, ...colors.map((color) => element("span", `piece ${color}`)));
}

/**
 * A frame around the square that a move reached, and an arrow from the one that it left.
 * @type {(view: View, move: Move, color: string) => SVGElement}
 */
function trail(view, move, color) {
  const centre = (/** @type {string | null} */ square) => {
    const index = view.cells.findIndex((cell) => cell?.name === square);
    return [(index % 8) + 0.5, Math.floor(index / 8) + 0.5];
  };
  const [x, y] = centre(move.to);
  const group = shape("g", { class: `trail ${color}` });
  if (color !== "advice") group.append(shape("rect", { x: x - 0.47, y: y - 0.47, width: 0.94, height: 0.94, rx: 0.1 }));
  if (move.from) {
    const [fromX, fromY] = centre(move.from);
    const [length, angle] = [Math.hypot(x - fromX, y - fromY), (Math.atan2(y - fromY, x - fromX) * 180) / Math.PI];
    const d = `M${0.15 - length} -.04H-.6V-.14L-.38 0-.6 .14V.04H${0.15 - length}Z`;
    group.append(shape("path", { d, transform: `translate(${x} ${y}) rotate(${angle})` }));
  }
  return group;
}
