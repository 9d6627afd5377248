// Draws the board, and moves the keyboard's focus on it.

import { byId, element } from "./dom.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const CENTRE = 27;

const board = byId("board");
let cursor = CENTRE;

export function onSquare(tap) {
  board.onclick = (event) => {
    const cell = event.target.closest(".cell");
    if (!cell) return;
    setCursor([...board.children].indexOf(cell));
    tap(cell.dataset.square);
  };
}

/** Returns whether `key` is an arrow. The first one only shows where the cursor is. */
export function moveCursor(key) {
  if (!(key in STEPS)) return false;
  const [down, right] = board.contains(document.activeElement) ? STEPS[key] : [0, 0];
  const [row, column] = [Math.floor(cursor / 8) + down, (cursor % 8) + right];
  if (column >= 0 && column < 8 && board.children[row * 8 + column]?.dataset.square) {
    setCursor(row * 8 + column);
  }
  board.children[cursor].focus();
  return true;
}

function setCursor(index) {
  board.children[cursor].tabIndex = -1;
  cursor = index;
  board.children[cursor].tabIndex = 0;
}

function layOut(view) {
  board.className = view.game;
  board.replaceChildren(...view.cells.map((cell) => {
    if (!cell) return element("span", "");
    const button = element("button", "cell");
    button.dataset.square = cell.name;
    button.tabIndex = -1;
    return button;
  }));
  cursor = CENTRE;
  setCursor(CENTRE);
  const label = (text) => element("span", "", text);
  const ranks = view.cells.filter((_, index) => index % 8 === 3).map((cell) => cell.name[1]);
  byId("ranks").replaceChildren(...ranks.map(label));
  byId("files").replaceChildren(...[..."abcdefgh"].map(label));
}

export function drawBoard(view, picker, hint) {
  if (board.className !== view.game) layOut(view);
  const last = view.log.findLast((move) => move.to);
  const targets = new Set((picker.options.length ? picker.options : picker.reachable).map((move) => move.to));
  view.cells.forEach((cell, index) => {
    if (!cell) return;
    const button = board.children[index];
    const colors = cell.pieces.map((seat) => view.seats[seat].color);
    const marks = {
      target: targets.has(cell.name),
      movable: !picker.source && picker.isMovable(cell.name),
      chosen: picker.source === cell.name,
      last: last?.to === cell.name,
      left: last?.from === cell.name,
      hinted: hint?.to === cell.name || hint?.from === cell.name,
    };
    for (const [mark, on] of Object.entries(marks)) button.classList.toggle(mark, on);
    drawPieces(button, colors);
    button.setAttribute("aria-label", describe(cell.name, colors, marks));
  });
}

/** Leaves an unchanged square alone, so that only what moved is animated. */
function drawPieces(button, colors) {
  if (button.dataset.pieces === colors.join()) return;
  button.classList.toggle("changed", "pieces" in button.dataset);
  button.dataset.pieces = colors.join();
  const height = colors.length > 1 ? [element("span", "height", colors.length)] : [];
  button.replaceChildren(...height, ...colors.map((color) => element("span", `piece ${color}`)));
}

function describe(name, colors, marks) {
  const words = { target: "legal move", movable: "can move", chosen: "lifted", last: "last move", hinted: "hint" };
  const notes = Object.keys(words).filter((mark) => marks[mark]).map((mark) => words[mark]);
  return [name, [...colors].reverse().join(" on ") || "empty", ...notes].join(", ");
}
