// Searches off the page's thread. Each request brings the whole game, so no state is kept.

import { initSync, Table } from "./pkg/boardgames_web.js";

onmessage = ({ data: { module, saved, ask } }) => {
  let table;
  try {
    initSync({ module });
    table = Table.open(new TextEncoder().encode(saved));
    postMessage({ move: ask === "hint" ? table.hint() : table.reply() });
  } catch (error) {
    postMessage({ error: String(error) });
  }
  table?.free();
};
