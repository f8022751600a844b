// What a cart costs as a web page: exporting it, its size, loading it in Chromium, and each frame there.
// Each time is the least of a few tries, and all but a frame's mean are by the clock. MOTE_PROGRAM names the program.
"use strict";

const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");

const { file, launch, loadSparePlayer, mote, padStretches, until, visit } = require("../web/rig.js");

const tries = 3;

// Runs `work` over and over until the frame's budget is spent.
const wholeBudget = (work) => `var cells: [int; 4096]
var sum = 0
fn mix(a: int, b: int) -> int {
    return a > b ? a - b : (a * 31 + b) >> 1
}
fn draw() {
    while cycles_used() < 1_980_000 {
        for i in 0..16 {
            ${work}
        }
    }
}
`;
const computing = "var at = (sum + i * 17) & 4095; cells[at] = mix(cells[at], i) + cells[i]; sum += cells[at] % 7";
const drawing = `sprite(Sheet.sky, i * 7, 40, 2, 2); sprite_rotated(Sheet.sky, 60, 60, 1, 1, 0.1); text("budget", i, 9, 7)
            rect(i, i, 40, 24, i); circle(64, 64, i, i); triangle(i, 0, 30, 20, 0, 30, i); line(0, i, 127, 90, i)`;

// Runs in the page before its own scripts, and notes when each frame is played and when the first is shown.
function watchFrames() {
  const { instantiate } = WebAssembly;
  window.played = [];
  WebAssembly.instantiate = async (...parts) => {
    const { exports } = (await instantiate(...parts)).instance;
    const play_frames = (count) => {
      window.played.push(...Array(count).fill(performance.now()));
      exports.play_frames(count);
    };
    return { instance: { exports: { ...exports, play_frames } } };
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...parts) {
    putImageData.apply(this, parts);
    window.firstShown ??= performance.now();
  };
}

// Runs in the page, with its own game paused: the milliseconds that each frame takes to play and to show.
function playFrames(stretches) {
  const player = window.spare;
  const showScreen = window.openScreen(player);
  const times = [];
  for (const [frames, buttons] of stretches) {
    player.set_pad(0, 0, buttons, 0, 0, 0);
    player.report_pads();
    for (let frame = 0; frame < frames; ++frame) {
      const start = performance.now();
      player.play_frames(1);
      showScreen();
      times.push(performance.now() - start);
    }
  }
  if (document.getElementById("status").textContent.includes("error")) {
    throw new Error("the benchmark is void: the cart has stopped");
  }
  return times;
}

async function repeat(measure) {
  const results = [];
  while (results.length < tries) {
    results.push(await measure());
  }
  return results;
}

function timeExport(cart) {
  fs.rmSync(file("page.html"), { force: true }); // no game's page replaces another's
  const start = performance.now();
  mote("export", "web", cart, "-o", "page.html");
  return performance.now() - start;
}

function open(browser, body) {
  const whenShown = (page) => until(() => page.evaluate(() => window.firstShown)).then(() => body(page));
  return visit(browser, "page.html", whenShown, { prepare: watchFrames });
}

// A frame's mean in processor time, and the slowest frame by the clock.
async function timeAFrame(page, stretches) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const seconds = async () =>
    (await devTools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  const runs = await repeat(async () => {
    await page.evaluate(loadSparePlayer);
    const before = await seconds();
    const times = await page.evaluate(playFrames, stretches);
    return { times, mean: (1000 * ((await seconds()) - before)) / times.length };
  });
  const slowest = Math.max(...runs[0].times.map((_, frame) => Math.min(...runs.map(({ times }) => times[frame]))));
  return [Math.min(...runs.map(({ mean }) => mean)).toFixed(2), slowest.toFixed(1)];
}

// With sound, which a key starts.
async function framesInASecond(page) {
  await page.keyboard.press("KeyQ");
  await sleep(2500);
  const times = await page.evaluate(() => window.played.filter((time) => time > window.played.at(-1) - 2000));
  return Math.round((1000 * (times.length - 1)) / (times.at(-1) - times[0]));
}

async function measure(browser, cart, stretches) {
  const exporting = Math.min(...(await repeat(() => timeExport(cart))));
  const loading = Math.min(...(await repeat(() => open(browser, (page) => page.evaluate(() => window.firstShown)))));
  return open(browser, async (page) => {
    const rate = await framesInASecond(page);
    await page.keyboard.press("Escape");
    const kilobytes = fs.statSync(file("page.html")).size / 1000;
    return [...[exporting, kilobytes, loading].map(Math.round), ...(await timeAFrame(page, stretches)), rate];
  });
}

async function main() {
  mote("new", "tiny");
  mote(..."--headless --autoplay --seed 1 --frames 7200 --record bot".split(" "));
  for (const [cart, work] of Object.entries({ computing, drawing })) {
    mote("new", cart);
    fs.writeFileSync(file(`${cart}/main.mote`), wholeBudget(work));
  }
  const browser = await launch();
  const columns = ["Export, ms", "Page, KB", "First frame, ms", "A frame, ms", "The slowest", "Frames a second"];
  console.log(`| In Chromium ${browser.version().split(".")[0]} | ${columns.join(" | ")} |`);
  console.log(`|---|${"---|".repeat(columns.length)}`);
  for (const [name, cart, stretches] of [
    ["Tiny cart", "tiny", [[1200, 0]]],
    ["Corefall, two minutes of the bot's play", "corefall", padStretches("bot")],
    ["The whole budget in instructions", "computing", [[60, 0]]],
    ["The whole budget in drawing", "drawing", [[60, 0]]],
  ]) {
    console.log(`| ${[name, ...(await measure(browser, cart, stretches))].join(" | ")} |`);
  }
  await browser.close();
}

main();
