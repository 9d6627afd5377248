import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

test("the serve script builds the page and serves all of it", async (t) => {
  const server = spawn(fileURLToPath(new URL("../../serve", import.meta.url)), ["0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  let address;
  for await (const line of createInterface(server.stdout)) {
    address = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (address) break;
  }
  assert.ok(address, "the page could not be built and served");
  for (const path of ["", "pkg/boardgames_web_bg.wasm", "reversi.bin"]) {
    assert.equal((await fetch(address + path, { method: "HEAD" })).status, 200, path);
  }
});
