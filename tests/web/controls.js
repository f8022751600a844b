// Keys, pads and thumbs in an exported page.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");

const { goToRow, isPaused, open, phone, playProbe, region, types } = require("./probe_rig.js");
const { facts, file, press, refreshes, runs, shows, until } = require("./rig.js");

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

const prompt = (page) => region(page, 30, 34, 40, 16);

test("a prompt names the key of the player's layout or binding, or the button of their pad", async () => {
  const promptAfter = (body, options) =>
    playProbe(async (page) => {
      await body(page);
      await refreshes(page, 4);
      return prompt(page);
    }, options);
  const bindTo = (key) => async (page) => {
    await goToRow(page, "controls");
    await press(page, "Enter", ...Array(5).fill("ArrowDown"), "Enter", key, "Escape", "Escape");
  };
  const [w, a] = [await promptAfter(bindTo("KeyW")), await promptAfter(bindTo("KeyA"))];
  assert.equal(new Set([w, a, await promptAfter(() => {})]).size, 3);

  const french = () => void (navigator.keyboard.getLayoutMap = async () => new Map([["KeyZ", "w"]]));
  assert.equal(await promptAfter(() => {}, { prepare: french }), w);
  const pressFrenchZ = async (page) =>
    (await page.context().newCDPSession(page)).send("Input.dispatchKeyEvent", { type: "keyDown", code: "KeyW", key: "z" });
  assert.equal(await promptAfter(pressFrenchZ, { prepare: () => void delete Navigator.prototype.keyboard }), w);
  assert.equal(await promptAfter(() => {}, phone), a);
});

test("a new binding and the volume last through a reload", () =>
  playProbe(async (page) => {
    const volumeShown = async () => {
      await goToRow(page, "volume");
      const shown = await region(page, 20, 20, 90, 90);
      await press(page, "Escape");
      return shown;
    };
    const loud = await volumeShown();
    await goToRow(page, "volume");
    await press(page, "ArrowLeft", "ArrowLeft", "ArrowDown", "Enter", ...Array(5).fill("ArrowDown"));
    await press(page, "Enter", "KeyQ", "Escape", "Escape");
    const quiet = await volumeShown();
    assert.notEqual(quiet, loud);
    await page.reload();
    await runs(page);
    assert.equal(await volumeShown(), quiet);
    await press(page, "KeyZ", "KeyQ");
    await shows(page, "score", 1);
  }));

test("in a cart that reads text, right Shift makes a capital and does not press Select", () =>
  playProbe(async (page) => {
    await press(page, "ShiftRight+KeyH", "KeyO");
    await types(page, "Ho");
    assert.ok(!page.said.includes("selected"));
    await press(page, "Tab");
    await until(() => page.said.includes("selected"));
  }));

test("what the cart last printed can be copied, and pasted as typing", () =>
  playProbe(async (page) => {
    await press(page, "Tab");
    await until(() => page.said.includes("selected"));
    await press(page, "Control+KeyC", "Control+KeyV");
    await types(page, "selected");
    assert.ok(!(await isPaused(page)));
  }));

test("the browser does not act on the player's keys, `/` among them, but keeps its own", () =>
  playProbe(async (page) => {
    await page.evaluate(() => addEventListener("keydown", (event) => (window.isKept = !event.defaultPrevented)));
    for (const [key, isKept] of Object.entries({ Slash: false, Quote: false, Space: false, "Control+KeyL": true })) {
      await press(page, key);
      assert.equal(await page.evaluate(() => window.isKept), isKept, key);
    }
  }));

test("in a frame the menu's arrows do not scroll the host, and a sign shows when it loses the keyboard", () => {
  fs.writeFileSync(file("host.html"), '<input><iframe src="probe.html" height="400"></iframe><p style="height:3000px">');
  return open("host.html", async (page) => {
    const frame = page.frames()[1];
    await frame.click("canvas");
    await runs(frame);
    await press(page, "Escape", "ArrowDown", "ArrowDown", "PageDown", "ArrowDown", "Escape");
    await refreshes(page, 20);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await page.keyboard.down("ArrowRight");
    await shows(frame, "buttons", 1);
    const middle = () => region(frame, 0, 56, 128, 16);
    const plain = await middle();
    await page.click("input");
    assert.ok(await isPaused(frame));
    assert.ok(new Set((await middle()).split(",")).size > new Set(plain.split(",")).size + 2);
    await frame.click("canvas");
    await until(async () => !(await isPaused(frame)));
    await shows(frame, "buttons", 0);
  });
});

