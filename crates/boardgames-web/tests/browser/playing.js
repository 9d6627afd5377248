// Whole games, by mouse, touch and keyboard.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { EARLY_PASS } from "./games.js";
import { DESKTOP, PHONE, enter, forget, inspect, native, open, page, paste, press, saved, says, screenshot, select, settled, shows, text, texts, visit } from "./harness.js";

/**
 * Plays a person's turns by pressing only what the page marks, and checks the result natively.
 * @type {(name: string, tap: (x: number, y: number) => Promise<unknown>) => Promise<void>}
 */
async function playToTheEnd(name, tap) {
  for (let presses = 0; !/win|draw/.test(await settled()); presses++) {
    if (presses === 4) await screenshot(name);
    const [x, y] = await page.evaluate((turn) => {
      const offers = ["#pass:not([hidden]), [id^=count]:not([hidden])", ".target", ".movable"];
      const marked = offers.map((offer) => document.querySelectorAll(offer)).find((all) => all.length) ?? [];
      const { x, y, width, height } = marked[(turn * 7) % marked.length].getBoundingClientRect();
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    }, presses);
    await tap(x, y);
    assert.ok(presses < 2000, "the game does not end");
  }
  await screenshot(`${name}-end`);
  const { outcome, players } = JSON.parse(native(["convert", "-", "--to", "json"], JSON.stringify(await saved())));
  const winner = outcome.winners[0] === players[0].color ? "you" : outcome.winners[0];
  assert.match((await settled()).toLowerCase(), new RegExp(`^${winner ?? "a draw"}`));
}

test("a whole game of Reversi with the mouse", async () => {
  await open("game=reversi&seats=human,2&seed=1", PHONE);
  await playToTheEnd("reversi-phone", (x, y) => page.mouse.click(x, y));
  await press("#again");
  await says("#status", /Black to move/);
});

test("the form starts Focus for three, which is played by touch, and remembers its players", async () => {
  await open("", PHONE);
  await press("#new");
  await enter({ "[name=name0]": "Ann", "[name=first]": "1" });
  assert.equal(await text("#plan"), "Ann plays Black. White (the computer) moves first.");
  await press("#swap");
  assert.equal(await text("#plan"), "Ann plays White. White (Ann) moves first.");
  await press("#swap");
  await enter({ "[name=game]": "focus 3", "[name=seat2]": "4", "[name=drawAfter]": "14" });
  await press("[name=upTo]");
  await inspect("form-phone");
  await press("#start");
  await says("#status", /^Ann: place your spare piece$/);
  assert.deepEqual((await texts(".seat .pile")).slice(0, 3), ["Spare piece", "Took 0", "Reserve 0"]);
  const { players, start } = await saved();
  assert.deepEqual(players.map((/** @type {any} */ player) => player.level ?? player.name), ["Ann", 3, 4]);
  assert.match(start, / R g\/r\/b short up-to draw=14$/);
  await playToTheEnd("focus-3-phone", (x, y) => page.touchscreen.tap(x, y));
  await visit();
  await press("#new #start");
  await says("#status", /^Ann: place/);
  assert.equal((await saved()).start, start);
});

test("the keyboard plays, undoes and redoes, and keeps its place after Pass and Reserve", async () => {
  const focused = () => page.evaluate(() => document.activeElement?.id || document.activeElement?.getAttribute("data-square"));
  await open("game=reversi&seats=human,2&seed=1");
  for (const key of /** @type {const} */ (["ArrowUp", "ArrowUp", "Enter"])) await page.keyboard.press(key);
  await settled();
  const { moves } = await saved();
  assert.deepEqual([moves[0], moves.length], ["d3", 2]);
  await page.keyboard.press("u");
  assert.deepEqual((await saved()).redo, moves);
  await page.keyboard.press("y");
  assert.deepEqual((await saved()).moves, moves);

  await paste(EARLY_PASS);
  await page.focus("#pass");
  await page.keyboard.press("Enter");
  assert.deepEqual([await settled(), await focused()], ["White to move", "d3"]);
  await paste("4/6/8/2(RGRGR)1(GRG)(RRGG)2/2(GR)5/8/6/4 G GG/-");
  await page.focus("#reserve");
  await page.keyboard.press("Enter");
  assert.deepEqual([(await texts(".target")).length, await focused()], [52, "reserve"]);
  await page.keyboard.press("Escape");
  await page.focus(select("c5"));
  for (const key of /** @type {const} */ (["r", "Enter"])) await page.keyboard.press(key);
  assert.deepEqual([await text("#news"), await focused()], ["Green plays @c5: covers red, captures 1 red.", "c5"]);
});

test("undo during a search drops that search", async () => {
  await open("game=focus&seats=human,10&seed=1");
  // The first search is held back, so that it is sure to be under way.
  await page.evaluate(`{
    const { postMessage, terminate } = Worker.prototype;
    Object.assign(Worker.prototype, {
      postMessage() { document.body.dataset.worker = "asked"; Worker.prototype.postMessage = postMessage },
      terminate() { document.body.dataset.worker = "ended"; terminate.call(this) },
    });
  }; 0`);
  await press(".movable .target");
  await shows("[data-worker=asked]");
  assert.match(await text("#status"), /thinking/);
  await press("#undo");
  assert.equal((await texts("[data-worker=ended]")).length, 1);
  await press("#hint");
  await says("#notice", /^Hint/);
  const { moves, redo } = await saved();
  assert.deepEqual([moves.length, redo.length, await text("[role=alert]:not(#open-error)")], [0, 1, ""]);
});

test("an address names the seats, who starts and the rules", async () => {
  await open("game=focus&seats=human,human,4.5&first=1&short&up-to&draw=14");
  const { players, start } = await saved();
  assert.deepEqual(players.map((/** @type {any} */ player) => player.strength ?? player.level), [undefined, undefined, 4.5]);
  assert.match(start, / R g\/r\/b short up-to draw=14$/);
  const starters = new Set();
  for (let seed = 0; seed < 6; seed++) {
    await open(`game=reversi&seats=human,human&first=lots&seed=${seed}`);
    starters.add((await saved()).start.at(-1));
  }
  assert.deepEqual(starters, new Set("XO"));
});

test("a seeded computer plays as it does in the terminal, book and strengths between levels included", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "boardgames-"));
  t.after(() => rmSync(folder, { recursive: true }));
  await forget();
  await page.setViewport(DESKTOP);
  for (const query of ["game=reversi&seats=4.5,6", "game=focus&seats=5,2.5,6,6&short&up-to&draw=8"]) {
    await visit(`${query}&seed=18446744073709551557`);
    await shows(".over");
    const { version, game, start, players, moves } = await saved();
    const file = join(folder, `${game}.json`);
    writeFileSync(file, JSON.stringify({ version, game, start, players, moves: [] }));
    native(["play", "--resume", file, "--save", `${file}.out`], "");
    assert.deepEqual(moves, JSON.parse(readFileSync(`${file}.out`, "utf8")).moves);
  }
  await press("#review");
  await shows("#summary:not([hidden])");
  assert.equal((await texts("#graph polyline")).length, 4);
  await screenshot("focus-4-review");
});
