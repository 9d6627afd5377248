// A new game's settings, from the form or from the page's address.

import { byId, capital, element, token } from "./dom.js";

const COLORS = { reversi: ["black", "white"], focus: ["green", "red", "blue", "yellow"] };
const LEVEL_NOTES = { 1: " (easiest)", 10: " (strongest)" };
const USUAL_LEVEL = 3;

const randomSeed = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString();

/** Reads an address such as `?game=focus&seats=human,3,5&short`. With none, it gives Reversi. */
export function setupFromAddress(query) {
  const whole = (name, text) => {
    if (!/^\d+$/.test(text)) throw `in the address, ${name} has "${text}" where a number belongs`;
    return Number(text);
  };
  const seats = (query.get("seats") ?? `human,${USUAL_LEVEL}`).split(",");
  return {
    game: query.get("game") ?? "reversi",
    seats: seats.map((seat) => (seat === "human" ? null : whole("seats", seat))),
    seed: query.get("seed") ?? randomSeed(),
    first: whole("first", query.get("first") ?? "0"),
    short: query.has("short"),
    upTo: query.has("up-to"),
    drawAfter: query.has("draw") ? whole("draw", query.get("draw")) : null,
  };
}

/** Wires up the form, and returns the function that opens it. */
export function setupForm(start) {
  const dialog = byId("setup");
  const form = dialog.querySelector("form");
  const fields = form.elements;
  const levels = ["", USUAL_LEVEL, USUAL_LEVEL, USUAL_LEVEL];
  const chosen = () => {
    const [game, count] = fields.game.value.split(" ");
    return { game, colors: COLORS[game].slice(0, count) };
  };

  fields.game.onchange = () => {
    const { game, colors } = chosen();
    byId("seat-fields").replaceChildren(...colors.map((color, seat) => seatField(color, seat, levels)));
    const starters = colors.map((color, seat) => new Option(capital(color), seat));
    fields.first.replaceChildren(...starters, new Option("Draw lots", "lots"));
    byId("focus-fields").hidden = fields.drawAfter.disabled = game !== "focus";
  };
  fields.game.onchange();
  byId("cancel").onclick = () => dialog.close();
  form.onsubmit = () => {
    const { game, colors } = chosen();
    const lot = Math.floor(Math.random() * colors.length);
    start({
      game,
      seats: colors.map((_, seat) => Number(levels[seat]) || null),
      seed: randomSeed(),
      first: fields.first.value === "lots" ? lot : Number(fields.first.value),
      short: fields.short.checked,
      upTo: fields.upTo.checked,
      drawAfter: (game === "focus" && fields.drawAfter.valueAsNumber) || null,
    });
  };
  return () => dialog.showModal();
}

function seatField(color, seat, levels) {
  const select = element("select", "", new Option("Person", ""));
  for (let level = 1; level <= 10; level++) {
    select.append(new Option(`Level ${level}${LEVEL_NOTES[level] ?? ""}`, level));
  }
  select.name = color;
  select.value = levels[seat];
  select.onchange = () => (levels[seat] = select.value);
  return element("label", "", token(color), capital(color), select);
}
