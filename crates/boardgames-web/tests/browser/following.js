// What a newcomer is told.

import assert from "node:assert/strict";
import { before, describe, test } from "node:test";
import { WIPE_OUT_AHEAD, focusGame } from "./games.js";
import { PHONE, inspect, open, page, paste, press, saved, screenshot, select, text, texts } from "./harness.js";

const FOUR = "G3/2(GRBYG)3/1(YG)6/R(BYBBB)6/4(RRRG)3/8/B5/Y3 G GGRBY/RG/BGY/- short";

/** What is off the screen, or too wide for its box. */
const unfit = () => page.evaluate(() => [...document.querySelectorAll(".seat, .pile, #board, #talk, #undo")].filter((one) => {
  const { top, right, bottom } = one.getBoundingClientRect();
  return top < 0 || right > innerWidth || bottom > innerHeight || (one.matches(".pile") && one.scrollWidth > one.clientWidth);
}).map((one) => one.outerHTML));

describe("on a phone", () => {
  before(() => open("", PHONE));

  test("the end says who won and why, also off the board", async () => {
    const result = async () => `${await text("#status")}. ${await text("#notice")}`;
    await paste(focusGame("4/6/8/2G(RRRRR)4/8/8/R5/R3 G RRRRR/- short", [0, 1]));
    assert.deepEqual(await texts(".score"), ["5/6 captures", "0/6 captures"]);
    await press("c5 d5");
    assert.equal(await result(), "You win. You reached the goal of 6 captures.");
    await inspect("win-phone");
    await press("d5");
    assert.equal(await text("#notice"), "The game is over. You reached the goal of 6 captures.");
    await paste(`${WIPE_OUT_AHEAD}e3`);
    assert.equal(await result(), "Black wins, 13 to 0. No white disc is left.");
    for (const [kind, words] of [["resigned", "resigned"], ["out_of_time", "ran out of time"]]) {
      await paste(JSON.stringify({ version: 1, moves: ["f5", "d6"], ending: { kind, color: "black" } }));
      assert.equal(await result(), `White wins. Black ${words}.`);
      assert.deepEqual(await texts(".target"), []);
    }
  });

  test("a table of four fits a phone, and tells, marks and animates the whole round", async () => {
    await paste(FOUR);
    await press("c8 d8 a5 b5 b2 c2");
    const slides = await page.evaluate((from, to) => {
      for (const square of [from, to]) /** @type {HTMLElement} */ (document.querySelector(square)).click();
      return document.querySelector(`${to} .piece`)?.getAnimations().length;
    }, select("c1"), select("d1"));
    assert.equal(slides, 1);
    assert.deepEqual(await texts("#news li"), [
      "Red plays a5-b5: covers blue, captures 1 blue.",
      "Blue plays b2-c2: moves 1 piece.",
      "Yellow plays c1-d1: moves 1 piece.",
    ]);
    assert.deepEqual([(await texts(".trail")).length, (await texts(".last")).length], [3, 3]);
    await inspect("focus-4-phone");
    assert.deepEqual(await unfit(), []);
    assert.ok(await page.$eval(".height", (height) => parseFloat(getComputedStyle(height).fontSize) >= 14));
  });

  test("a table of three fits a phone", async () => {
    await paste("G3/2(GRBG)3/8/R(BRBBB)6/4(RRRG)3/8/B5/4 G GGRRBB/RGB/BGR short");
    assert.deepEqual([(await texts(".seat")).length, await unfit()], [3, []]);
  });

  test("a round of long captures is shown whole", async () => {
    await paste("G3/6/(GRR)1(RYGBG)5/(GBB)1(BYRRG)5/(GYY)1(YBRBG)5/8/6/4 R -/-/-/-");
    await press("a6 c6 a5 c5 a4 c4");
    assert.equal((await texts("#news li")).length, 3);
    const isWhole = await page.$eval("#news", (news) => news.scrollHeight <= news.clientHeight && news.getBoundingClientRect().bottom <= innerHeight);
    await screenshot("round-phone");
    assert.ok(isWhole);
  });

  test("a drop that sets one back is warned of, and a skipped seat is named", async () => {
    await paste("GR2/6/8/8/8/8/B5/4 G GGR/-/- short");
    await press("#reserve");
    assert.match(await text("#notice"), /sets you back to 2 of 10 pieces/);
    await press("#reserve c8 d8");
    assert.match(await text("#news"), /Red is skipped\./);
    assert.deepEqual(await texts(".seat.red .skipped"), ["Skipped"]);
  });

  test("Focus's rules can be read from Reversi, and a tap that does nothing says why", async () => {
    const answerTo = (/** @type {string} */ taps) => press(taps).then(() => text("#notice"));
    await paste("---------------------------OX------XO--------------------------- X");
    await press("#rules #rules-focus");
    assert.match(await text("#rule-list"), /distance chooses the count.*how many to lift.*drawn after.*@d4/);
    await inspect("rules-phone");
    await page.keyboard.press("Escape");
    assert.match(await answerTo("a1"), /would trap none/);
    assert.match(await answerTo("d4"), /taken/);
    assert.match(await answerTo("#undo"), /no move to undo/);
    assert.match(await answerTo("#first"), /start of the game/);
    assert.match(await answerTo("#latest"), /latest move/);
    await paste(FOUR);
    assert.match(await answerTo("a5"), /That is Red's/);
    assert.match(await answerTo("h5"), /empty/);
    assert.match(await answerTo("c8 f8"), /too far/);
    assert.match(await answerTo("e7"), /straight/);
    assert.deepEqual((await saved()).moves, []);
  });

  test("no tap on the board plays while the count is asked for", async () => {
    await paste("4/6/8/3(RGRRG)4/8/8/5R/4 G -/- up-to");
    await press("d5 d6 d3");
    assert.deepEqual([await text("#status"), (await saved()).moves], ["How many pieces?", []]);
    await inspect("count-phone");
    await press("#count-2");
    assert.deepEqual((await saved()).moves, ["2d5-d6"]);
  });

  test("a double tap does not play the next person's turn", async () => {
    await paste("4/6/8/8/8/8/6/4 G GG/RR");
    await page.click(select("d4"), { count: 2 });
    assert.deepEqual((await saved()).moves, ["@d4"]);

    // A touch screen counts each tap as a first.
    await paste("4/6/8/8/8/8/6/4 G GG/RR");
    await page.evaluate((targets) => {
      const taps = [0, 20].map((shift) => new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: 1000 + shift }));
      targets.forEach((target, index) => document.querySelector(target)?.dispatchEvent(taps[index]));
    }, [select("e4"), select("e5")]);
    assert.deepEqual((await saved()).moves, ["@e4"]);
  });
});
