// The list of moves. Each leads to the position after it.

/** @import { Game } from "./game.js" */

import { byId, element, namedToken } from "./dom.js";

/** @type {Record<string, string>} */
export const GRADE_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const log = byId("log");

/** @param {(ply: number) => void} seek */
export function onMove(seek) {
  log.onclick = ({ target }) => {
    const ply = target instanceof Element && target.closest("button")?.dataset.ply;
    if (ply) seek(Number(ply));
  };
}

/** Rows are changed in place, so that the list keeps its focus and its scroll. @param {Game} game */
export function drawLog({ view, verdicts }) {
  const hadFocus = log.contains(document.activeElement);
  while (log.children.length > view.log.length) log.lastElementChild?.remove();
  view.log.forEach((move, index) => {
    const row = log.children[index] ?? log.appendChild(element("li", "", element("button", "")));
    const button = /** @type {HTMLElement} */ (row.firstElementChild);
    const [ply, color] = [view.logFrom + index + 1, view.seats[move.seat].color];
    const grade = verdicts.get(ply - 1)?.grade ?? "";
    const key = [ply, color, move.text, grade].join();
    if (button.dataset.key !== key) {
      Object.assign(button.dataset, { key, ply });
      const sign = GRADE_SIGNS[grade] ? [Object.assign(element("b", "sign", GRADE_SIGNS[grade]), { role: "img", ariaLabel: grade })] : [];
      button.replaceChildren(element("small", "", `${ply}.`), namedToken(color), move.text, ...sign);
    }
    button.className = ply > view.ply ? "undone" : "";
    button.setAttribute("aria-current", String(ply === view.ply));
    button.tabIndex = ply === Math.max(view.ply, 1) ? 0 : -1;
  });
  const current = log.querySelector('[tabindex="0"]');
  if (!(current instanceof HTMLElement) || log.dataset.shown === String(view.ply)) return;
  log.dataset.shown = String(view.ply);
  if (hadFocus) current.focus({ preventScroll: true });
  // `scrollIntoView` would scroll the board away too.
  const top = current.offsetTop;
  log.scrollTop = Math.min(top, Math.max(log.scrollTop, top + current.offsetHeight - log.clientHeight));
}
