// One headless browser with one tab for all the tests, since starting them costs the most.

/** @import { Browser, Page } from "puppeteer-core" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { readFileSync } from "node:fs";
import { after, afterEach, before } from "node:test";
import { launch } from "puppeteer-core";
import { serve } from "./server.js";

export const DESKTOP = { width: 1100, height: 700 };
export const PHONE = { width: 390, height: 720 };

const isFirefox = process.env.ENGINE === "firefox";
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const server = await serve(process.env.SITE ?? assert.fail("SITE must name the built page"));
export const { network } = server;

/** @type {Browser} */
let browser;
/** @type {Page} */
export let page;
/** @type {string[]} */
const errors = [];

/** Firefox shows the dark colours and Chromium the light, so both are checked. */
function start() {
  const command = isFirefox ? process.env.FIREFOX ?? "firefox-esr" : process.env.CHROMIUM ?? "chromium";
  const executablePath = execFileSync("which", [command], { encoding: "utf8" }).trim();
  const extraPrefsFirefox = {
    "layout.css.prefers-color-scheme.content-override": 0,
    // These save work that no test needs.
    "javascript.options.wasm_optimizingjit": false,
    "dom.ipc.processPrelaunch.enabled": false,
    "browser.newtab.preload": false,
    "browser.sessionhistory.max_total_viewers": 0,
    "layout.frame_rate": 10,
  };
  if (isFirefox) return launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 120_000 });
  const args = ["--disable-gpu", "--disable-quic", "--disable-component-update", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return launch({ executablePath, args, timeout: 120_000 });
}

export async function newTab() {
  const tab = await browser.newPage();
  tab.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  tab.on("pageerror", (error) => errors.push(String(error)));
  return tab;
}

before(async () => {
  browser = await start();
  page = await newTab();
});

afterEach(() => {
  network.gate = () => true;
  assert.deepEqual(errors.splice(0), []);
});

after(async () => {
  await browser?.close();
  server.close();
});

/** Leaves the page, and empties the browser's storage. */
export async function forget() {
  await page.goto(`${server.address}blank.html`);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((store) => store.clear()));
}

/** Goes to the page, and does not wait for it. @param {string} query */
export const navigate = (query, tab = page) => tab.goto(`${server.address}?${query}`, { waitUntil: "domcontentloaded" });

/** Goes to the page with what the browser has kept. Computers move at once. */
export async function visit(query = "", tab = page) {
  await navigate(`${query}&pace=0`, tab);
  await shows("body:not(.loading)", tab);
}

/** A first visit. */
export async function open(query = "", viewport = DESKTOP) {
  await forget();
  await page.setViewport(viewport);
  await visit(query);
}

/** @type {(selector: string, tab?: Page) => Promise<unknown>} */
export const shows = (selector, tab = page) => tab.waitForFunction((it) => document.querySelector(it), { polling: 30 }, selector);

/** @type {(selector: string, tab?: Page) => Promise<string[]>} */
export const texts = (selector, tab = page) => tab.evaluate((it) => [...document.querySelectorAll(it)].map((one) => one.textContent ?? ""), selector);

/** @type {(selector: string, tab?: Page) => Promise<string>} */
export const text = async (selector, tab = page) => (await texts(selector, tab)).join("\n");

/** Waits for the text of `selector` to match, and returns it. @type {(selector: string, pattern: RegExp) => Promise<string>} */
export async function says(selector, pattern) {
  const matches = (/** @type {string} */ it, /** @type {string} */ source) => new RegExp(source).test(document.querySelector(it)?.textContent ?? "");
  await page.waitForFunction(matches, { polling: 30 }, selector, pattern.source).catch(async () => assert.match(await text(selector), pattern));
  return text(selector);
}

/** Waits until no computer is at work, and returns the status line. */
export const settled = () => says("#status", /[^…]$/);

/** A square's name stands for its button. @param {string} name */
export const select = (name) => (/^[a-h][1-8]$/.test(name) ? `[data-square=${name}]` : name);

/** Presses each in turn with no pointer, so that none is taken for a double tap. @param {string} names */
export const press = (names, tab = page) =>
  tab.evaluate((all) => all.forEach((one) => /** @type {HTMLElement} */ (document.querySelector(one)).click()), names.split(" ").map(select));

/** Sets fields of the page's forms. @param {Record<string, string>} values By selector. */
export const enter = (values) => page.evaluate((all) => {
  for (const [selector, value] of Object.entries(all)) {
    Object.assign(/** @type {Element} */ (document.querySelector(selector)), { value }).dispatchEvent(new Event("input", { bubbles: true }));
  }
}, values);

/** Opens a game's text, through the dialog. @param {string} game */
export async function paste(game) {
  await press("#open");
  await enter({ "#text": game });
  await press("#open-text");
  await shows("#files:not([open]), #open-error:not(:empty), #archive:not([hidden])");
}

/** The game that the browser has kept. */
export const saved = async () => JSON.parse(await page.evaluate(() => localStorage["boardgames.saved"]));

/** @param {string} name */
export async function screenshot(name) {
  if (!process.env.SCREENSHOTS) return;
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${isFirefox ? "firefox" : "chromium"}.png` });
}

/** Checks what is on the screen with axe-core, and leaves a picture of it. @param {string} name */
export async function inspect(name) {
  await screenshot(name);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(`${AXE}; 0`);
  const faults = `axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
    violations.map(({ id, nodes }) => [id, nodes[0].html, nodes[0].failureSummary].join(": ")))`;
  assert.deepEqual(await page.evaluate(faults), [], name);
}

/** Runs the native command, and returns what it prints. @type {(args: string[], input?: string) => string} */
export const native = (args, input) => execFileSync(process.env.BOARDGAMES ?? "boardgames", args, { input, encoding: "utf8" });
