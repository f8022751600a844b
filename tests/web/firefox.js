// A short game in Firefox: keys, `/`, a save, a state and a fault.
"use strict";

const assert = require("node:assert/strict");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const { facts, file, findProgram, mote, press, runs, shows, until } = require("./rig.js");

test("the probe and Corefall play in Firefox", async (context) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox-esr") });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const status = (pattern) => until(async () => pattern.test(await page.$eval("#status", (it) => it.textContent)));
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));

  mote("export", "web", path.join(__dirname, "probe"), "-o", "probe.html");
  await page.goto(pathToFileURL(file("probe.html")).href);
  await page.click("canvas");
  await runs(page);
  await press(page, "z", "F6", "/", "z");
  await shows(page, "score", 2);
  assert.equal((await facts(page)).text, Buffer.from("z/z").readUIntBE(0, 3));
  await page.reload();
  await page.click("canvas");
  await shows(page, "score", 2);
  await press(page, "F9");
  await shows(page, "score", 1);
  await press(page, "v");
  await status(/division by zero/);

  mote("export", "web", "corefall", "-o", "corefall.html");
  await page.goto(pathToFileURL(file("corefall.html")).href);
  await page.click("canvas");
  const picture = () => page.$eval("canvas", (canvas) => canvas.toDataURL());
  const first = await picture();
  await until(async () => (await picture()) !== first);
  await press(page, "F6");
  await status(/^saved state 1$/);
  assert.deepEqual(complaints, []);
});
