// Exports the probe cart and starts Chromium for a file of tests, and gives short ways to play it.
"use strict";

const path = require("node:path");
const { after, before } = require("node:test");

const { facts, launch, mote, press, refreshes, runs, until, visit } = require("./rig.js");

const probe = path.join(__dirname, "probe");
const phone = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 2.625, hasTouch: true, isMobile: true };
const launched = launch();

before(() => mote("export", "web", probe, "-o", "probe.html"));
after(async () => (await launched).close());

const open = async (name, body, options) => visit(await launched, name, body, options);
const playProbe = (body, options) => open("probe.html", (page) => runs(page).then(() => body(page)), options);

// Opens the menu and goes down to one of its rows.
function goToRow(page, name) {
  const row = ["resume", "restart", "states", "saves", "volume", "controls", "full screen"].indexOf(name);
  return press(page, "Escape", ...Array(row).fill("ArrowDown"));
}

// While the game is paused its picture is dimmed and still.
async function isPaused(page) {
  await refreshes(page, 2);
  const { frame } = await facts(page);
  await refreshes(page, 6);
  return (await facts(page)).frame === frame;
}

// The pixels of a part of the screen.
const region = (page, ...area) =>
  page.evaluate((box) => document.querySelector("canvas").getContext("2d").getImageData(...box).data.join(), area);
const notices = (page, pattern) => until(async () => pattern.test(await page.textContent("#status")));
const typed = (page) => page.said.flatMap((line) => /^typed (\d+)/.exec(line)?.[1] ?? []).map(Number);
const types = (page, text) => until(() => String.fromCharCode(...typed(page)) === text);

module.exports = { goToRow, isPaused, notices, open, phone, playProbe, probe, region, types };
