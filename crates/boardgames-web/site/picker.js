/** @import { Move } from "./types.js" */

const RESERVE = "reserve";

/** Turns a person's taps into a move: a stack or the reserve, then a square, then perhaps a count. */
export class Picker {
  /** The square that pieces are lifted from, or the reserve. @type {string | null} */
  source = null;
  /** The moves to the chosen square, when they differ in how many pieces they lift. @type {Move[]} */
  options = [];
  #moves;

  /** @param {Move[]} moves */
  constructor(moves) {
    this.#moves = moves;
    this.letGo();
  }

  get canSlide() {
    return this.#moves.some((move) => move.from);
  }

  get canDrop() {
    return this.#moves.some((move) => !move.from && move.to);
  }

  get isDropping() {
    return this.source === RESERVE;
  }

  get pass() {
    return this.#moves.find((move) => !move.to);
  }

  /** The moves that what is in the hand can still make. */
  get reachable() {
    return this.options.length ? this.options : this.#moves.filter((move) => (move.from ?? RESERVE) === this.source);
  }

  /** @param {string} square */
  isMovable(square) {
    return this.#moves.some((move) => move.from === square);
  }

  /** With no stack to move, as always in Reversi, a new piece is the only choice. */
  letGo() {
    this.source = this.canSlide ? null : RESERVE;
    this.options = [];
  }

  toggleReserve() {
    const wasDropping = this.isDropping;
    this.letGo();
    if (!wasDropping && this.canDrop) this.source = RESERVE;
  }

  /**
   * The move if this tap completes one, and otherwise whether it did anything.
   * @param {string} square
   * @returns {Move | boolean}
   */
  tap(square) {
    if (square === this.source) {
      this.letGo();
      return true;
    }
    if (this.options.length) return false;
    const options = this.reachable.filter((move) => move.to === square);
    if (options.length === 1) return options[0];
    this.options = options.sort((one, other) => one.count - other.count);
    if (options.length) return true;
    if (this.isMovable(square)) this.source = square;
    return this.source === square;
  }
}
