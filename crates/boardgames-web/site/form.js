// The new-game form. It opens as it was last sent.

/** @import { Setup } from "./types.js" */

import { byId, capital, dialog, element, token } from "./dom.js";
import { read, write } from "./storage.js";

const STORAGE_KEY = "boardgames.form";
const MAX_NAME_LENGTH = 24;
/** @type {Record<string, string[]>} */
const COLORS = { reversi: ["black", "white"], focus: ["green", "red", "blue", "yellow"] };
/** @type {Record<number, string>} */
const LEVEL_NOTES = { 1: " (easiest)", 10: " (strongest)" };
const SEATS = [0, 1, 2, 3];

const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** The game that the form shows. */
export const chosenGame = () => field("game").value.split(" ")[0];

const colors = () => COLORS[chosenGame()].slice(0, Number(field("game").value.split(" ")[1]));

/** @param {(setup: Setup) => void} start */
export function wireForm(start) {
  byId("seat-fields").replaceChildren(...SEATS.map(seatRow));
  restore();
  form.oninput = form.onchange = draw;
  byId("swap").onclick = rotate;
  form.onsubmit = () => {
    const fields = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
    write(STORAGE_KEY, Object.fromEntries(fields.map((it) => [it.name, it.type === "checkbox" ? field(it.name).checked : it.value])));
    start(setup());
  };
}

export const openForm = () => dialog("setup").showModal();

/** @param {number} seat */
function seatRow(seat) {
  const select = element("select", "", new Option("A person", "human"), new Option("Computer, as good as you", "auto"));
  for (let level = 1; level <= 10; level++) select.append(new Option(`Level ${level}${LEVEL_NOTES[level] ?? ""}`, String(level)));
  Object.assign(select, { name: `seat${seat}`, value: seat ? "3" : "human" });
  const name = Object.assign(element("input", ""), { name: `name${seat}`, placeholder: "Name", maxLength: MAX_NAME_LENGTH, autocomplete: "off" });
  return element("div", "seat-row", element("span", "colour"), select, name);
}

function restore() {
  for (const [name, value] of Object.entries(read(STORAGE_KEY) ?? {})) {
    const input = field(name);
    const isOffered = !(input instanceof HTMLSelectElement) || [...input.options].some((option) => option.value === value);
    if (input && isOffered) Object.assign(input, input.type === "checkbox" ? { checked: value } : { value });
  }
  draw();
}

/** Each player moves on to the next colour. */
function rotate() {
  for (const kind of ["seat", "name"]) {
    const values = colors().map((_, seat) => field(kind + seat).value);
    values.forEach((value, seat) => (field(kind + ((seat + 1) % values.length)).value = value));
  }
  draw();
}

/** @param {number} seat */
function who(seat) {
  const kind = field(`seat${seat}`).value;
  const people = colors().filter((_, one) => field(`seat${one}`).value === "human");
  if (kind !== "human") return "the computer";
  return field(`name${seat}`).value.trim() || (people.length === 1 ? "you" : "a person");
}

function draw() {
  const seated = colors();
  const first = /** @type {HTMLSelectElement} */ (form.elements.namedItem("first"));
  for (const seat of SEATS) {
    const row = /** @type {HTMLElement} */ (byId("seat-fields").children[seat]);
    row.hidden = first.options[seat].hidden = first.options[seat].disabled = seat >= seated.length;
    if (row.hidden) continue;
    const color = capital(seated[seat]);
    row.firstElementChild?.replaceChildren(token(seated[seat]), color);
    field(`seat${seat}`).ariaLabel = `Who plays ${color}`;
    field(`name${seat}`).ariaLabel = `Name for ${color}`;
    field(`name${seat}`).hidden = field(`seat${seat}`).value !== "human";
    first.options[seat].text = `${color} (${who(seat)})`;
  }
  if (first.selectedOptions[0].disabled) first.value = "0";
  byId("swap").textContent = seated.length === 2 ? "Swap colours" : "Move round one colour";
  byId("focus-fields").hidden = field("drawAfter").disabled = chosenGame() !== "focus";
  const plays = seated.flatMap((color, seat) =>
    field(`seat${seat}`).value === "human" ? [`${who(seat) === "you" ? "You play" : `${capital(who(seat))} plays`} ${capital(color)}.`] : []);
  const starter = first.value === "lots" ? "Lots decide who" : first.selectedOptions[0].text;
  byId("plan").textContent = `${plays.join(" ") || "You watch."} ${starter} moves first.`;
}

/** @returns {Setup} */
function setup() {
  const limit = chosenGame() === "focus" && field("drawAfter").valueAsNumber;
  return {
    game: chosenGame(),
    seats: colors().map((_, seat) => field(`seat${seat}`).value),
    names: colors().map((_, seat) => field(`name${seat}`).value),
    first: field("first").value,
    short: field("short").checked,
    upTo: field("upTo").checked,
    drawAfter: limit ? String(limit) : undefined,
  };
}
