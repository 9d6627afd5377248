// No game is lost by accident.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { EARLY_PASS } from "./games.js";
import { forget, inspect, newTab, open, page, paste, press, saved, says, select, shows, text, texts, visit } from "./harness.js";

const download = () => page.evaluate(() => new Promise((resolve) => {
  HTMLAnchorElement.prototype.click = function () {
    resolve(fetch(this.href).then((response) => response.json()));
  };
  document.getElementById("save")?.click();
}));

const store = (/** @type {Record<string, string>} */ items) => forget().then(() => page.evaluate((all) => void Object.assign(localStorage, all), items));

test("the next move keeps the rest of a game, even a pass, and another move asks first", async () => {
  await open();
  await paste(`${EARLY_PASS}c3`);
  await press("#back #back #pass");
  assert.deepEqual((await saved()).redo, ["c3"]);
  await press("#undo");
  assert.equal((await saved()).moves.length, 15, "undo goes back to a choice, and a forced pass is none");
  await press("#first e6 f4");
  await shows("#discard[open]");
  await inspect("discard");
  await press("#discard-no");
  assert.equal((await saved()).redo.length, 17);
  // The question's button can open under a finger that taps twice.
  await page.evaluate((targets) => targets.forEach((target, index) => {
    document.querySelector(target)?.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: index + 1 }));
  }), [select("f4"), "#discard-yes"]);
  assert.equal((await texts("#discard[open]")).length, 1);
  await press("#discard-yes");
  await says("#log", /f4$/);
  const { moves, redo } = await saved();
  assert.deepEqual([moves, redo], [["e6", "f4"], undefined]);
});

test("a file's result and ending outlast undo and a reload, and its names stay text", async () => {
  const ends = { ending: { kind: "resigned", color: "white" }, stated_result: { kind: "winner", color: "black" } };
  const players = [{ color: "black", name: "<i>Ann</i>" }, { color: "white", name: null }];
  await open();
  await paste(JSON.stringify({ version: 1, moves: ["f5", "d6", "c3"], players, ...ends }));
  await press("#undo");
  await visit();
  assert.deepEqual([await text("#status"), await texts("main i")], ["<i>Ann</i> to move", []]);
  const { ending, stated_result } = /** @type {any} */ (await download());
  assert.deepEqual({ ending, stated_result }, ends);
  await press("#redo");
  assert.equal(await text("#notice"), "White resigned.");
});

test("neither a second tab nor a link overwrites the game in progress", async () => {
  await open("game=reversi&seats=human,human");
  await press("f5");
  const second = await newTab();
  await visit("", second);
  await press("d6", second);
  await second.close();
  await page.bringToFront();
  await visit();
  assert.equal(await text("#log"), "1.f5");
  await press("f6 e6");
  await visit("game=focus");
  assert.match(await text("#notice"), /other game is kept/);
  await press("#open");
  assert.deepEqual((await texts("#kept li")).map((title) => title.match(/(\d) moves/)?.[1]), ["3", "2"]);
  await press("#kept>li>button");
  await says("#log", /^1.f52.f63.e6$/);
});

test("the first release's stored game goes on, and damaged storage is survived", async () => {
  await store({ "boardgames.saved": '{"version":1,"game":"reversi","moves":["f5"],"redo":["d6"]}' });
  await visit();
  assert.deepEqual([await text("#status"), await text("#log")], ["White to move", "1.f52.d6"]);
  await store({ "boardgames.saved": "{", "boardgames.game.1": "7", "boardgames.form": '{"game":"go","first":"3"}' });
  await visit();
  assert.match(await text("#error"), /^The last game cannot be opened/);
  assert.equal((await texts(".target")).length, 4);
});

// Add to `stored/`, and never change a file in it.
test("a browser's stored games, form and results all open", async () => {
  await store(JSON.parse(readFileSync(new URL("stored/storage-1.json", import.meta.url), "utf8")));
  await visit();
  assert.match(await text("#log"), /d6-e6$/);
  await press("#open");
  const place = (await texts("#kept li")).findIndex((title) => title.includes("Reversi: Ann v Level 2"));
  await press(`#kept>li:nth-child(${place + 1})>button`);
  await says("#log", /e3$/);
  assert.equal(await page.$eval("select[name=seat1]", (seat) => seat.value), "auto");
  await press("#new #start");
  await says("#status", /^(Ann to move|Your move)/);
  assert.deepEqual((await saved()).players.map((/** @type {any} */ it) => it.level ?? it.name), ["Ann", 3], "Ann's win counts");
});

test("full storage is warned of, and a reload still finds the tab's latest move", async () => {
  await open("game=reversi&seats=human,human");
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (key === "boardgames.saved") throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  await press("f5");
  assert.match(await text("#failure"), /cannot keep the game/);
  await visit();
  assert.deepEqual([await text("#log"), await text("#failure")], ["1.f5", ""]);

  await press("#open");
  await press("d6 #kept>li>button");
  assert.equal(await text("#log"), "1.f52.d6", "a game that went on behind the list opens as it is now");
});

test("twenty games are kept, and finished ones go first", async () => {
  await open();
  await paste("f5");
  await page.evaluate(() => {
    for (let id = 0; id < 25; id++) {
      localStorage[`boardgames.game.${id}`] = JSON.stringify({ id: `${id}`, saved: "", title: "Done", result: "A draw", time: Date.now() + 1 });
    }
  });
  await paste("f5d6");
  await press("#open");
  const titles = await texts("#kept li");
  assert.deepEqual([titles.length, titles.filter((title) => title.includes("Not finished")).length], [20, 2]);
});
