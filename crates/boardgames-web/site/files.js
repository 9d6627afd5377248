// Opens a game from a file, from pasted text or from the browser's storage, and saves one.

/** @import { Table } from "./pkg/boardgames_web.js" */
/** @import { Entry } from "./storage.js" */

import { Archive } from "./pkg/boardgames_web.js";
import { button, byId, cause, dialog, element } from "./dom.js";
import { entries, latest } from "./storage.js";

/** Enough for any one game. No more of a file is read. */
const MAX_FILE_BYTES = 9 << 20;

const list = /** @type {HTMLSelectElement} */ (byId("games"));
const filter = /** @type {HTMLInputElement} */ (byId("filter"));

/** The last file of several games. It stays, so that another can be chosen. @type {Archive | undefined} */
let archive;
/** @type {string[]} */
let titles = [];
/** @type {{ seat: (table: Table) => void, resume: (entry: Entry) => void }} */
let page;

/** @param {typeof page} actions */
export function wireFiles(actions) {
  page = actions;
  const file = /** @type {HTMLInputElement} */ (byId("file"));
  byId("browse").onclick = () => file.click();
  file.onchange = () => {
    const chosen = file.files?.[0];
    file.value = "";
    if (chosen) attempt(() => read(chosen));
  };
  byId("open-text").onclick = () => attempt(() => read(new Blob([/** @type {HTMLTextAreaElement} */ (byId("text")).value])));
  document.onpaste = ({ clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (text && !document.querySelector("dialog[open]")) attempt(() => read(new Blob([text])));
  };
  filter.oninput = drawTitles;
  byId("open-chosen").onclick = list.ondblclick = () => attempt(() => {
    if (!archive || !list.value) throw new Error("no game is chosen");
    page.seat(archive.table(Number(list.value)));
  });
}

export function openFiles() {
  byId("open-error").textContent = "";
  byId("kept").replaceChildren(...entries().filter((entry) => !entry.isBlank).map((entry) => {
    const when = new Date(entry.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const about = element("small", "", `${entry.result ?? "Not finished"} · ${when}`);
    // Computers play on while the list is open.
    return element("li", "", button("", () => attempt(() => page.resume(latest(entry))), entry.title, about));
  }));
  if (!dialog("files").open) dialog("files").showModal();
}

/** Closes the dialog unless `action` fails or returns true. @param {() => Promise<boolean> | void} action */
async function attempt(action) {
  try {
    if (await action()) openFiles();
    else dialog("files").close();
  } catch (error) {
    openFiles();
    byId("open-error").textContent = `That cannot be opened: ${cause(error)}.`;
  }
}

/** Opens a lone game at once. Returns whether there is a choice to make. @param {Blob} file */
async function read(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES).arrayBuffer());
  const found = Archive.read(bytes, file.size > MAX_FILE_BYTES);
  /** @type {string[]} */
  const names = JSON.parse(found.titles());
  if (names.length === 1 && !found.note()) {
    try {
      page.seat(found.table(0));
    } finally {
      found.free();
    }
    return false;
  }
  archive?.free();
  [archive, titles, filter.value] = [found, names, ""];
  byId("archive").hidden = false;
  byId("archive-note").textContent = found.note();
  drawTitles();
  return true;
}

function drawTitles() {
  const wanted = filter.value.trim().toLowerCase();
  list.replaceChildren(...titles.flatMap((title, index) => (title.toLowerCase().includes(wanted) ? [new Option(title, String(index))] : [])));
  list.selectedIndex = 0;
}

/** @type {(name: string, saved: string) => void} */
export function saveFile(name, saved) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([saved, "\n"], { type: "application/json" }));
  link.download = `${name}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
