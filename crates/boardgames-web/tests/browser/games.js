// Games that several suites open.

export const WIPE_OUT_AHEAD = "f5d6c5f6e7f4g5e6";
/** Black must pass after it. */
export const EARLY_PASS = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8";

/** A saved game. A seat is a level, or 0 for a person. @type {(start: string, levels: number[], more?: object) => string} */
export function focusGame(start, levels, more = {}) {
  const colors = ["green", "red", "blue", "yellow"];
  const players = levels.map((level, seat) => ({ color: colors[seat], name: null, ...(level ? { level, seed: "1" } : {}) }));
  return JSON.stringify({ version: 1, game: "focus", start, moves: [], players, ...more });
}
