/** The page's side of the worker. One search runs at a time. */
export class Searcher {
  #module;
  #worker = null;
  #busy = false;

  constructor(module) {
    this.#module = module;
  }

  /** Resolves to the move for `ask`, which is "reply" or "hint". Once cancelled, it never settles. */
  search(saved, ask) {
    this.cancel();
    this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#busy = true;
    return new Promise((resolve, reject) => {
      const fail = (reason) => {
        this.cancel();
        reject(reason);
      };
      this.#worker.onerror = (event) => fail(event.message ?? "the search could not start");
      this.#worker.onmessage = ({ data }) => {
        if (data.error) return fail(data.error);
        this.#busy = false;
        resolve(data.move);
      };
      this.#worker.postMessage({ module: this.#module, saved, ask });
    });
  }

  /** A busy worker reads no messages, so it is ended, and the next search starts another. */
  cancel() {
    if (!this.#busy) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = null;
    this.#busy = false;
  }
}
