const RESERVE = "reserve";

/** Turns a person's taps into a move: a stack or the reserve, then a square, then perhaps a count. */
export class Picker {
  /** The square that pieces are lifted from, or the reserve. */
  source = null;
  /** The moves to the chosen square, when they differ in how many pieces they lift. */
  options = [];
  #moves;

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

  /** The moves that one more tap on the board can make. */
  get reachable() {
    return this.#moves.filter((move) => (move.from ?? RESERVE) === this.source);
  }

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

  /** Returns the move, if this tap completes one. */
  tap(square) {
    const options = this.reachable.filter((move) => move.to === square);
    if (options.length === 1) return options[0];
    if (options.length > 1) {
      this.options = options.sort((one, other) => one.count - other.count);
      return null;
    }
    const lifts = square !== this.source && this.isMovable(square);
    this.letGo();
    if (lifts) this.source = square;
    return null;
  }
}
