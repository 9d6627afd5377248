// Draws everything beside the board.

import { byId, capital, element, token } from "./dom.js";

export function drawPanel(view, picker, hint, act) {
  document.title = byId("title").textContent = capital(view.game);
  byId("variant").textContent = variant(view.rules);
  byId("status").textContent = status(view, picker);
  byId("news").textContent = hint ? `Hint: ${inWords(hint)}.` : news(view);
  byId("choices").replaceChildren(...choices(view, picker, act));
  byId("seats").replaceChildren(...view.seats.map((_, index) => seatCard(view, index)));
  byId("undo").disabled = !view.canUndo;
  byId("redo").disabled = !view.canRedo;
  byId("hint").disabled = !isPersonsTurn(view);
  for (const list of byId("help").querySelectorAll("[data-game]")) {
    list.hidden = list.dataset.game !== view.game;
  }
  drawLog(view);
}

export const isPersonsTurn = (view) => view.mover !== null && view.seats[view.mover].level === null;

const colorName = (view, seat) => capital(view.seats[seat].color);

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function variant(rules) {
  if (!rules) return "";
  const draw = rules.drawAfter && `draw after ${counted(rules.drawAfter - rules.quiet, "more quiet move")}`;
  return [rules.short ? "Short game" : "Full game", rules.upTo && "may stop short", draw].filter(Boolean).join(" · ");
}

function status(view, picker) {
  if (view.winners) return result(view);
  const mover = colorName(view, view.mover);
  if (!isPersonsTurn(view)) return `${mover} is thinking…`;
  if (picker.pass) return `${mover} has no move`;
  if (view.game === "reversi") return `${mover} to move`;
  if (picker.options.length) return "How many pieces?";
  if (picker.isDropping) return `${mover}: place a piece`;
  return picker.source ? `${mover}: choose a square` : `${mover}: choose a stack`;
}

function result(view) {
  const discs = view.seats.map((seat) => seat.holds).sort((one, other) => other - one);
  const score = view.game === "reversi" ? `, ${discs.join("–")}` : "";
  return (view.winners.length ? `${colorName(view, view.winners[0])} wins` : "A draw") + score;
}

function inWords(move) {
  if (move.from) return `${counted(move.count, "piece")} from ${move.from} to ${move.to}`;
  if (!move.to) return "pass";
  return move.text.startsWith("@") ? `a reserve piece on ${move.to}` : move.to;
}

function news(view) {
  const last = view.log.at(-1);
  if (!last) return "";
  if (!last.to) return `${colorName(view, last.seat)} had to pass.`;
  const gains = [last.captures && `captured ${last.captures}`, last.reserves && `${last.reserves} to reserve`];
  return `${colorName(view, last.seat)}: ${[inWords(last), ...gains.filter(Boolean)].join(", ")}.`;
}

function choices(view, picker, act) {
  const button = (key, text, action) => {
    const made = element("button", "", text);
    made.setAttribute("aria-keyshortcuts", key);
    made.onclick = action;
    return made;
  };
  if (picker.pass) return [button("P", "Pass", () => act.play(picker.pass))];
  if (picker.options.length) {
    return picker.options.map((move) => button(move.count, move.count, () => act.play(move)));
  }
  if (!picker.canDrop || !picker.canSlide) return [];
  const reserve = button("R", `Reserve (${view.seats[view.mover].reserve})`, act.reserve);
  reserve.setAttribute("aria-pressed", picker.isDropping);
  return [reserve];
}

function seatCard(view, index) {
  const seat = view.seats[index];
  const player = seat.name ?? (seat.level === null ? "Person" : `Level ${seat.level}`);
  const unit = view.game === "focus" ? "stack" : "disc";
  const card = element("li", "seat",
    token(seat.color),
    element("div", "who", capital(seat.color), element("small", "", player)),
    element("div", "holds", seat.holds, element("small", "", seat.holds === 1 ? unit : `${unit}s`)));
  card.setAttribute("aria-current", view.mover === index || view.winners?.includes(index) === true);
  if (view.game === "focus") {
    const pile = (name, colors) =>
      element("div", "pile", name, element("b", "", colors.length), ...colors.map(token));
    card.append(
      pile("Reserve", Array(seat.reserve).fill(seat.color)),
      pile("Captured", seat.captured.map((owner) => view.seats[owner].color)));
  }
  return card;
}

function drawLog(view) {
  const log = byId("log");
  const first = view.ply - view.log.length + 1;
  log.replaceChildren(...view.log.map((move, index) =>
    element("li", "", element("small", "", first + index), token(view.seats[move.seat].color), move.text)));
  log.scrollTop = log.scrollHeight;
}
