// Animations. None of them holds up the game, and all that they show is also told in words.

/** @import { Move, View } from "./types.js" */

import { cellOf } from "./board.js";
import { byId, element, token } from "./dom.js";

const SLIDE_MS = 400;
const CONFETTI = ["green", "red", "blue", "yellow"];

const isWanted = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @type {(from: Element, to: Element) => string} */
function offset(from, to) {
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return `${start.x + start.width / 2 - end.x - end.width / 2}px ${start.y + start.height / 2 - end.y - end.height / 2}px`;
}

/**
 * In Focus, pieces come from their square or their seat, and those that drop out fly to the mover's.
 * @type {(view: View, move: Move) => void}
 */
export function animateMove(view, move) {
  if (view.game !== "focus" || !move.to || !isWanted()) return;
  const [cell, seat] = [cellOf(move.to), byId("seats").children[move.seat]];
  const translate = [offset(move.from ? cellOf(move.from) : seat, cell), "0 0"];
  cell.animate({ zIndex: [3, 3] }, SLIDE_MS);
  for (const piece of [...cell.querySelectorAll(".piece")].slice(-move.count)) {
    piece.animate({ translate }, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
  move.spilled.forEach((owner, index) => {
    const flier = launch(token(view.seats[owner].color));
    const frames = { translate: [offset(cell, flier), offset(seat, flier)], scale: [2, 1], opacity: [1, 1] };
    flier.animate(frames, { duration: 700, delay: SLIDE_MS + 120 * index, easing: "ease-in" }).onfinish = () => flier.remove();
  });
}

export function celebrate() {
  if (!isWanted()) return;
  for (let index = 0; index < 40; index++) {
    const flier = launch(element("span", `token ${CONFETTI[index % CONFETTI.length]}`));
    const across = Math.random() * 100;
    const frames = { translate: [`${across}vw -5vh`, `${across + Math.random() * 20 - 10}vw 100vh`], rotate: ["0turn", "2turn"], opacity: [1, 1] };
    flier.animate(frames, { duration: 1500 + Math.random() * 1000, delay: index * 25, easing: "ease-in" }).onfinish = () => flier.remove();
  }
}

/** @param {HTMLElement} flier */
function launch(flier) {
  flier.classList.add("flier");
  return document.body.appendChild(flier);
}
