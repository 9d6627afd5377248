// One game on the page: whose turn it is, and what each control does to it.

/** @import { Job, Move, Told, Verdict, View } from "./types.js" */
/** @import { Table } from "./pkg/boardgames_web.js" */
/** @import { Searcher } from "./searcher.js" */
/** @import { Entry } from "./storage.js" */

import { capital, cause } from "./dom.js";
import { Picker } from "./picker.js";
import { keep, keepResults, resultsOf } from "./storage.js";

/**
 * What a game needs of the page.
 * @typedef {object} Host
 * @property {Searcher} player
 * @property {Searcher} reviewer
 * @property {number} pace
 * @property {(moved?: Move) => void} draw
 * @property {(move: Move, lost: number) => Promise<boolean>} mayDiscard
 */

export class Game {
  /** @type {Told | null} */
  hint = null;
  /** An answer to the last action. */
  notice = "";
  /** Each kind of search fails, and is tried again, apart. @type {Map<Job["ask"], { text: string, retry: () => void }>} */
  failures = new Map();
  isPaused = false;
  isKept = true;
  /** By the number of moves before each. @type {Map<number, Verdict>} */
  verdicts = new Map();
  /** How much of a review is done, while one runs. @type {number | null} */
  reviewed = null;
  #table;
  #host;
  #timer = 0;

  /**
   * @param {Table} table
   * @param {Entry} entry
   * @param {Host} host
   */
  constructor(table, entry, host) {
    this.#table = table;
    this.#host = host;
    this.entry = entry;
    if (entry.ply !== undefined) table.seek(entry.ply);
    /** @type {View} */
    this.view = JSON.parse(table.view());
    this.picker = new Picker([], table);
  }

  /** A game that was left part of the way through waits there. */
  start() {
    this.isPaused = this.view.ply < this.view.plies;
    this.#update();
  }

  close() {
    this.#dropSearch();
    this.#host.reviewer.cancel();
    this.#table.free();
  }

  get isPersonsTurn() {
    return this.view.mover !== null && this.view.seats[this.view.mover].isPerson;
  }

  get isComputersTurn() {
    return this.view.mover !== null && !this.isPersonsTurn;
  }

  /** The review of the move that was played last. */
  get verdict() {
    return this.verdicts.get(this.view.ply - 1);
  }

