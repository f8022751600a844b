// What an exported page keeps in the browser: saves and states.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");

const { goToRow, notices, open, playProbe, probe } = require("./probe_rig.js");
const { file, mote, press, runs, shows, until } = require("./rig.js");

const saveKey = "mote/saves/probe";
const stored = (page, key = saveKey) => page.evaluate((name) => localStorage[name], key);

// The desktop's save file after so many presses of A.
function desktopSave(presses) {
  fs.writeFileSync(file("presses"), "1 a\n1 -\n".repeat(presses));
  fs.rmSync(file("saves"), { recursive: true, force: true });
  mote(probe, "--headless", "--replay", "presses", "--save-dir", "saves");
  return file("saves/probe.save");
}

test("another map has a save of its own", () => {
  mote("export", "web", "corefall", "--map", "outpost", "-o", "outpost.html");
  assert.match(fs.readFileSync(file("outpost.html"), "utf8"), /data-save-name="corefall\+outpost"/);
});

test("a save is there after a reload, and is the desktop's save file", () =>
  playProbe(async (page) => {
    await press(page, "KeyZ");
    await shows(page, "score", 1);
    await page.reload();
    await shows(page, "score", 1);
    assert.equal(await stored(page), fs.readFileSync(desktopSave(1), "base64"));
  }));

test("a damaged save is set aside, and the one before it is used", () =>
  playProbe(async (page) => {
    await press(page, "KeyZ", "KeyZ");
    await shows(page, "score", 2);
    await page.evaluate((key) => (localStorage[key] = "TU9URQ=="), saveKey);
    await page.reload();
    await notices(page, /the save is damaged/);
    assert.equal(await stored(page, `${saveKey}.damaged`), "TU9URQ==");
    await until(() => page.said.some((line) => line.includes("the one before it is used")));
    await press(page, "KeyZ");
    await until(() => page.said.filter((line) => line === "scored 2").length === 2);
  }));

test("a save is exported as the desktop's file, and the desktop's is imported", () =>
  playProbe(async (page) => {
    // Playwright catches choosers only some time after it gets a listener, and a press could overtake that.
    page.on("filechooser", () => {});
    await press(page, "KeyZ");
    await goToRow(page, "saves");
    await press(page, "Enter", "ArrowRight");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Enter")]);
    assert.equal(download.suggestedFilename(), "probe.save");
    assert.deepEqual(fs.readFileSync(await download.path()), fs.readFileSync(desktopSave(1)));
    await press(page, "ArrowRight");
    for (const [chosen, news] of [
      [path.join(probe, "main.mote"), /not a save/],
      [desktopSave(5), /imported the save/],
    ]) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Enter")]);
      await chooser.setFiles(chosen);
      await notices(page, news);
    }
    await page.reload();
    await shows(page, "score", 5);
  }));

test("a state outlasts a reload, and the menu brings back the save that its next commit replaced", () =>
  playProbe(async (page) => {
    await press(page, "KeyZ", "F6", "KeyZ", "KeyZ");
    await notices(page, /saved state 1/);
    await page.reload();
    await shows(page, "score", 3);
    await goToRow(page, "states");
    await press(page, "Enter");
    await page.locator("#thumbnails canvas").waitFor();
    await press(page, "Escape", "Escape", "F9", "KeyZ");
    await shows(page, "score", 2);
    await goToRow(page, "saves");
    await press(page, "Enter", "Enter");
    await shows(page, "score", 3);
  }));

test("a second tab that only changes an option keeps the first tab's game", () => {
  mote("new", "tabs");
  fs.writeFileSync(
    file("tabs/main.mote"),
    `save var level = 0
     save var option = 0
     fn init() { print("{level} {option}") }
     fn update() {
         if pressed(.a) { level += 1; commit(); print("committed") }
         if pressed(.b) { option += 1; commit() }
     }`,
  );
  mote("export", "web", "tabs", "-o", "tabs.html");
  return open("tabs.html", async (first) => {
    const second = await first.context().newPage();
    await Promise.all([second.waitForEvent("console"), second.goto(first.url())]);
    const saveIn = (page) => page.evaluate(() => Object.values(localStorage).sort().join());
    await first.bringToFront();
    await press(first, "KeyZ", "KeyZ");
    await until(() => first.said.filter((line) => line === "committed").length === 2);
    const played = await saveIn(first);
    await until(async () => (await saveIn(second)) === played);
    await second.bringToFront();
    await press(second, "KeyX");
    await until(async () => (await saveIn(first)) !== played);
    await Promise.all([first.waitForEvent("console"), first.reload()]);
    assert.equal(first.said.at(-1), "2 1");
  });
});

test("it plays in a frame that blocks storage, and says so", () => {
  fs.writeFileSync(file("host.html"), '<iframe sandbox="allow-scripts" src="probe.html" height="400"></iframe>');
  return open("host.html", async (page) => {
    const frame = page.frames()[1];
    await frame.click("canvas");
    await runs(frame);
    await press(page, "KeyZ");
    await shows(frame, "score", 1);
    await notices(frame, /could not save: this browser blocks the page's storage/);
    await press(page, "F6");
    await notices(frame, /will not store the state/);
  });
});

test("WebKit's storage for a frame from another site gets a notice, and its storage for a page does not", async () => {
  for (const ancestorOrigins of [["https://games.example"], []]) {
    const prepare = `Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
      DOMStringList.prototype[Symbol.iterator] = () => ${JSON.stringify(ancestorOrigins)}.values();`;
    await playProbe(
      async (page) => {
        await press(page, "KeyZ", "KeyZ");
        await shows(page, "score", 2);
        assert.equal(page.said.filter((line) => line.includes("forgets the save")).length, ancestorOrigins.length);
      },
      { prepare },
    );
  }
});
