// Fetches the page's files once, so that after that it needs no network.

/** A download that brings nothing for this long has failed. */
const STALL_MS = 30_000;

/**
 * @param {string} path
 * @param {(share: number) => void} [onProgress]
 */
export async function download(path, onProgress) {
  const stall = new AbortController();
  let timer = setTimeout(() => stall.abort(), STALL_MS);
  try {
    const response = await fetch(new URL(path, import.meta.url), { signal: stall.signal });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const total = Number(response.headers.get("content-length")) || Infinity;
    const reader = response.body.getReader();
    const chunks = [];
    let bytes = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stall.abort(), STALL_MS);
      chunks.push(read.value);
      bytes += read.value.length;
      // A compressed response is longer than its header says.
      onProgress?.(Math.min(1, bytes / total));
    }
    return await new Blob(chunks).arrayBuffer();
  } catch {
    throw new Error(`${path} could not be loaded, so check the connection`);
  } finally {
    clearTimeout(timer);
  }
}

/** An address in memory for a script, from which a worker can start with no network. @param {string} path */
export async function keptScript(path) {
  return URL.createObjectURL(new Blob([await download(path)], { type: "text/javascript" }));
}

/** Reversi's weights. A download that fails is tried again when they are next needed. */
export class Weights {
  /** How much has come, or null while nothing is being fetched. @type {number | null} */
  progress = null;
  onProgress = () => {};
  /** @type {Promise<ArrayBuffer> | null} */
  #bytes = null;

  get() {
    this.#bytes ??= this.#fetch();
    return this.#bytes;
  }

  /** Starts early. A failure is reported by the search that needs them. */
  prefetch() {
    this.get().catch(() => {});
  }

  async #fetch() {
    const report = (/** @type {number | null} */ progress) => {
      this.progress = progress;
      this.onProgress();
    };
    report(0);
    try {
      return await download("reversi.bin", report);
    } catch (error) {
      this.#bytes = null;
      throw error;
    } finally {
      report(null);
    }
  }
}
