// Serves the page with its own `serve` command, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

let server, browser, address;

before(async () => {
  const serve = fileURLToPath(new URL("../../serve", import.meta.url));
  server = spawn(serve, ["0"], { stdio: ["ignore", "pipe", "ignore"] });
  for await (const line of createInterface(server.stdout)) {
    address = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (address) break;
  }
  assert.ok(address, "the page could not be built and served");
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
});

after(async () => {
  await browser?.close();
  server.kill();
});

/** A page of its own for the test `t`, which fails if a script throws. */
export async function open(t, query, device = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...device });
  context.setDefaultTimeout(120_000);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`${address}?pace=0&${query}`);
  await page.waitForSelector(".cell");
  return page;
}

export const saved = async (page) => JSON.parse(await page.evaluate(() => localStorage["boardgames.saved"]));

export const square = (page, name) => page.locator(`[data-square="${name}"]`);

/** Waits until no computer is thinking, and returns the status line. */
export async function settled(page) {
  await page.waitForFunction(() => !document.getElementById("status").textContent.includes("thinking"));
  return page.textContent("#status");
}

export async function openFile(page, text) {
  await page.evaluate(() => localStorage.clear());
  await page.setInputFiles("#file", { name: "game", mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.waitForFunction(() => localStorage.length || document.getElementById("error").textContent);
}

export async function screenshot(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
}

/** Runs the native command, and returns its line of JSON. */
export function native(args, input) {
  return JSON.parse(execFileSync(process.env.BOARDGAMES ?? "boardgames", args, { input, encoding: "utf8" }));
}
