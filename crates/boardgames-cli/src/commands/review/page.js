"use strict";
/**
 * What `page.rs` writes.
 * @typedef {{ color: string, name: string | null, level: number | null }} Player
 * @typedef {{ ply: number, move: string, best: string, loss: number, exact: boolean, color: string, score: number }} Row
 * @typedef {object} Data
 * @property {string} game
 * @property {string[]} occasion
 * @property {Player[]} seats
 * @property {string} result
 * @property {{ cells: string, tallies: string[] }[]} boards
 * @property {Row[]} moves
 * @property {string[]} verdicts
 */
/** @typedef {Record<string, string | number>} Attributes */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const bodyOf = (/** @type {string} */ table) => /** @type {HTMLTableElement} */ (byId(table)).tBodies[0];
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
/** @type {Data} */
const data = JSON.parse(byId("data").textContent);
const isReversi = data.game === "reversi";
const unit = isReversi ? "discs" : "points";
/** @type {Record<string, string>} */
const paint = { black: "#151515", white: "#f5f5f5", green: "#009e73", red: "#d55e00", blue: "#3d8fd1", yellow: "#e6c619" };
const capital = (/** @type {string} */ word) => word[0].toUpperCase() + word.slice(1);
const amount = (/** @type {number} */ value) => String(Math.round(value * 10) / 10);
const worst = data.moves.filter((move) => move.loss >= 0.5).sort((a, b) => b.loss - a.loss).slice(0, 8);
const plot = { left: 36, right: 586, top: 10, bottom: 196 };
const plotX = (/** @type {number} */ ply) => plot.left + ((plot.right - plot.left) * ply) / data.moves.length;
let shown = 0;

/** @type {(parent: Element, kind: string, attributes: Attributes, text?: string | number) => Element} */
function shape(parent, kind, attributes, text) {
  const element = document.createElementNS(parent.namespaceURI, kind);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (text !== undefined) element.textContent = String(text);
  return parent.appendChild(element);
}

/** @param {Player} player */
function nameOf({ color, name, level }) {
  const who = name || (level && `level ${level}`);
  return who ? `${who} (${color})` : capital(color);
}

/** @type {(board: Element, x: number, y: number, pieces: Player[]) => void} */
function drawStack(board, x, y, pieces) {
  const floor = (/** @type {number} */ height) => y + 0.9 - 0.11 * height;
  pieces.forEach(({ color }, height) => {
    const thickness = height === pieces.length - 1 ? 0.36 : 0.11;
    const slab = { x: x + 0.14, y: floor(height) - thickness, width: 0.72, height: thickness, rx: 0.05 };
    shape(board, "rect", { ...slab, fill: paint[color], stroke: "#222", "stroke-width": 0.015 });
  });
  const owner = pieces[pieces.length - 1].color[0].toUpperCase();
  const label = { x: x + 0.5, y: floor(pieces.length - 1) - 0.18, style: "fill:#000;font-size:0.3px;font-weight:600" };
  shape(board, "text", label, pieces.length > 1 ? owner + pieces.length : owner);
}

/** @type {(board: Element, text: string, style: Attributes) => void} */
function markMove(board, text, style) {
  const centres = (text.match(/[a-h][1-8]/g) || []).map(([file, rank]) => [
    file.charCodeAt(0) - 96.5,
    isReversi ? Number(rank) - 0.5 : 8.5 - Number(rank),
  ]);
  if (!centres.length) return;
  const [x, y] = centres[centres.length - 1];
  const pen = { fill: "none", "stroke-width": 0.06, ...style };
  shape(board, "rect", { x: x - 0.46, y: y - 0.46, width: 0.92, height: 0.92, rx: 0.12, ...pen });
  if (centres.length > 1) shape(board, "polyline", { points: centres.join(" "), opacity: 0.7, ...pen });
}

function drawBoard() {
  const board = byId("board");
  board.replaceChildren();
  for (let line = 0; line < 8; line++) {
    shape(board, "text", { x: line + 0.5, y: -0.25 }, "abcdefgh"[line]);
    shape(board, "text", { x: -0.25, y: line + 0.5 }, isReversi ? line + 1 : 8 - line);
  }
  data.boards[shown].cells.split(",").forEach((pieces, index) => {
    if (pieces === "x") return;
    const [x, y] = [index % 8, index >> 3];
    const [fill, stroke] = isReversi ? ["#2e7d4f", "#1b4d30"] : ["#efe6d2", "#b9ad92"];
    shape(board, "rect", { x, y, width: 1, height: 1, fill, stroke, "stroke-width": 0.02 });
    if (!pieces) return;
    const owners = [...pieces].map((seat) => data.seats[Number(seat)]);
    if (!isReversi) return drawStack(board, x, y, owners);
    shape(board, "circle", { cx: x + 0.5, cy: y + 0.5, r: 0.39, fill: paint[owners[0].color] });
  });
  const move = data.moves[shown];
  if (!move) return;
  markMove(board, move.move, { stroke: isReversi ? "#ffb000" : "#222" });
  if (move.loss > 0) markMove(board, move.best, { stroke: isReversi ? "#9be7ff" : "#7b2fbf", "stroke-dasharray": "0.14 0.09" });
}

