// A card for each seat. Its large number is the one that wins the game.

/** @import { Seat, View } from "./types.js" */

import { byId, capital, counted, element, fill, namedToken, token } from "./dom.js";

/** @param {View} view */
export function drawSeats(view) {
  byId("seats").dataset.count = String(view.seats.length);
  fill(byId("seats"), ...view.seats.map((seat, index) => card(view, seat, index)));
}

/** @type {(view: View, seat: Seat, index: number) => HTMLElement} */
function card(view, seat, index) {
  const isAlone = view.seats.filter((one) => one.isPerson).length === 1;
  const made = element("li", `seat ${seat.color}`,
    element("div", "who", token(seat.color), element("b", "", capital(seat.color)), element("small", "", seat.name ?? (isAlone ? "You" : "Person"))),
    score(view, seat));
  made.setAttribute("aria-current", String(view.mover === index));
  made.classList.toggle("winner", view.end?.winner === index);
  if (view.game === "focus") made.append(inHand(seat), captures(view, seat));
  if (seat.goal) made.style.setProperty("--goal", `${(100 * seat.goal.has) / seat.goal.needs}%`);
  return made;
}

/** @type {(view: View, seat: Seat) => HTMLElement} */
function score(view, { goal, holds }) {
  const [number, unit] = goal ? [`${goal.has}/${goal.needs}`, goal.unit] : counted(holds, view.game === "focus" ? "stack" : "disc").split(" ");
  return element("div", goal ? "score goal" : "score", element("b", "", number), " ", element("small", "", unit));
}

/** @param {Seat} seat */
function inHand(seat) {
  if (seat.isSkipped) return element("div", "pile skipped", "Skipped");
  if (seat.hasSpare) return element("div", "pile", "Spare piece");
  return element("div", "pile", "Reserve ", element("b", "", String(seat.reserve)));
}

/** @type {(view: View, seat: Seat) => HTMLElement} */
function captures(view, seat) {
  const counts = [...new Set(seat.captured)].map((owner) =>
    element("b", "", String(seat.captured.filter((one) => one === owner).length), namedToken(view.seats[owner].color)));
  return element("div", "pile", "Took ", ...(counts.length ? counts : [element("b", "", "0")]));
}
