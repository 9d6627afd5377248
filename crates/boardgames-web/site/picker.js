/** @import { Grip, Move } from "./types.js" */
/** @import { Table } from "./pkg/boardgames_web.js" */

/** A move in the making: a stack or the reserve, then a square, then perhaps a count. */
export class Picker {
  /** @type {Grip} */
  #grip = { source: null, reachable: [], options: [] };
  #moves;
  #table;

  /**
   * @param {Move[]} moves None, unless a person is on turn.
   * @param {Table} table
   */
  constructor(moves, table) {
    this.#moves = moves;
    this.#table = table;
    this.letGo();
  }

  get source() {
    return this.#grip.source;
  }

  get options() {
    return this.#grip.options;
  }

  get reachable() {
    return this.options.length ? this.options : this.#grip.reachable;
  }

  get canSlide() {
    return this.#moves.some((move) => move.from);
  }

  get canDrop() {
    return this.#moves.some((move) => !move.from && move.to);
  }

  get isDropping() {
    return this.source === "reserve";
  }

  get pass() {
    return this.#moves.find((move) => !move.to);
  }

  /** @param {string} square */
  isMovable(square) {
    return this.#moves.some((move) => move.from === square);
  }

  letGo() {
    if (this.#moves.length) this.#grip = JSON.parse(this.#table.letGo());
  }

  toggleReserve() {
    this.#grip = JSON.parse(this.#table.toggleReserve(this.source));
  }

  /** The move, if this tap completes one. It throws why, if the tap does nothing. @param {string} square */
  tap(square) {
    if (this.options.length && square !== this.source) throw "first say how many pieces, or cancel";
    this.#grip = JSON.parse(this.#table.pick(this.source, square));
    return this.options.length === 1 ? this.options.pop() : undefined;
  }
}
