// Stepping through games, files, hints, reviews, puzzles and a strength that follows the player.

/** @import { ElementHandle } from "puppeteer-core" */

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { WIPE_OUT_AHEAD } from "./games.js";
import { DESKTOP, PHONE, enter, inspect, native, open, page, paste, press, saved, says, screenshot, settled, shows, text, texts } from "./harness.js";

/** A path in a folder that lasts as long as the test. @type {(t: import("node:test").TestContext, name: string) => string} */
function scratch(t, name) {
  const folder = mkdtempSync(join(tmpdir(), "boardgames-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

const shownPly = async () => (await saved()).moves.length;

test("the list, Home and End lead through a game, whose opening is named", async () => {
  await open();
  await page.evaluate(() => {
    const clipboardData = { getData: () => "f5 d6 c3 d3 c4" };
    document.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
  });
  await says("#facts", /^Opening: Tiger$/);
  await page.click('#log [data-ply="2"]');
  assert.equal(await shownPly(), 2);
  for (const [key, ply] of /** @type {const} */ ([["ArrowRight", 3], ["Home", 0], [".", 1], ["End", 5]])) {
    await page.keyboard.press(key);
    assert.equal(await shownPly(), ply);
  }
});

test("a game between computers can be paused, stepped and replayed", async () => {
  await open("game=focus&seats=1,1&seed=1&pace=60000");
  await press("#pause");
  assert.equal(await text("#status"), "Paused: Green to move");
  for (const next of [/Paused: Red/, /Paused: Green/]) await press("#step").then(() => says("#status", next));
  const { moves } = await saved();
  await press("#first #step #pause");
  assert.deepEqual([await text("#status"), (await saved()).redo], ["Red is thinking…", moves.slice(1)]);
});

test("one of a file's games is chosen, and bad ones are named", async (t) => {
  const file = scratch(t, "games.pgn");
  writeFileSync(file, [["Ann", "f5 d6"], ["Bo", "f5 a1"], ["Cy", "f5 f6 e6"]].map(([name, moves]) => `[Black "${name}"]\n${moves} *\n\n`).join(""));
  await open("", PHONE);
  await paste("f5a1");
  assert.match(await text("#open-error"), /illegal move a1 at ply 2/);
  await /** @type {ElementHandle<HTMLInputElement>} */ (await page.$("#file")).uploadFile(file);
  await says("#archive-note", /1 game could not be read.*a1/);
  await inspect("open-phone");
  await enter({ "#filter": "cy" });
  assert.deepEqual(await texts("#games option"), ["3. Reversi: Cy v White, 3 moves"]);
  await press("#open-chosen");
  assert.deepEqual((await saved()).moves, ["f5", "f6", "e6"]);
});

test("a hint gives its reason, and a review its graph and the blunder", async () => {
  await open();
  await paste(WIPE_OUT_AHEAD);
  await press("#hint");
  await says("#notice", /^Hint: e3 .*\. It \w/);
  assert.equal((await texts("[data-square=e3].hinted")).length, 1);
  await press("e3 #review");
  await shows("#summary:not([hidden])");
  await press('[data-ply="8"]');
  assert.match(await text("#news"), /White's e6 is a blunder.*\. It \w.* Better is/);
  assert.match(await text("#worst"), /8\. e6\?\?/);
  assert.equal(await page.$eval("#graph polyline", (line) => line.points.length), 9);
  await inspect("review");
  await page.setViewport(PHONE);
  await page.$eval("#steps", (steps) => steps.scrollIntoView({ block: "nearest" }));
  await screenshot("review-phone");
});

test("a puzzle takes only its answer, and the computer that follows a player rises after a win", async () => {
  await open("game=focus&puzzle=1&seed=1", PHONE);
  const answer = (await saved()).fields.puzzle;
  await press(".movable");
  await page.evaluate((to) => /** @type {HTMLElement} */ (document.querySelector(`.target:not([data-square=${to}])`)).click(), answer.slice(-2));
  assert.match(await text("#notice"), /would win at once/);
  await screenshot("puzzle-phone");
  await press(answer.replace("@", "#reserve ").replace("-", " "));
  assert.deepEqual([await settled(), await text("#again")], ["You win", "Next puzzle"]);
  assert.doesNotMatch(await text("#goal"), /one move wins/);
  await press("#puzzle");
  await inspect("puzzles-phone");
  await press("[data-game=reversi][data-puzzle]");
  await shows("#board.reversi");
  assert.match(await text("#goal"), /^Puzzle/);

  // The moves to redo stand in for the computer's, so the game does not depend on its search.
  await open("game=reversi&seats=human,auto");
  assert.equal((await saved()).players[1].level, 2);
  await page.evaluate((redo) => {
    const entry = JSON.parse(sessionStorage["boardgames.own"]);
    sessionStorage["boardgames.own"] = JSON.stringify({ ...entry, saved: JSON.stringify({ ...JSON.parse(entry.saved), redo }) });
  }, `${WIPE_OUT_AHEAD}e3`.match(/../g));
  await page.reload();
  await shows("body:not(.loading)");
  await press("#latest #undo #redo #again");
  await says(".seat.white", /Level 3/);
});

test("the command's review page draws both games", async (t) => {
  const games = { reversi: `${WIPE_OUT_AHEAD}e3`, focus: "4/GGRRGG/1RRGGRR1/1GGRRGG1/1RRGGRR1/1GGRRGG1/RRGGRR/4 G -/- short; d6-e6 e5-e6 d4-e4 e6-e4 d2-d3 e3-e4 c3-d3 f4-e4" };
  for (const [name, game] of Object.entries(games)) {
    const file = scratch(t, "review.html");
    native(["review", "-", "--depth", "2", "--html", file], game);
    await page.setViewport(name === "focus" ? PHONE : DESKTOP);
    await page.goto(pathToFileURL(file).href);
    await inspect(`command-review-${name}`);
    await page.keyboard.press("End");
    assert.match(await text("#verdict"), name === "focus" ? /not played out/ : /Black wins, 13 to 0/);
  }
});

test("a hint in Focus says what its move does, and that it wins", async () => {
  await open();
  await paste("4/6/8/2GR4/8/8/6/4 G -/-");
  await press("#hint");
  await says("#notice", /^Hint: c5-d5 moves 1 piece, covers red\. It wins/);
});
