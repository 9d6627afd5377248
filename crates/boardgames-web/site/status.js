// Says whose turn it is and what has happened, and shows the buttons that fit.

/** @import { Game } from "./game.js" */

import { focusCursor } from "./board.js";
import { byId, capital, element, enable, fill, token } from "./dom.js";

/** The most pieces that a move lifts. */
export const COUNTS = [1, 2, 3, 4, 5];

/** @type {(game: Game, isLoading: boolean) => void} */
export function drawStatus(game, isLoading) {
  const { view } = game;
  const title = capital(view.game);
  document.title = view.isPuzzle ? `${title} puzzle` : title;
  fill(byId("title"), title);
  fill(byId("goal"), `${view.isPuzzle && !view.ply ? "Puzzle: just one move wins. " : ""}${view.goal}`);
  fill(byId("facts"), view.facts.join(" · "));
  const seat = view.mover ?? view.end?.winner ?? null;
  fill(byId("status"), ...(seat === null ? [] : [token(view.seats[seat].color)]), element("span", "", headline(game, isLoading)));
  byId("turn").classList.toggle("over", view.end !== null);
  fill(byId("notice"), answer(game));
  const warning = game.isKept ? [] : ["This browser cannot keep the game: press Save."];
  fill(byId("failure"), [...[...game.failures.values()].map(({ text }) => text), ...warning].join(" "));
  byId("turn").classList.toggle("latest", view.ply === view.plies);
  drawNews(game);
  drawChoices(game);
  drawControls(game);
}

/** @param {Game} game */
function drawNews({ view, verdict }) {
  const [list, news] = [byId("news"), verdict ? [{ move: verdict, text: verdict.text }] : view.news];
  const before = list.textContent;
  fill(list, ...news.map(({ move, text }) => element("li", "", token(view.seats[move.seat].color), element("span", "", text))));
  // A person who is skipped misses many moves, and the newest must stay in sight.
  if (list.textContent !== before) list.scrollTop = news.length > 1 ? list.scrollHeight : 0;
}

/** @type {(game: Game, isLoading: boolean) => string} */
function headline({ view, picker, isPersonsTurn, isPaused, failures }, isLoading) {
  if (view.mover === null) return view.end?.headline ?? "";
  const seat = view.seats[view.mover];
  const mover = (isPersonsTurn && seat.name) || capital(seat.color);
  if (!isPersonsTurn) {
    if (failures.has("reply")) return `${mover} could not move`;
    if (isPaused) return `Paused: ${mover} to move`;
    if (isLoading) return `${mover} is loading…`;
  }
  if (view.prompt) return view.prompt;
  if (picker.options.length) return "How many pieces?";
  if (view.game === "reversi") return `${mover} to move`;
  if (picker.isDropping) return `${mover}: place ${seat.hasSpare ? "your spare" : "a"} piece`;
  return picker.source ? `${mover}: choose a square` : `${mover}: choose a stack`;
}

/** @param {Game} game */
function answer({ view, picker, notice, hint }) {
  const isSolved = view.isPuzzle && view.ply > 0 && view.ply <= 2;
  const advice = [hint?.text, picker.isDropping && view.dropWarning].filter(Boolean).join(" ");
  if (view.end) return `${notice} ${view.end.reason}`.trim();
  return notice || advice || (isSolved ? "That is the move! Now finish the game." : "");
}

/** The buttons stay in the page from turn to turn, so that they keep the focus. @param {Game} game */
function drawChoices({ view, picker, failures, entry }) {
  const focused = document.activeElement;
  const isCounting = picker.options.length > 0;
  byId("pass").hidden = !picker.pass;
  byId("reserve").hidden = isCounting || !picker.canDrop || !picker.canSlide;
  byId("reserve").setAttribute("aria-pressed", String(picker.isDropping));
  fill(byId("reserve"), `Reserve (${view.seats[view.mover ?? 0].reserve})`);
  for (const count of COUNTS) byId(`count-${count}`).hidden = !picker.options.some((move) => move.count === count);
  byId("turn").classList.toggle("counting", isCounting);
  byId("let-go").hidden = !isCounting;
  byId("retry").hidden = !failures.size;
  byId("again").hidden = !view.end || !entry.setup;
  fill(byId("again"), view.isPuzzle ? "Next puzzle" : "Play again");
  if (focused instanceof HTMLElement && focused.hidden) focusCursor();
}

/** @param {Game} game */
function drawControls({ view, isPersonsTurn, isComputersTurn, isPaused, verdicts, reviewed }) {
  const hasMore = view.ply < view.plies;
  document.body.classList.toggle("watching", view.isOnlyWatched || verdicts.size > 0);
  const usable = {
    undo: view.canUndo,
    redo: hasMore,
    hint: isPersonsTurn,
    review: view.plies > 0,
    first: view.ply > 0,
    back: view.ply > 0,
    pause: isComputersTurn,
    step: hasMore || isComputersTurn,
    latest: hasMore,
  };
  for (const [id, isOn] of Object.entries(usable)) enable(id, isOn);
  fill(byId("pause"), isPaused ? "Play" : "Pause");
  byId("review").setAttribute("aria-pressed", String(reviewed !== null || verdicts.size > 0));
}
