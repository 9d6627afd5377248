// Runs the game: whose turn it is, what the controls do, and what is kept between visits.

import init, { Table } from "./pkg/boardgames_web.js";
import { drawBoard, moveCursor, onSquare } from "./board.js";
import { byId } from "./dom.js";
import { drawPanel, isPersonsTurn } from "./panel.js";
import { Picker } from "./picker.js";
import { Searcher } from "./searcher.js";
import { setupForm, setupFromAddress } from "./setup.js";

const STORAGE_KEY = "boardgames.saved";
/** Enough for any one game, and only a file's first game is read. */
const MAX_FILE_BYTES = 9 << 20;

const query = new URLSearchParams(location.search);
/** The least time that a computer's move takes, so that the eye can follow the game. */
const pace = Number(query.get("pace") ?? 600);

let searcher, table, view, picker, hint, timer;

const report = (error) => (byId("error").textContent = `That did not work: ${error.message ?? error}.`);

/** Wraps an action so that its failure is shown, and the game stays as it was. */
const guarded = (action) => async (...values) => {
  byId("error").textContent = "";
  try {
    await action(...values);
  } catch (error) {
    report(error);
  }
};

function draw() {
  drawBoard(view, picker, hint);
  drawPanel(view, picker, hint, { play: guarded(play), reserve });
}

/** Follows each change to the table: drops any search of the old position, and starts the next. */
function update() {
  searcher.cancel();
  clearTimeout(timer);
  view = JSON.parse(table.view());
  picker = new Picker(isPersonsTurn(view) ? view.moves : []);
  hint = null;
  draw();
  const saved = table.save();
  try {
    localStorage.setItem(STORAGE_KEY, saved);
  } catch {
    // With storage full or forbidden the game goes on, and Save still works.
  }
  if (view.mover !== null && !isPersonsTurn(view)) reply(saved).catch(report);
}

async function reply(saved) {
  const due = performance.now() + pace;
  const text = await searcher.search(saved, "reply");
  await new Promise((resolve) => (timer = setTimeout(resolve, due - performance.now())));
  play({ text });
}

function play(move) {
  table.play(move.text);
  update();
}

function seat(newTable) {
  table?.free();
  table = newTable;
  update();
}

const start = (setup) => seat(Table.start(JSON.stringify(setup)));

function tap(square) {
  const move = picker.tap(square);
  if (move) play(move);
  else draw();
}

function reserve() {
  picker.toggleReserve();
  draw();
}

async function showHint() {
  byId("news").textContent = "Looking for a good move…";
  const text = await searcher.search(table.save(), "hint");
  hint = view.moves.find((move) => move.text === text);
  draw();
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([table.save(), "\n"], { type: "application/json" }));
  link.download = `${view.game}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function openFile({ target }) {
  const [file] = target.files;
  if (!file) return;
  const bytes = await file.slice(0, MAX_FILE_BYTES).arrayBuffer();
  target.value = "";
  seat(Table.open(new Uint8Array(bytes)));
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const button = buttons.find((one) => one.getAttribute("aria-keyshortcuts") === event.key.toUpperCase());
  if (button) {
    button.click();
  } else if (event.key === "Escape") {
    picker.letGo();
    draw();
  } else if (!moveCursor(event.key)) {
    return;
  }
  event.preventDefault();
}

function wireControls() {
  const actions = {
    undo() {
      table.undo();
      update();
    },
    redo() {
      table.redo();
      update();
    },
    hint: showHint,
    save: download,
    open: () => byId("file").click(),
    rules: () => byId("help").showModal(),
    new: setupForm(guarded(start)),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = guarded(action);
  byId("file").onchange = guarded(openFile);
  onSquare(guarded(tap));
  document.onkeydown = onKey;
}

function storedGame() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null;
  }
}

function resume() {
  const stored = storedGame();
  if (stored) seat(Table.open(new TextEncoder().encode(stored)));
}

/** The game that the address asks for, else the last one played here, else a game of Reversi. */
function firstGame() {
  const asked = () => query.has("game") && start(setupFromAddress(query));
  const usual = () => start(setupFromAddress(new URLSearchParams()));
  for (const attempt of [asked, resume, usual]) {
    try {
      if (!table) attempt();
    } catch (error) {
      report(error);
    }
  }
  // A reload then resumes the game, and does not start it again.
  history.replaceState(null, "", location.pathname);
}

guarded(async () => {
  const response = await fetch(new URL("pkg/boardgames_web_bg.wasm", import.meta.url));
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  searcher = new Searcher(module);
  wireControls();
  firstGame();
})();
