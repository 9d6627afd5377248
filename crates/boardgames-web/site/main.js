// Loads the page, and puts a game on it.

/** @import { Move, Setup } from "./types.js" */
/** @import { Entry } from "./storage.js" */

import init, { Table } from "./pkg/boardgames_web.js";
import { USUAL_PACE, paceFrom, setupFrom } from "./address.js";
import { drawBoard, drawWaitingBoard } from "./board.js";
import { mayDiscard, openRules, wireDialogs } from "./dialogs.js";
import { byId, cause, dialog } from "./dom.js";
import { Weights, download, keptScript } from "./download.js";
import { openFiles, saveFile, wireFiles } from "./files.js";
import { chosenGame, openForm, wireForm } from "./form.js";
import { Game } from "./game.js";
import { wireInput } from "./input.js";
import { drawLog } from "./log.js";
import { animateMove, celebrate } from "./motion.js";
import { drawReview } from "./review.js";
import { Searcher } from "./searcher.js";
import { drawSeats } from "./seats.js";
import { drawStatus } from "./status.js";
import { entryFor, lastEntry, resultsOf } from "./storage.js";

const query = new URLSearchParams(location.search);
const weights = new Weights();

/** @type {Game} */
let game;
/** @type {import("./game.js").Host} */
let host;
/** Has a worker of its own, so that the game goes on until the puzzle is ready. @type {Searcher} */
let setter;

/** @type {(what: string) => (error: unknown) => void} */
const report = (what) => (error) => (byId("error").textContent = `${what}: ${cause(error)}.`);

/** @param {number | null} share */
function drawProgress(share) {
  Object.assign(byId("progress"), { hidden: share === null, value: share ?? 0 });
}

/** @param {Move} [moved] */
function draw(moved) {
  const { view } = game;
  const progress = view.game === "reversi" ? weights.progress : null;
  drawProgress(progress);
  drawBoard(game);
  drawSeats(view);
  drawStatus(game, progress !== null);
  drawReview(game);
  drawLog(game);
  if (!moved) return;
  byId("error").textContent = "";
  animateMove(view, moved);
  if (view.seats[view.end?.winner ?? -1]?.isPerson) celebrate();
}

/** The game that it replaces stays in storage. @type {(table: Table, entry?: Entry) => void} */
function seat(table, entry = entryFor(table.save())) {
  const next = new Game(table, entry, host);
  setter.cancel();
  game?.close();
  game = next;
  byId("error").textContent = "";
  game.start();
}

/** @param {Entry} entry */
const resume = (entry) => seat(Table.open(entry.saved), entry);

/** @param {Setup} setup */
async function start(setup) {
  const seed = setup.seed ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString();
  const text = JSON.stringify({ ...setup, seed });
  if (setup.puzzle !== undefined) game?.say("looking for a puzzle");
  const table = setup.puzzle === undefined
    ? Table.start(text, resultsOf(setup))
    : Table.open(await setter.run({ ask: "puzzle", text, ply: 0, needsWeights: false }));
  seat(table, entryFor(table.save(), { ...setup, seed: undefined }));
}

function wire() {
  const begin = (/** @type {Setup} */ setup) => start(setup).catch(report("That game cannot start"));
  wireForm(begin);
  wireDialogs(begin);
  wireFiles({ seat, resume });
  wireInput(() => game, {
    new: openForm,
    open: openFiles,
    save: () => saveFile(game.view.game, game.entry.saved),
    puzzle: () => dialog("puzzles").showModal(),
    rules: () => openRules(game.view.game),
    "form-rules": () => openRules(chosenGame()),
    again: () => game.entry.setup && begin(game.entry.setup),
  });
  weights.onProgress = () => {
    if (game.view.game !== "reversi") return;
    // The status line changes only as the download starts and ends.
    if (weights.progress) drawProgress(weights.progress);
    else draw();
  };
}

/** The game that the address asks for, else the last one played here, else Reversi. @param {Entry} [last] */
async function firstGame(last) {
  /** @type {(() => void)[]} */
  const complaints = [];
  const attempt = async (/** @type {string} */ what, /** @type {() => unknown} */ action) => {
    try {
      await action();
    } catch (error) {
      complaints.push(() => report(what)(error));
    }
  };
  await attempt("The address is wrong", () => {
    host.pace = paceFrom(query);
    return query.has("game") && start(setupFrom(query));
  });
  if (game && last && !last.isBlank && !last.result) game.say("your other game is kept: press Open to go back to it");
  if (!game && last) await attempt("The last game cannot be opened", () => resume(last));
  if (!game) await start(setupFrom(new URLSearchParams()));
  complaints[0]?.();
  // A reload then resumes the game, and does not start it again.
  history.replaceState(null, "", location.pathname);
}

async function load() {
  const last = lastEntry();
  const isFocus = query.has("game") ? query.get("game") === "focus" : last?.saved.includes('"game":"focus"');
  drawWaitingBoard(isFocus ? "focus" : "reversi");
  if (!isFocus) weights.prefetch();
  const [bytes, glue, script] = await Promise.all([
    download("pkg/boardgames_web_bg.wasm", drawProgress),
    keptScript("pkg/boardgames_web.js"),
    keptScript("worker.js"),
  ]);
  const module = await WebAssembly.compile(bytes);
  await init({ module_or_path: module });
  const kit = { module, glue, script, weights };
  setter = new Searcher(kit);
  host = { player: new Searcher(kit), reviewer: new Searcher(kit), pace: USUAL_PACE, draw, mayDiscard };
  await firstGame(last);
  wire();
  document.body.classList.remove("loading");
  // Last for Focus, which does not need them. A game of Reversi can then start with no network.
  if (isFocus) weights.prefetch();
}

load().catch((error) => {
  report("The page could not start")(error);
  drawProgress(null);
  byId("status").textContent = "Not loaded";
  Object.assign(byId("retry"), { hidden: false, onclick: () => location.reload() });
});
