// Reads an address such as `?game=focus&seats=human,3,5&short`. Rust checks the game's values.

/** @import { Setup } from "./types.js" */

export const USUAL_PACE = 600;
const MAX_PACE = 60_000;

/** With no parameters, it gives Reversi against level 3. @type {(query: URLSearchParams) => Setup} */
export function setupFrom(query) {
  const given = (/** @type {string} */ name) => query.get(name) ?? undefined;
  return {
    game: given("game") ?? "reversi",
    seats: (given("seats") ?? "human,3").split(",").map((seat) => seat.trim()),
    seed: given("seed"),
    first: given("first"),
    short: query.has("short"),
    upTo: query.has("up-to"),
    drawAfter: given("draw"),
    puzzle: given("puzzle"),
  };
}

/** The least time that a computer's move takes, so that the eye can follow. @param {URLSearchParams} query */
export function paceFrom(query) {
  const text = query.get("pace") ?? String(USUAL_PACE);
  if (/^\d+$/.test(text) && Number(text) <= MAX_PACE) return Number(text);
  throw new Error(`the pace must be a whole number from 0 to ${MAX_PACE}, not "${text}"`);
}