  /** @returns {Move | undefined} */
  get #next() {
    return this.view.log[this.view.ply - this.view.logFrom];
  }

  /** @param {string} phrase */
  say(phrase) {
    this.notice = phrase && `${capital(phrase)}.`;
    this.#host.draw();
  }

  /** @param {string} square */
  tap(square) {
    const { picker } = this;
    if (!this.#checkTurn()) return;
    if (picker.pass) return this.say("press Pass");
    this.#attempt(() => {
      const move = picker.tap(square);
      return move ? this.choose(move) : this.say("");
    });
  }

  toggleReserve() {
    this.#attempt(() => {
      this.picker.toggleReserve();
      this.say("");
    });
  }

  letGo() {
    this.picker.letGo();
    this.say("");
  }

  /** A person's move. One that leaves the moves to redo asks first. @param {Move} move */
  async choose(move) {
    const { ply, plies, isPuzzle } = this.view;
    const leaves = ply < plies && this.#next?.text !== move.text;
    if (leaves && !isPuzzle && !(await this.#host.mayDiscard(move, plies - ply))) return this.letGo();
    try {
      this.#table.play(move.text);
    } catch (refusal) {
      this.picker.letGo();
      return this.say(cause(refusal));
    }
    if (leaves) this.#dropVerdictsFrom(ply);
    this.isPaused = false;
    this.#update(move);
  }

  undo() {
    this.#attempt(() => {
      this.#table.undo();
      this.#rest();
    });
  }

  redo() {
    this.#attempt(() => {
      this.#table.redo();
      // Past the last move to redo, a computer that owes a person its reply gives it.
      this.isPaused = this.view.isOnlyWatched;
      this.#update();
    });
  }

  /** Says why, if `action` is refused. @param {() => unknown} action */
  #attempt(action) {
    try {
      action();
    } catch (refusal) {
      if (typeof refusal !== "string") throw refusal;
      this.say(refusal);
    }
  }

  /** @param {number} ply */
  seek(ply) {
    const to = Math.max(0, Math.min(this.view.plies, ply));
    if (to === this.view.ply) return this.say(ply <= 0 ? "this is the start of the game" : ply > to ? "this is the latest move" : "");
    const moved = to === this.view.ply + 1 ? this.#next : undefined;
    this.#table.seek(to);
    this.#rest(moved);
  }

  /** One move on: the next in the list, or else a computer's new one. */
  step() {
    if (this.#next) return this.seek(this.view.ply + 1);
    if (!this.isComputersTurn) return this.say(this.view.outOfTurn ?? "this is the latest move");
    this.isPaused = true;
    this.#reply(0);
  }

  togglePause() {
    if (!this.isComputersTurn) return this.say("no computer is on turn");
    this.isPaused = !this.isPaused;
    this.#update();
  }

  askForHint() {
    if (!this.#checkTurn()) return;
    this.failures.delete("hint");
    this.notice = "Looking for a good move…";
    this.#host.draw();
    this.#host.player.run(this.#job("hint")).then((hint) => {
      this.hint = JSON.parse(hint);
      this.say("");
    }, this.#failed("hint", () => this.askForHint()));
  }

  retry() {
    for (const { retry } of [...this.failures.values()]) retry();
  }

  /** Starts a review, or puts away the one that there is. */
  toggleReview() {
    if (this.reviewed !== null || this.verdicts.size) {
      this.#dropVerdictsFrom(0);
      return this.say("");
    }
    if (!this.view.plies) return this.say("there is no move to review yet");
    this.#review();
  }

  #review() {
    this.failures.delete("review");
    this.reviewed = 0;
    this.say("");
    const take = (/** @type {string} */ part, /** @type {number} */ share) => {
      /** @type {Verdict} */
      const verdict = JSON.parse(part);
      this.verdicts.set(verdict.ply, verdict);
      this.reviewed = share;
      this.#host.draw();
    };
    this.#host.reviewer.run(this.#job("review"), take).catch(this.#failed("review", () => this.#review())).then(() => {
      this.reviewed = null;
      this.#host.draw();
    });
  }

  /** @param {number} first */
  #dropVerdictsFrom(first) {
    this.#host.reviewer.cancel();
    this.reviewed = null;
    for (const ply of this.verdicts.keys()) if (ply >= first) this.verdicts.delete(ply);
  }

  /** Says why, if a person may not move now. */
  #checkTurn() {
    if (this.isComputersTurn && this.isPaused) this.say("the computer is paused: press Play to go on");
    else if (this.view.outOfTurn) this.say(this.view.outOfTurn);
    return this.isPersonsTurn;
  }

  /** After a step through the moves, the computers wait. @param {Move} [moved] */
  #rest(moved) {
    this.isPaused = true;
    this.#update(moved);
  }

  /** Follows each change to the table: drops any search of the old position, and starts the next. @param {Move} [moved] */
  #update(moved) {
    this.#dropSearch();
    this.view = JSON.parse(this.#table.view());
    this.picker = new Picker(this.isPersonsTurn ? this.view.moves : [], this.#table);
    this.hint = null;
    this.failures.clear();
    this.notice = "";
    this.#keep();
    this.#host.draw(moved);
    if (this.isComputersTurn && !this.isPaused) this.#reply(this.#host.pace);
  }

  #keep() {
    const { entry, view } = this;
    const learner = view.end && !entry.isCounted && entry.setup?.seats.includes("auto") && entry.setup;
    if (learner) entry.isCounted = keepResults(learner, this.#table.learn(resultsOf(learner)) ?? "");
    const result = view.ply === view.plies ? view.end?.headline : entry.result;
    this.isKept = keep(entry, { saved: this.#table.save(), ply: view.ply, title: view.title, isBlank: !view.plies, result });
  }

  /** @param {number} pace */
  #reply(pace) {
    this.#dropSearch();
    if (this.failures.delete("reply")) this.say("");
    const due = performance.now() + pace;
    const play = (/** @type {string} */ text) => {
      this.#timer = window.setTimeout(() => {
        this.#table.play(text);
        this.#update(this.view.moves.find((move) => move.text === text));
      }, due - performance.now());
    };
    if (this.view.replay) return play(this.view.replay);
    this.#host.player.run(this.#job("reply")).then(play, this.#failed("reply", () => this.#reply(0)));
  }

  #dropSearch() {
    this.#host.player.cancel();
    clearTimeout(this.#timer);
  }

  /** @type {(ask: Job["ask"]) => Job} */
  #job = (ask) => ({ ask, text: this.entry.saved, ply: this.view.ply, needsWeights: this.view.game === "reversi" });

  /** @type {(ask: Job["ask"], retry: () => void) => (error: unknown) => void} */
  #failed = (ask, retry) => (error) => {
    this.failures.set(ask, { text: `The ${ask === "reply" ? "computer's search" : ask} failed: ${cause(error)}.`, retry });
    this.say("");
  };
}
