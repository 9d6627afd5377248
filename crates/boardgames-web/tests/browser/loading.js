// Slow networks, lost networks and bad addresses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, forget, navigate, network, open, page, press, saved, says, screenshot, settled, shows, text, texts, visit } from "./harness.js";

/** Holds back the files whose names end so, until the function that it returns is called. @param {string} ending */
function hold(ending) {
  let release = () => {};
  /** @type {Promise<boolean>} */
  const released = new Promise((resolve) => (release = () => resolve(true)));
  network.gate = (path) => !path.endsWith(ending) || released;
  return release;
}

test("loading shows the board and its progress, and can be tried again", async () => {
  await forget();
  await page.setViewport(PHONE);
  network.gate = (path) => !path.endsWith(".wasm");
  await navigate("game=focus");
  await says("#error", /could not start.*check the connection/);
  const release = hold(".wasm");
  await Promise.all([page.waitForNavigation({ waitUntil: "domcontentloaded" }), page.click("#retry")]);
  await shows("#board.focus .blank");
  assert.equal((await texts("#progress:not([hidden])")).length, 1);
  await screenshot("loading-phone");
  release();
  await says("#status", /choose a stack/);
});

test("Focus plays while Reversi's weights are on their way", async () => {
  const release = hold("reversi.bin");
  await open("game=focus&seats=human,1");
  await press("d6 e6");
  await settled();
  assert.equal((await saved()).moves.length, 2);
  release();
});

test("once loaded it needs no network, even for a second worker", async () => {
  await open("game=reversi&seats=human,2");
  await shows("#progress[hidden]");
  network.gate = () => false;
  await press("f5");
  await settled();
  await press("#review");
  await shows("#summary:not([hidden])");
  assert.deepEqual([(await saved()).moves.length, await text("#failure")], [2, ""]);
});

test("a search that fails says so, and can be tried again", async () => {
  network.gate = (path) => !path.endsWith("reversi.bin");
  await open("game=reversi&seats=human,2");
  await press("f5");
  assert.equal(await settled(), "White could not move");
  assert.match(await text("#failure"), /search failed.*check the connection/);
  await press("#review");
  await says("#failure", /search failed.*review failed/);
  assert.equal(await text("#status"), "White could not move");
  network.gate = () => true;
  await press("#retry");
  await says("#status", /Black to move/);
  await shows("#summary:not([hidden])");
});

test("a bad address gets a plain message, and a game", async () => {
  await forget();
  for (const [query, words] of [
    ["game=focus&seats=human,300", 'a seat must be human, auto or a level from 1 to 10, not "300"'],
    ["game=focus&draw=99999999999", 'the moves to a draw must be a whole number from 1 to 65535, not "99999999999"'],
    ["pace=slow", 'the pace must be a whole number from 0 to 60000, not "slow"'],
  ]) {
    await visit(query);
    assert.deepEqual([await text("#error"), await text("#status")], [`The address is wrong: ${words}.`, "Black to move"]);
  }
});
