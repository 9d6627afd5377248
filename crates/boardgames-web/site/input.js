// What the buttons and the keys do, and which taps are slips of the finger.

/** @import { Game } from "./game.js" */

import { moveCursor, onSquare } from "./board.js";
import { byId, dialog } from "./dom.js";
import { onMove } from "./log.js";
import { COUNTS } from "./status.js";

/** A second tap this soon and this near is part of the first. */
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [450, 40];
/** Buttons that may repeat while their key is held. */
const REPEATING = ["back", "step", "undo", "redo"];

/**
 * @param {() => Game} game The one on the page.
 * @param {Record<string, () => unknown>} others What the buttons do that are not about one game.
 */
export function wireInput(game, others) {
  const choose = (/** @type {import("./types.js").Move | undefined} */ move) => move && game().choose(move);
  const counts = COUNTS.map((count) => [`count-${count}`, () => choose(game().picker.options.find((move) => move.count === count))]);
  /** @type {typeof others} */
  const actions = {
    pass: () => choose(game().picker.pass),
    reserve: () => game().toggleReserve(),
    "let-go": () => game().letGo(),
    retry: () => game().retry(),
    undo: () => game().undo(),
    redo: () => game().redo(),
    hint: () => game().askForHint(),
    review() {
      game().toggleReview();
      if (game().reviewed !== null) byId("steps").scrollIntoView({ block: "nearest" });
    },
    first: () => game().seek(0),
    back: () => game().seek(game().view.ply - 1),
    pause: () => game().togglePause(),
    step: () => game().step(),
    latest: () => game().seek(Infinity),
    ...Object.fromEntries(counts),
    ...others,
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  onSquare((square) => game().tap(square));
  onMove((ply) => game().seek(ply));
  document.onkeydown = (event) => onKey(event, game());
  ignoreDoubleTaps(game);
}

/** @type {(event: KeyboardEvent, game: Game) => void} */
function onKey(event, game) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const isInList = document.activeElement?.closest("#log, #steps");
  const key = (isInList && { ArrowLeft: ",", ArrowUp: ",", ArrowRight: ".", ArrowDown: "." }[event.key]) || event.key;
  const button = [...document.querySelectorAll("button")].find((one) =>
    !one.hidden && one.getAttribute("aria-keyshortcuts")?.toLowerCase() === key.toLowerCase());
  if (button) {
    if (!event.repeat || REPEATING.includes(button.id)) button.click();
  } else if (key === "Escape") {
    game.letGo();
  } else if (!moveCursor(key) && !(event.repeat && key === "Enter")) {
    return;
  }
  event.preventDefault();
}

/** The second half of a double tap must not play for the next person, or answer the question that the first raised. @param {() => Game} game */
function ignoreDoubleTaps(game) {
  /** The last tap, and the position that it was made in. @type {{ tap: MouseEvent, view: object } | null} */
  let last = null;
  document.addEventListener("click", (tap) => {
    // A key's click has no `detail`.
    if (!tap.detail) return;
    const isOnPlay = tap.target instanceof Element && tap.target.closest("#board, #choices");
    if (last && ((isOnPlay && last.view !== game().view) || dialog("discard").open)) {
      const isNear = Math.hypot(tap.clientX - last.tap.clientX, tap.clientY - last.tap.clientY) < DOUBLE_TAP_PIXELS;
      if (tap.detail > 1 || (isNear && tap.timeStamp - last.tap.timeStamp < DOUBLE_TAP_MS)) {
        tap.preventDefault();
        return tap.stopPropagation();
      }
    }
    last = isOnPlay ? { tap, view: game().view } : null;
  }, { capture: true });
}
