// `mote export web`, and its pages as a player meets them.
/* global loadPlayer */
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");

const { attempt, facts, file, launch, mote, padStretches, runs, shows, until, visit } = require("./rig.js");

const probe = path.join(__dirname, "probe");
const phone = { viewport: { width: 390, height: 720 }, deviceScaleFactor: 2.625, hasTouch: true, isMobile: true };
const saveKey = "mote/saves/probe";
let browser;

before(async () => {
  mote("export", "web", "corefall", "-o", "corefall.html");
  mote("export", "web", probe, "-o", "probe.html");
  browser = await launch();
});
after(() => browser.close());

function playProbe(body, options) {
  return visit(browser, "probe.html", (page) => runs(page).then(() => body(page)), options);
}

async function refreshes(page, count) {
  for (let done = 0; done < count; ++done) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

test("Corefall's page is under 600 KB", () => {
  assert.ok(fs.statSync(file("corefall.html")).size < 600_000);
});

test("an export replaces an unedited export, and nothing else", () => {
  mote("export", "web", probe, "-o", "again.html");
  mote("export", "web", probe, "-o", "again.html");
  for (const text of [fs.readFileSync(file("again.html"), "utf8").replace("Resume", "Go on"), "<p>Mine"]) {
    fs.writeFileSync(file("again.html"), text);
    const { status, stderr } = attempt("export", "web", probe, "-o", "again.html");
    assert.equal(status, 1);
    assert.match(stderr, /will not be replaced/);
    assert.equal(fs.readFileSync(file("again.html"), "utf8"), text);
  }
});

test("an export does not replace the page of another game", () => {
  mote("export", "web", "orbit", "-o", "taken.html");
  const { status, stderr } = attempt("export", "web", "starter", "-o", "taken.html");
  assert.equal(status, 1);
  assert.match(stderr, /holds another game/);
});

test("another map has a save of its own", () => {
  mote("export", "web", "corefall", "--map", "outpost", "-o", "outpost.html");
  assert.match(fs.readFileSync(file("outpost.html"), "utf8"), /data-save-name="corefall\+outpost"/);
});

test("the replay that wins Corefall ends in the same state as on the desktop", async () => {
  const played = mote(..."--headless --autoplay --seed 1 --until win --frames 200000 --hash --record win".split(" "));
  await visit(browser, "corefall.html", async (page) => {
    const hash = await page.evaluate(async (replay) => {
      const player = await loadPlayer();
      player.restart(1);
      for (const [frames, buttons] of replay) {
        player.set_pad(0, buttons, 0, 0, 0);
        for (let frame = 0; frame < frames; ++frame) {
          player.tick();
        }
      }
      return BigInt.asUintN(64, player.machine_hash()).toString(16).padStart(16, "0");
    }, padStretches("win"));
    assert.equal(hash, played.trim());
  });
});

test("any display gets 60 frames a second, and one near 60 Hz gets one at each refresh", () =>
  playProbe(async (page) => {
    for (const hertz of [30, 50, 59.94, 60, 75, 120, 144]) {
      const due = await page.evaluate(async (rate) => {
        const player = await loadPlayer();
        const time = (refresh) => 5000 + (refresh * 1000) / rate + (refresh % 3) * 0.2;
        return Array.from({ length: Math.round(rate * 60) }, (_, refresh) => player.take_due_frames(time(refresh)));
      }, hertz);
      assert.ok(Math.abs(due.reduce((sum, frames) => sum + frames) - 3600) <= 4, `at ${hertz} Hz`);
      assert.equal(due.every((frames) => frames === 1), Math.round(hertz) === 60, `at ${hertz} Hz`);
    }
  }));

test("the title stays text", () =>
  playProbe(async (page) => {
    const title = '</title><script>alert(1)</script> "{{cart}}" &amp;';
    assert.equal(await page.title(), title);
    assert.equal(await page.textContent("#menu h1"), title);
  }));

test("keys press buttons and type, and the pointer is in screen pixels", () =>
  playProbe(async (page) => {
    await page.keyboard.down("ArrowRight");
    await page.keyboard.down("KeyW");
    await shows(page, "buttons", 3);
    await page.keyboard.up("ArrowRight");
    await shows(page, "buttons", 2);
    await page.keyboard.type("Hr");
    await page.keyboard.press("Backspace");
    await shows(page, "text", Buffer.from("Hr\b").readUIntBE(0, 3));
    // The screen is 384 pixels wide, with its corner at 128, 48.
    await page.mouse.click(128 + 10 * 3, 48 + 20 * 3 + 2);
    await shows(page, "clicked", 10_020);
  }));

test("a key goes by its place, whatever its letter", () =>
  playProbe(async (page) => {
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyZ", key: "y" });
    await shows(page, "score", 1);
  }));

test("a pad plays, and lets go when it is unplugged", () =>
  playProbe(async (page) => {
    await page.evaluate(() => {
      navigator.getGamepads = () => [null, { buttons: [{ pressed: false }, { pressed: true }], axes: [0.9, 0.1] }];
    });
    await shows(page, "buttons", 5);
    await page.evaluate(() => void (navigator.getGamepads = () => []));
    await shows(page, "buttons", 0);
  }));

test("on a phone the pixels are whole, and two thumbs work the pad", () =>
  playProbe(async (page) => {
    const { width } = await page.locator("canvas").boundingBox();
    assert.equal(Math.round(width * phone.deviceScaleFactor) % 128, 0);
    await page.getByText("A", { exact: true }).tap();
    await shows(page, "score", 1);
    const stick = await page.locator("#stick").boundingBox();
    const b = await page.getByText("B", { exact: true }).boundingBox();
    const touchPoints = [
      { id: 0, x: stick.x + stick.width * 0.75, y: stick.y + stick.height * 0.25 },
      { id: 1, x: b.x + b.width / 2, y: b.y + b.height / 2 },
    ];
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await shows(page, "buttons", 7);
    await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shows(page, "buttons", 0);
    await page.locator("#typing input").tap();
    await page.keyboard.type("z");
    await shows(page, "text", "z".charCodeAt(0));
    assert.equal((await facts(page)).score, 1);
  }, phone));

// Puts an analyser in front of the speakers.
function listen() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (speakers) {
    window.analyser ??= new AnalyserNode(this.context, { fftSize: 8192 });
    connect.call(this, window.analyser);
    return connect.call(this, speakers);
  };
}

