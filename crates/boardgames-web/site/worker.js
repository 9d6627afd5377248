// Searches off the page's thread. It starts from a copy in memory, so it imports nothing by path.

/** @import { Job } from "./types.js" */
/** @import { Engine } from "./pkg/boardgames_web.js" */

/** @type {Engine | undefined} */
let engine;

/** @type {(engine: Engine, job: Job) => string} */
function answer(engine, { ask, text, ply }) {
  if (ask === "puzzle") return engine.puzzle(text);
  if (ask !== "review") return engine[ask](text, ply);
  const moves = engine.review(text);
  for (let done = 1; done <= moves; done++) postMessage({ part: engine.judge(), share: done / moves });
  return "";
}

/** @param {MessageEvent<{ module: WebAssembly.Module, glue: string, weights: ArrayBuffer | null, job: Job }>} event */
onmessage = async ({ data: { module, glue, weights, job } }) => {
  try {
    /** @type {typeof import("./pkg/boardgames_web.js")} */
    const wasm = await import(glue);
    wasm.initSync({ module });
    engine ??= new wasm.Engine();
    if (weights) engine.weights(new Uint8Array(weights));
    postMessage({ answer: answer(engine, job) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
