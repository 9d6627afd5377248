// Draws a review: its graph, each seat's slips, and the worst moves.

/** @import { Game } from "./game.js" */
/** @import { Verdict } from "./types.js" */

import { button, byId, capital, counted, element, fill, shape, token } from "./dom.js";
import { GRADE_SIGNS } from "./log.js";

const [WIDTH, HEIGHT, MARGIN] = [360, 80, 6];
const WORST_MOVES = 4;

/** @param {Game} game */
export function drawReview(game) {
  const { view, reviewed } = game;
  const verdicts = [...game.verdicts.values()].sort((one, other) => one.ply - other.ply);
  byId("chart").hidden = reviewed === null && !verdicts.length;
  byId("summary").hidden = reviewed !== null || !verdicts.length;
  if (byId("chart").hidden) return;
  const slips = verdicts.filter((verdict) => verdict.grade in GRADE_SIGNS).sort((one, other) => other.loss - one.loss);
  const caption = drawGraph(game, verdicts, slips);
  fill(byId("caption"), reviewed === null ? caption : `Reviewing… ${Math.round(100 * reviewed)}%`);
  fill(byId("totals"), ...view.seats.map(({ color }, seat) => {
    const count = (/** @type {string} */ grade) => counted(slips.filter((it) => it.seat === seat && it.grade === grade).length, grade);
    return element("li", "", token(color), `${capital(color)}: ${count("blunder")}, ${count("mistake")}`);
  }));
  const worst = slips.slice(0, WORST_MOVES).map(({ ply, seat, played, grade }) =>
    button("", () => game.seek(ply + 1), token(view.seats[seat].color), `${ply + 1}. ${played}${GRADE_SIGNS[grade]}`));
  // Emptied with each new review, since the buttons belong to its game.
  fill(byId("worst"), ...(reviewed === null ? worst : []));
}

/**
 * Reversi has one line, for Black's lead. Focus has each seat's chance. Returns the caption.
 * @type {(game: Game, verdicts: Verdict[], slips: Verdict[]) => string}
 */
function drawGraph(game, verdicts, slips) {
  const { view } = game;
  const isReversi = view.game === "reversi";
  const first = game.reviewed === null ? verdicts[0].ply : 0;
  const reach = 8 * Math.ceil(Math.max(1, ...verdicts.map((verdict) => Math.abs(verdict.score))) / 8);
  const height = (/** @type {Verdict} */ { seat, score }) => (isReversi ? 0.5 + (seat ? -score : score) / (2 * reach) : score / 100);
  const x = (/** @type {number} */ ply) => MARGIN + ((WIDTH - 2 * MARGIN) * (ply - first)) / (view.plies - first);
  const point = (/** @type {Verdict} */ verdict) => [x(verdict.ply + 1), HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * height(verdict)];
  const line = (/** @type {string} */ color, /** @type {Verdict[]} */ own) => shape("polyline", { class: color, points: own.map(point).join(" ") });
  const lines = isReversi ? [line("lead", verdicts)] : view.seats.map(({ color }, seat) => line(color, verdicts.filter((it) => it.seat === seat)));
  const dots = slips.filter((it) => it.grade !== "inaccuracy").map(point).map(([cx, cy]) => shape("circle", { cx, cy, r: 3 }));
  const graph = byId("graph");
  graph.replaceChildren(
    shape("path", { class: "axis", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    shape("path", { class: "needle", d: `M${x(view.ply)} 0V${HEIGHT}` }),
    ...lines, ...dots);
  graph.onclick = ({ clientX }) => {
    const box = graph.getBoundingClientRect();
    const across = (((clientX - box.left) * WIDTH) / box.width - MARGIN) / (WIDTH - 2 * MARGIN);
    game.seek(first + Math.max(0, Math.round(across * (view.plies - first))));
  };
  const scale = isReversi ? `Black's lead in discs, from −${reach} to +${reach}` : "Each seat's chance to win";
  return first ? `${scale}, from move ${first + 1}` : scale;
}
