import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { DESKTOP, PHONE, native, open, openFile, saved, screenshot, settled, square } from "./harness.js";

const isOver = (status) => /wins|draw/.test(status);

/** Plays a person's turns by pressing only what the page marks, and checks the result natively. */
async function playToTheEnd(page, name, press = "click") {
  let presses = 0;
  while (!isOver(await settled(page))) {
    const point = await page.evaluate((turn) => {
      const offers = ["#choices button:not([aria-pressed])", ".target", ".movable"];
      const marked = offers.map((offer) => document.querySelectorAll(offer)).find((all) => all.length);
      const { x, y, width, height } = marked[(turn * 7) % marked.length].getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, presses++);
    await (press === "tap" ? page.touchscreen.tap(...point) : page.mouse.click(...point));
    if (presses === 19) await settled(page).then(() => screenshot(page, name));
    assert.ok(presses < 2000, "the game does not end");
  }
  await screenshot(page, `${name}-end`);
  const game = await saved(page);
  const { outcome } = native(["convert", "-", "--to", "json"], JSON.stringify(game));
  assert.match((await settled(page)).toLowerCase(), new RegExp(`^${outcome.winners[0] ?? "a draw"}`));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

test("a whole game of Reversi with the mouse", async (t) => {
  await playToTheEnd(await open(t, "game=reversi&seats=human,3&seed=1"), "reversi");
});

test("a whole game of Focus for two, where pieces may stop short", async (t) => {
  const dark = { ...DESKTOP, colorScheme: "dark" };
  await playToTheEnd(await open(t, "game=focus&seats=human,4&short&up-to&draw=60&seed=1", dark), "focus-2");
});

test("a whole game of Focus for four, by touch on a phone", async (t) => {
  const page = await open(t, "game=focus&seats=human,3,3,3&short&draw=60&seed=1", PHONE);
  await playToTheEnd(page, "focus-4-phone", "tap");
});

test("the form starts Focus for three, with the thirteenth pieces first", async (t) => {
  const page = await open(t, "", PHONE);
  await screenshot(page, "reversi-phone");
  await page.tap("#new");
  await page.selectOption("[name=game]", "focus 3");
  await page.selectOption("[name=blue]", "4");
  await page.selectOption("[name=first]", "1");
  await page.fill("[name=drawAfter]", "60");
  await screenshot(page, "form-phone");
  await page.tap("#start");
  assert.equal(await settled(page), "Green: place a piece");
  const game = await saved(page);
  assert.deepEqual(game.players.map((player) => player.level), [undefined, 3, 4]);
  assert.match(game.start, / R g\/r\/b short draw=60$/);
  await playToTheEnd(page, "focus-3-phone", "tap");
});

test("the keyboard plays, undoes, redoes and asks for a hint", async (t) => {
  const page = await open(t, "game=reversi&seats=human,2&seed=1");
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  const { moves } = await saved(page);
  assert.deepEqual([moves[0], moves.length], ["d3", 2]);
  await page.keyboard.press("u");
  assert.deepEqual((await saved(page)).redo, moves);
  await page.keyboard.press("y");
  await page.keyboard.press("h");
  await page.waitForSelector(".hinted.target");
  await screenshot(page, "hint");
  await page.reload();
  await page.waitForSelector(".cell");
  assert.equal(await page.locator("#log li").count(), 2);
});

test("undo during a search drops that search", async (t) => {
  const page = await open(t, "game=reversi&seats=human,9&seed=1");
  await page.evaluate(() => ["[data-square=f5]", "#undo", "[data-square=c4]"].forEach((one) => document.querySelector(one).click()));
  await settled(page);
  const { moves } = await saved(page);
  assert.deepEqual([moves[0], moves.length, await page.textContent("#error")], ["c4", 2, ""]);
});

test("a forced pass is offered, and a name from a file stays text", async (t) => {
  const page = await open(t, "");
  await openFile(page, '[Black "<i>Ann</i>"]\ne6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8');
  assert.equal(await page.textContent(".seat small"), "<i>Ann</i>");
  assert.equal(await settled(page), "Black has no move");
  await page.keyboard.press("p");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.equal(JSON.parse(await readFile(await download.path())).moves.at(-1), "pass");
});

test("a reserve piece can go on a full stack, and captures", async (t) => {
  const page = await open(t, "");
  await openFile(page, "4/6/8/2(RGRGR)1(GRG)(RRGG)2/2(GR)5/8/6/4 G GG/-");
  await page.keyboard.press("r");
  assert.equal(await page.locator(".target").count(), 52);
  await screenshot(page, "reserve");
  await square(page, "c5").click();
  assert.equal(await page.textContent("#news"), "Green: a reserve piece on c5, captured 1.");
});

test("bad input is reported and the game goes on", async (t) => {
  const page = await open(t, "game=focus&seats=human,11");
  assert.match(await page.textContent("#error"), /11/);
  await openFile(page, "f5a1");
  assert.match(await page.textContent("#error"), /illegal move a1 at ply 2/);
  assert.equal(await page.locator(".target").count(), 4);
});

for (const [query, level, plies] of [
  ["game=reversi&seats=1,1", 1, 120],
  ["game=reversi&seats=6,6", 6, 120],
  ["game=reversi&seats=8,8", 8, 4],
  ["game=focus&seats=5,5", 5, 24],
  ["game=focus&seats=5,5,5&short&up-to", 5, 24],
  ["game=focus&seats=6,6,6,6&short", 6, 24],
]) {
  test(`a seeded level plays as it does natively: ${query}`, async (t) => {
    const seed = "18446744073709551557";
    const page = await open(t, `${query}&seed=${seed}`);
    await page.waitForFunction((count) => {
      const game = JSON.parse(localStorage["boardgames.saved"]);
      return game.outcome || game.moves.length >= count;
    }, plies);
    const { game, start, moves } = await saved(page);
    await page.close();
    moves.slice(0, plies).forEach((move, ply) => {
      const played = ply ? ["--moves", moves.slice(0, ply).join(" ")] : [];
      const best = native(["best", game, "--position", start, ...played, "--level", level, "--seed", seed, "--json"]);
      assert.equal(move, best.move, `ply ${ply + 1}`);
    });
  });
}
