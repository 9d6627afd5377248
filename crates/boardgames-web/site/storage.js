// What the browser keeps between visits. Each game has a key of its own, so none overwrites another.

/** @import { Setup } from "./types.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} saved The saved game.
 * @property {number} [ply] The move that is shown.
 * @property {string} title
 * @property {string} [result] Once the game is over.
 * @property {boolean} [isBlank] Whether it has no move yet.
 * @property {number} time
 * @property {Setup} [setup] If it was started here.
 * @property {boolean} [isCounted] Whether its result has moved the strength that follows its player.
 */

/** The saved game that was played last. The first release kept only this. */
const LAST = "boardgames.saved";
const GAME = "boardgames.game.";
/** In the tab's own storage, so that a reload finds the tab's own game. */
const OWN = "boardgames.own";
const MAX_GAMES = 20;

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * Null if it is missing or damaged, or storage is forbidden.
 * @type {(key: string, store?: Store) => any}
 */
export function read(key, store = "localStorage") {
  try {
    return JSON.parse(window[store][key]);
  } catch {
    return null;
  }
}

/**
 * False if storage is full or forbidden. A string is JSON already.
 * @type {(key: string, value: object | string, store?: Store) => boolean}
 */
export function write(key, value, store = "localStorage") {
  try {
    window[store].setItem(key, typeof value === "string" ? value : JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Record<string, string>} */
function everything() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}

const freshId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/**
 * @param {any} entry
 * @returns {entry is Entry}
 */
const isEntry = (entry) => [entry?.id, entry?.saved, entry?.title].every((it) => typeof it === "string");

/** The latest first. */
export function entries() {
  const keys = Object.keys(everything()).filter((key) => key.startsWith(GAME));
  return keys.map((key) => read(key)).filter(isEntry).sort((one, other) => other.time - one.time);
}

/** `entry` as it is stored now. @type {(entry: Entry) => Entry} */
export const latest = (entry) => entries().find(({ id }) => id === entry.id) ?? entry;

/** A game that is kept already keeps its entry. @type {(saved: string, setup?: Setup) => Entry} */
export function entryFor(saved, setup) {
  const known = setup ? undefined : entries().find((entry) => entry.saved === saved);
  return { id: freshId(), saved, title: "An earlier game", time: Date.now(), setup, ...known, ply: undefined };
}

/** The game to go on with: the tab's own, or else the one played last. */
export function lastEntry() {
  const saved = everything()[LAST];
  const own = read(OWN, "sessionStorage");
  if (isEntry(own)) return own;
  const last = entries().find((entry) => entry.saved === saved);
  if (last || !saved) return last;
  const adopted = entryFor(saved);
  write(GAME + adopted.id, adopted);
  return adopted;
}

/**
 * Stores `entry` with `changes`, and says whether it could.
 * If another tab has played on in the same game, this one becomes a game of its own.
 * @type {(entry: Entry, changes: Partial<Entry>) => boolean}
 */
export function keep(entry, changes) {
  const stored = read(GAME + entry.id);
  const hasParted = isEntry(stored) && ![entry.saved, changes.saved].includes(stored.saved);
  Object.assign(entry, changes, { time: Date.now(), id: hasParted ? freshId() : entry.id });
  if (hasParted || !stored) makeRoom();
  write(OWN, entry, "sessionStorage");
  return write(GAME + entry.id, entry) && write(LAST, entry.saved);
}

/** Forgets games with no moves, and past the limit finished games before unfinished ones. */
function makeRoom() {
  const all = entries();
  const played = all.filter((entry) => !entry.isBlank).sort((one, other) => Number(!!one.result) - Number(!!other.result));
  const kept = played.slice(0, MAX_GAMES - 1);
  for (const entry of all) if (!kept.includes(entry)) localStorage.removeItem(GAME + entry.id);
}

/** Results are kept for each game and each set of names. @param {Setup} setup */
function resultsKey({ game, seats, names }) {
  const people = seats.flatMap((seat, index) => (seat === "human" ? [names?.[index]?.trim().toLowerCase() ?? ""] : []));
  return `boardgames.results.${game}.${seats.length}.${people.sort().join()}`;
}

/** @param {Setup} setup */
export const resultsOf = (setup) => everything()[resultsKey(setup)] ?? "";

/** @type {(setup: Setup, results: string) => boolean} */
export const keepResults = (setup, results) => write(resultsKey(setup), results);
