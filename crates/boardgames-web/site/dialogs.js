// The small dialogs: the rules, the choice of a puzzle, and the question before moves are lost.

/** @import { Move, Setup } from "./types.js" */

import { ruleBook } from "./pkg/boardgames_web.js";
import { byId, counted, dialog, element } from "./dom.js";

const GAMES = ["reversi", "focus"];

/** @param {(setup: Setup) => void} start */
export function wireDialogs(start) {
  for (const game of GAMES) byId(`rules-${game}`).onclick = () => openRules(game);
  for (const button of document.querySelectorAll("button")) {
    const { game, puzzle, closes } = button.dataset;
    if (game) button.onclick = () => start({ game, puzzle, seats: [] });
    if (closes !== undefined) button.onclick = () => button.closest("dialog")?.close();
  }
}

/** @param {string} game */
export function openRules(game) {
  /** @type {[string, string][]} */
  const rules = JSON.parse(ruleBook())[GAMES.indexOf(game)];
  byId("rule-list").replaceChildren(...rules.flatMap(([topic, text]) => [element("dt", "", topic), element("dd", "", text)]));
  for (const one of GAMES) byId(`rules-${one}`).setAttribute("aria-pressed", String(one === game));
  if (!dialog("help").open) dialog("help").showModal();
}

/** @type {(move: Move, lost: number) => Promise<boolean>} */
export function mayDiscard(move, lost) {
  const question = dialog("discard");
  byId("discard-title").textContent = `Play ${move.text} instead?`;
  byId("discard-text").textContent = `The game went another way from here. You would lose ${counted(lost, "move")} of it.`;
  question.returnValue = "";
  question.showModal();
  // The event of an earlier closing can come late.
  return new Promise((resolve) => (question.onclose = () => question.open || resolve(question.returnValue === "yes")));
}
