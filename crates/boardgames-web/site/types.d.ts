// What crosses from Rust as JSON. Seats are their numbers, and squares their names.

export interface Move {
  text: string;
  seat: number;
  from: string | null;
  /** Null for a pass. */
  to: string | null;
  count: number;
  spilled: number[];
}

/** What a person has in hand. */
export interface Grip {
  /** The square that pieces are lifted from, or "reserve". */
  source: string | null;
  reachable: Move[];
  /** The moves to the chosen square, when they differ in how many pieces they lift. */
  options: Move[];
}

export interface Seat {
  color: string;
  name: string | null;
  isPerson: boolean;
  holds: number;
  reserve: number;
  hasSpare: boolean;
  isSkipped: boolean;
  captured: number[];
  goal: { has: number; needs: number; unit: string } | null;
}

/** A move with its words: news, or a hint. */
export interface Told {
  move: Move;
  text: string;
}

export interface View {
  game: string;
  title: string;
  goal: string;
  facts: string[];
  isPuzzle: boolean;
  cells: ({ name: string; pieces: number[]; text: string } | null)[];
  seats: Seat[];
  mover: number | null;
  outOfTurn: string | null;
  prompt: string | null;
  replay: string | null;
  isOnlyWatched: boolean;
  end: { winner: number | null; headline: string; reason: string } | null;
  moves: Move[];
  dropWarning: string | null;
  news: Told[];
  log: Move[];
  logFrom: number;
  ply: number;
  plies: number;
  canUndo: boolean;
}

export interface Verdict {
  ply: number;
  seat: number;
  played: string;
  score: number;
  loss: number;
  grade: string;
  better: Move | null;
  text: string;
}

export interface Setup {
  game: string;
  /** For each seat "human", "auto" or a strength. */
  seats: string[];
  names?: string[];
  /** A fresh one is drawn if there is none. */
  seed?: string;
  /** A seat's number, or "lots". */
  first?: string;
  short?: boolean;
  upTo?: boolean;
  drawAfter?: string;
  puzzle?: string;
}

/** What a worker is asked. `text` is a saved game, or for a puzzle its setup. */
export interface Job {
  ask: "reply" | "hint" | "review" | "puzzle";
  text: string;
  ply: number;
  needsWeights: boolean;
}