function verdict() {
  return shown < data.moves.length ? `Move ${shown + 1}. ${data.verdicts[shown]}` : `The last position. ${data.result}`;
}

function drawGraph() {
  const graph = byId("graph");
  const value = (/** @type {Row} */ move) => (move.color === "white" ? -move.score : move.score);
  const reach = 8 * Math.ceil(data.moves.reduce((most, move) => Math.max(most, Math.abs(move.score)), 1) / 8);
  const [low, high] = isReversi ? [-reach, reach] : [0, 100];
  const y = (/** @type {number} */ score) => plot.bottom - ((plot.bottom - plot.top) * (score - low)) / (high - low);
  byId("graph-title").textContent = isReversi ? "Black's lead in discs (exact where shaded)" : "Chance to win, in points out of 100 (exact where shaded)";
  const proven = data.moves.findLastIndex((move) => !move.exact) + 1;
  const shade = { x: plotX(proven), width: plot.right - plotX(proven), y: plot.top, height: plot.bottom - plot.top };
  shape(graph, "rect", { ...shade, fill: "#8882" });
  for (let step = 0; step <= 4; step++) {
    const level = low + ((high - low) * step) / 4;
    shape(graph, "path", { d: `M${plot.left} ${y(level)}H${plot.right}`, stroke: step === 2 ? "#888" : "#8884" });
    shape(graph, "text", { x: plot.left - 16, y: y(level) }, level);
  }
  const stride = data.moves.length < 20 ? 2 : 10 * Math.ceil(data.moves.length / 100);
  for (let ply = 0; ply <= data.moves.length; ply += stride) shape(graph, "text", { x: plotX(ply), y: plot.bottom + 12 }, ply);
  for (const { color } of isReversi ? [{ color: "" }] : data.seats) {
    const own = data.moves.filter((move) => !color || move.color === color);
    const points = own.map((move) => [plotX(move.ply), y(value(move))]).join(" ");
    shape(graph, "polyline", { points, fill: "none", stroke: paint[color] || "currentColor", "stroke-width": 2 });
  }
  for (const move of worst) shape(graph, "circle", { cx: plotX(move.ply), cy: y(value(move)), r: 4, fill: "Canvas", stroke: "var(--bad)", "stroke-width": 2 });
  shape(graph, "path", { id: "needle", stroke: "#3d8fd1", "stroke-width": 1.5 });
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    const across = (((event.clientX - box.left) * 600) / box.width - plot.left) / (plot.right - plot.left);
    show(Math.round(across * data.moves.length) - 1);
  };
}

/** @type {(table: string, cells: (string | Node | (string | Node)[])[], numberColumn: number) => void} */
function addRow(table, cells, numberColumn) {
  const row = bodyOf(table).insertRow();
  for (const content of cells) row.insertCell().append(...[content].flat());
  row.cells[numberColumn].className = "number";
}

function drawTables() {
  for (const seat of data.seats) {
    const swatch = Object.assign(document.createElement("span"), { className: "swatch" });
    swatch.style.background = paint[seat.color];
    const lost = data.moves.reduce((sum, move) => sum + (move.color === seat.color ? move.loss : 0), 0);
    addRow("seats", [[swatch, nameOf(seat)], "", `${amount(lost)} ${unit}`], 2);
  }
  for (const move of worst) {
    const link = Object.assign(document.createElement("button"), { textContent: `${move.ply}. ${move.move}` });
    link.onclick = () => show(move.ply - 1);
    addRow("worst", [link, capital(move.color), move.best, amount(move.loss), move.exact ? "exact" : "estimate"], 3);
  }
  if (!worst.length) byId("worst").replaceWith("No move lost anything to speak of.");
}

/** Shows the position after `plies` moves, with the move that comes next. @param {number} plies */
function show(plies) {
  shown = Math.max(0, Math.min(data.moves.length, plies));
  slider.value = String(shown);
  byId("verdict").textContent = verdict();
  byId("needle").setAttribute("d", `M${plotX(Math.min(shown + 1, data.moves.length))} ${plot.top}V${plot.bottom}`);
  data.boards[shown].tallies.forEach((tally, seat) => (bodyOf("seats").rows[seat].cells[1].textContent = tally));
  drawBoard();
}

document.title = byId("title").textContent = `${capital(data.game)}: ${data.seats.map(nameOf).join(" v ")}`;
byId("occasion").textContent = [...data.occasion, data.result].join(" · ");
slider.max = String(data.moves.length);
slider.oninput = () => show(slider.valueAsNumber);
const steps = { first: -Infinity, back: -1, forward: 1, last: Infinity };
for (const [id, step] of Object.entries(steps)) byId(id).onclick = () => show(shown + step);
document.onkeydown = (event) => {
  const step = { Home: steps.first, ArrowLeft: -1, ArrowRight: 1, End: steps.last }[event.key];
  if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(shown + step);
};
drawGraph();
drawTables();
show(worst.length ? worst[0].ply - 1 : 0);
