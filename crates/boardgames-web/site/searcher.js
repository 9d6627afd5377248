/** @import { Job } from "./types.js" */
/** @import { Weights } from "./download.js" */

/**
 * All that a worker needs.
 * @typedef {{ module: WebAssembly.Module, glue: string, script: string, weights: Weights }} Kit
 */

/** The page's side of a worker. One job runs at a time. */
export class Searcher {
  #kit;
  /** @type {Worker | null} */
  #worker = null;
  #hasWeights = false;
  /** @type {Job | null} */
  #job = null;

  /** @param {Kit} kit */
  constructor(kit) {
    this.#kit = kit;
  }

  /**
   * Resolves to the worker's answer. Once cancelled, it never settles.
   * @param {Job} job
   * @param {(part: string, share: number) => void} [onPart] Takes each verdict of a review.
   * @returns {Promise<string>}
   */
  run(job, onPart) {
    this.cancel();
    this.#job = job;
    return new Promise((resolve, reject) => {
      const fail = (/** @type {unknown} */ error) => {
        if (this.#job !== job) return;
        this.cancel();
        reject(error);
      };
      const send = (/** @type {ArrayBuffer | null} */ weights) => {
        if (this.#job !== job) return;
        const { module, glue, script } = this.#kit;
        this.#worker ??= new Worker(script, { type: "module" });
        this.#worker.onerror = (event) => fail(event.message || "the search could not start");
        this.#worker.onmessage = ({ data }) => {
          if (this.#job !== job) return;
          if ("error" in data) return fail(data.error);
          if ("part" in data) return onPart?.(data.part, data.share);
          this.#job = null;
          resolve(data.answer);
        };
        this.#worker.postMessage({ module, glue, weights, job });
        this.#hasWeights ||= weights !== null;
      };
      const lacksWeights = job.needsWeights && !this.#hasWeights;
      (lacksWeights ? this.#kit.weights.get() : Promise.resolve(null)).then(send).catch(fail);
    });
  }

  /** A busy worker reads no messages, so it is ended, and the next job starts another. */
  cancel() {
    if (!this.#job) return;
    this.#worker?.terminate();
    this.#worker = this.#job = null;
    this.#hasWeights = false;
  }
}
