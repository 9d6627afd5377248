// Serves the built page on this machine, and can hold back or drop its files.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @typedef {(path: string) => boolean | Promise<boolean>} Gate Says whether a file gets through, and when. */

/** @param {string} folder */
export async function serve(folder) {
  const network = { gate: /** @type {Gate} */ (() => true) };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    const path = pathname === "/" ? "/index.html" : pathname;
    if (!(await network.gate(path))) return request.socket.destroy();
    const body = path === "/blank.html" ? Buffer.from("<!doctype html>") : await readFile(join(folder, path)).catch(() => null);
    // With no cache, a dropped network cannot be missed.
    const headers = { "content-type": TYPES[extname(path)] ?? "application/octet-stream", "cache-control": "no-store" };
    response.writeHead(body ? 200 : 404, { ...headers, "content-length": body?.length ?? 0 }).end(body ?? "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { network, address: `http://127.0.0.1:${port}/`, close: () => server.close().closeAllConnections() };
}