test("a pad plays, and lets go when it is unplugged", () =>
  playProbe(async (page) => {
    await page.evaluate(() => {
      navigator.getGamepads = () => [null, { buttons: [{ pressed: false }, { pressed: true }], axes: [0.9, 0.1] }];
    });
    await shows(page, "buttons", 5);
    await page.evaluate(() => void (navigator.getGamepads = () => []));
    await shows(page, "buttons", 0);
  }));

test("a right stick to the left rewinds, but not the resting trigger of a pad whose layout is unknown", () =>
  playProbe(async (page) => {
    const plugIn = (mapping) =>
      page.evaluate((pad) => void (navigator.getGamepads = () => [pad]), { mapping, buttons: [], axes: [0, 0, -1] });
    await plugIn("");
    await until(async () => (await facts(page)).frame > 40);
    await plugIn("standard");
    await shows(page, "frame", 0);
  }));

async function fingers(page) {
  const devTools = await page.context().newCDPSession(page);
  const send = async (type, touchPoints) => {
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await refreshes(page, 3);
  };
  // `across` and `down` are shares of the element's size.
  async function on(selector, id = 0, across = 0.5, down = 0.5) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return { id, x: x + width * across, y: y + height * down };
  }
  async function tap(finger, ...resting) {
    await send("touchStart", [...resting, finger]);
    await send("touchEnd", [finger]);
  }
  return { on, send, tap };
}

test("on a phone the pixels are whole, and two thumbs work the pad", () =>
  playProbe(async (page) => {
    const { width } = await page.locator("canvas").boundingBox();
    assert.equal(Math.round(width * phone.deviceScaleFactor) % 128, 0);
    const { on, send, tap } = await fingers(page);
    await tap(await on("[data-button='0']"));
    await shows(page, "score", 1);
    await send("touchStart", [await on("#stick", 0, 0.75, 0.25), await on("[data-button='1']", 1)]);
    await shows(page, "buttons", 7);
    await send("touchEnd", []);
    await shows(page, "buttons", 0);
  }, phone));

test("pause works while a thumb is on the cross, and a second tap on it resumes and changes no setting", () =>
  playProbe(async (page) => {
    const { on, send, tap } = await fingers(page);
    const thumb = await on("#stick", 0, 0.9);
    await send("touchStart", [thumb]);
    await shows(page, "buttons", 1);
    await tap(await on("#open-menu", 1), thumb);
    assert.ok(await isPaused(page));
    await tap(await on("#open-menu", 1), thumb);
    await until(async () => !(await isPaused(page)));
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
  }, phone));

test("the touch pad works the menu", () =>
  playProbe(async (page) => {
    const { on, tap } = await fingers(page);
    await until(async () => (await facts(page)).frame > 120);
    for (const finger of [on("#open-menu"), on("#stick", 0, 0.5, 0.9), on("[data-button='0']")]) {
      await tap(await finger);
    }
    assert.ok(!(await isPaused(page)));
    const { frame, score } = await facts(page);
    assert.ok(frame < 120, "it has restarted");
    assert.equal(score, 0);
  }, phone));

test("a phone's keyboard that composes types each letter once, and its corrections and Backspace too", () =>
  playProbe(async (page) => {
    const devTools = await page.context().newCDPSession(page);
    await page.locator("#typing input").tap();
    for (const text of ["t", "ta", "tak", "takr"]) {
      await devTools.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    }
    await devTools.send("Input.insertText", { text: "take" });
    await press(page, "Space", "KeyZ", "Backspace", "Backspace", "Enter");
    await types(page, "takr\be z\b\b\n");
    assert.equal((await facts(page)).score, 0);
  }, phone));