function loudestHertz() {
  const levels = new Float32Array(4096).fill(-Infinity);
  window.analyser?.getFloatFrequencyData(levels);
  const peak = Math.max(...levels);
  return peak > -50 ? (levels.indexOf(peak) * window.analyser.context.sampleRate) / 8192 : 0;
}

test("a key press starts the sound, and a beep has its pitch", () =>
  playProbe(
    (page) =>
      until(async () => {
        await page.keyboard.press("KeyZ");
        return Math.abs((await page.evaluate(loudestHertz)) - 440) < 8;
      }),
    { prepare: listen },
  ));

test("a save is there after a reload, and is the desktop's save file", () =>
  playProbe(async (page) => {
    await page.keyboard.press("KeyZ");
    await shows(page, "score", 1);
    await page.reload();
    await shows(page, "score", 1);
    fs.writeFileSync(file("press"), "1 a\n");
    mote(probe, "--headless", "--replay", "press", "--save-dir", "saves");
    const stored = await page.evaluate((key) => localStorage[key], saveKey);
    assert.equal(stored, fs.readFileSync(file("saves/probe.save"), "base64"));
  }));

test("a damaged save is set aside", () =>
  playProbe(async (page) => {
    await page.evaluate((key) => (localStorage[key] = "TU9URQ=="), saveKey);
    await page.reload();
    await page.getByText("The save is damaged").waitFor();
    assert.equal(await page.evaluate((key) => localStorage[`${key}.damaged`], saveKey), "TU9URQ==");
  }));

test("it plays in a frame that blocks storage, says so, and pauses when that loses the keyboard", () => {
  fs.writeFileSync(file("host.html"), '<input><iframe sandbox="allow-scripts" src="probe.html" height="400"></iframe>');
  return visit(browser, "host.html", async (page) => {
    const frame = page.frames()[1];
    await runs(frame);
    await frame.click("canvas");
    await page.keyboard.press("KeyZ");
    await shows(frame, "score", 1);
    await frame.getByText("will not store the save").waitFor();
    await page.keyboard.down("ArrowRight");
    await shows(frame, "buttons", 1);
    await page.click("input");
    await frame.locator("body.paused").waitFor();
    await frame.click("canvas");
    await shows(frame, "buttons", 0);
  });
});

test("the menu and a hidden page pause the game", () =>
  playProbe(async (page) => {
    const setHidden = (hidden) =>
      page.evaluate((value) => void Object.defineProperty(document, "hidden", { value, configurable: true }), hidden);
    for (const setPaused of [() => page.keyboard.press("Escape"), setHidden]) {
      await setPaused(true);
      const { frame } = await facts(page);
      await refreshes(page, 5);
      assert.equal((await facts(page)).frame, frame);
      await setPaused(false);
      await until(async () => (await facts(page)).frame > frame);
    }
  }));

test("the menu goes to full screen", () =>
  playProbe(async (page) => {
    await page.getByLabel("Menu").click();
    await page.getByText("Full screen").click();
    await until(() => page.evaluate(() => document.fullscreenElement !== null));
  }));

test("a fault is shown, rewinding goes back past it, and a restart has the save", () =>
  playProbe(async (page) => {
    await until(async () => (await facts(page)).frame > 2);
    await page.keyboard.press("KeyZ");
    await shows(page, "score", 1);
    await page.keyboard.press("KeyV");
    await page.getByText(/division by zero\s+in update/).waitFor();
    await page.keyboard.down("F2");
    await shows(page, "score", 0);
    await page.keyboard.up("F2");
    assert.ok(await page.isHidden("#stopped"));
    await page.keyboard.press("KeyV");
    await page.locator("#stopped").waitFor();
    await page.keyboard.press("Enter");
    await shows(page, "score", 1);
  }));

test("a fault names the line of each call, and its message stays text", () =>
  playProbe(async (page) => {
    const lines = fs.readFileSync(path.join(probe, "main.mote"), "utf8").split("\n");
    const at = (words) => `at main.mote:${lines.findIndex((line) => line.includes(words)) + 1}`;
    await page.keyboard.press("KeyC");
    await page.locator("#stopped").waitFor();
    const calls = [`give_up ${at("fail(")}`, `update ${at("last_resort()")}`];
    assert.equal(await page.textContent("#report"), ["<img src=x> &amp;", ...calls].join("\n  in "));
  }));
