// `mote dap`, through a real client. MOTE_PROGRAM names the program.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");

const { Client, installed, root } = require("./debug_client.js");
const { files, replayed } = require("./sample_game.js");

test("a client stops in a guardian's script, reads its variables, and steps back to an earlier frame's", async (t) => {
  const corefall = path.join(root, "cart/corefall");
  const brain = path.join(corefall, "bosses/brain.mote");
  const client = await Client.open(t);
  await client.begin({ cart: corefall, headless: true, autoplay: true });
  const breakpoint = await client.breakAt(brain, "warn(square_on(specimen.at, 44)", { condition: "left == 25" });
  assert.deepEqual((await client.go("configurationDone")).hitBreakpointIds, [breakpoint.id]);
  await client.breakAt(brain);
  assert.equal(client.frames[0].name, "brain.concentrate");
  const frame = Number(await client.value("frame()"));
  assert.equal((await client.threadNames())[0], `frame ${frame}, in task brain.glare`);

  // The wind-up counts down by one in each frame.
  await client.go("next");
  assert.equal(client.line, "wait()");
  const locals = await client.children(await client.scope("Locals"));
  assert.deepEqual([locals.left.value, await client.value("specimen.glowing")], ["25", "true"]);

  do {
    await client.go("stepBack");
  } while (client.line !== "wait()");
  assert.equal(await client.value("frame()"), `${frame - 1}`);
  assert.equal(await client.value("left"), "26");
});

test("a replay's prints, events and commits come once, however often it is run again", async (t) => {
  const client = await Client.open(t, files);
  await client.begin({ ...replayed, events: true, saveDir: "saves" });
  await client.breakAt("game/main.mote", "commit()", { hitCondition: "2" });
  await client.go("configurationDone");
  const { variablesReference } = await client.scope("Globals");
  const { dataId } = await client.ask("dataBreakpointInfo", { variablesReference, name: "score" });
  const [watch] = (await client.ask("setDataBreakpoints", { breakpoints: [{ dataId }] })).breakpoints;
  await client.go("reverseContinue");
  const stop = await client.go("reverseContinue");
  assert.deepEqual([stop.reason, stop.hitBreakpointIds], ["data breakpoint", [watch.id]]);
  assert.equal(stop.description, "frame 2: `main.score` changed from 0 to 1");
  assert.equal(client.line, "score += 1");
  assert.equal((await client.go("reverseContinue")).reason, "entry");

  await client.ask("setDataBreakpoints", { breakpoints: [] });
  await client.breakAt("game/main.mote");
  assert.equal(await client.finish("continue"), 0);
  assert.equal(client.output.stdout, "score 1\n2 scored\nscore 2\n5 scored\n");
  const later = ["game", "--headless", "--replay", "presses.txt", "--save-dir", "saves"];
  assert.equal(execFileSync(process.env.MOTE_PROGRAM, later, { cwd: client.folder }).toString(), "score 3\nscore 4\n");
});

test("arrays come in pages, tasks as threads, and each variable with an expression that gives it", async (t) => {
  const client = await Client.open(t, files);
  await client.begin(replayed);
  await client.breakAt("game/main.mote", "commit()");
  await client.go("configurationDone");
  const all = await client.children(await client.scope("All files"));
  const { foes } = await client.children(all["main.mote"]);
  assert.deepEqual([foes.type, foes.indexedVariables], ["[Foe; 300]", 300]);
  assert.deepEqual(await client.children(foes, { filter: "named" }), {});
  const page = await client.children(foes, { filter: "indexed", start: 250, count: 2 });
  assert.deepEqual(Object.keys(page), ["[250]", "[251]"]);
  const { name } = await client.children(page["[250]"]);
  assert.match(name.value, /^"caf.+"$/);
  assert.equal(await client.value(name.evaluateName), name.value);
  const slice = await client.ask("evaluate", { expression: "foes[249..252]" });
  assert.equal((await client.children((await client.children(slice))["[1]"])).hp.value, "3");
  assert.equal((await client.children(all["(console)"])).screen.indexedVariables, 128 * 128);
  assert.equal((await client.ask("dataBreakpointInfo", { name: "score + 1" })).dataId, null);

  const { threads } = await client.ask("threads");
  assert.deepEqual(await client.threadNames(), ["frame 2", "task patrol, waiting 49"]);
  const [waiting] = (await client.ask("stackTrace", { threadId: threads[1].id })).stackFrames;
  assert.equal(await client.value("pace * 2", waiting), "100");
  await client.breakAt("game/main.mote");
  const [continued] = await Promise.all([client.waitForEvent("continued"), client.go("stepIn", threads[1].id)]);
  assert.equal(continued.body.allThreadsContinued, true);
});

test("a hover over a function's name is left to the editor's help", async (t) => {
  const client = await Client.open(t, { "a.mote": "var chosen = draw\nfn draw() {\n  clear()\n}\n" });
  await client.begin({ cart: "a.mote", headless: true, stopOnEntry: true });
  await client.go("configurationDone");
  assert.equal((await client.ask("evaluate", { expression: "chosen", context: "hover" })).result, "draw");
  await assert.rejects(client.send("evaluate", { expression: "draw", context: "hover" }), /is a function/);
});

test("a breakpoint in a copy of a library's file stops there, unless the copy differs", async (t) => {
  const easing = fs.readFileSync(path.join(root, "cart/lib/easing.mote"), "utf8");
  const client = await Client.open(t, { ...files, "same/easing.mote": easing, "other/easing.mote": `\n${easing}` });
  await client.begin(replayed);
  assert.equal((await client.breakAt("other/easing.mote", "fn ease_in(")).verified, false);
  await client.breakAt("same/easing.mote", "fn ease_in(");
  await client.go("configurationDone");
  assert.equal(client.frames[0].name, "lib:easing.ease_in");
  assert.equal(client.frames[0].source.path, path.join(client.folder, "same/easing.mote"));
});

test("a file that is saved during a run is shown as it was, and takes no breakpoints", async (t) => {
  const client = await Client.open(t, files);
  await client.begin({ ...replayed, stopOnEntry: true });
  await client.go("configurationDone");
  fs.writeFileSync(path.join(client.folder, "game/main.mote"), `\n\n${files["game/main.mote"]}`);
  await client.go("next");
  const { source, line } = client.frames[0];
  const { content } = await client.ask("source", { sourceReference: source.sourceReference });
  assert.equal(content.split("\n")[line - 1].trim(), "start patrol(50)");
  assert.match(client.output.important, /^main.mote has changed[^\n]*\n$/);
  assert.match((await client.breakAt("game/main.mote", "commit()")).message, /has changed since the launch/);
});

test("a fault stops with its cause, and then ends the run with status 1", async (t) => {
  const client = await Client.open(t, { "bad.mote": 'fn update() {\n  print("{6 / (1 - frame())}")\n}\n' });
  await client.begin({ program: "bad.mote", headless: true });
  assert.equal((await client.go("configurationDone")).reason, "exception");
  assert.equal((await client.ask("exceptionInfo", { threadId: 1 })).description, "division by zero");
  assert.equal(client.output.stdout, "6\n");
  assert.match(client.output.stderr, /^bad.mote:2:13: error: division by zero\n/);
  assert.equal(await client.finish("continue"), 1);
});

test("the window shows a stop's picture, takes keys, rewinds, and ends the run when it is closed", async (t) => {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp"]);
  const env = { DISPLAY: `:${parseInt(await once(server.stdout, "data"))}`, PATH: process.env.PATH };
  const silent = { "alsa.conf": "pcm.!default { type hw; card 99 }" };
  const client = await Client.open(t, { ...files, ...silent }, { ...env, ALSA_CONFIG_PATH: "alsa.conf" });
  t.after(() => server.kill());
  const run = (program, ...words) => execFileSync(program, words, { env });
  const middle = () => run("import", "-window", "root", "-crop", "1x1+320+240", "-depth", "8", "gray:-")[0];
  const shows = async (isLight) => {
    for (let tries = 0; middle() > 128 !== isLight; tries++) {
      assert.ok(tries < 300, `the picture never became ${isLight ? "light" : "dark"}`);
      await sleep(100);
    }
  };

  await client.begin({ cart: "game" });
  await client.breakAt("game/main.mote", "if pressed", { condition: "frame() == 4" });
  await client.go("configurationDone");
  await shows(true);
  await client.go("stepBack");
  await shows(false);

  await client.breakAt("game/main.mote", "commit()");
  const window = run("xdotool", "search", "--name", "game").toString().split("\n")[0];
  run("xdotool", "windowfocus", "--sync", window, "keydown", "z");
  await client.go("continue");
  assert.equal(client.line, "commit()");

  // A rewind is a jump in the debugger's past, after which the cart counts frames that it has counted before.
  await client.breakAt("game/main.mote", "if pressed", { condition: "frame() == 4" });
  const rewound = client.go("continue");
  for (let seconds = 0.3; !(await Promise.race([rewound, sleep(200)])); seconds *= 2) {
    run("xdotool", "keyup", "z", "keydown", "r", "sleep", `${seconds}`, "keyup", "r");
  }
  assert.notEqual((await client.threadNames())[0], "frame 4");
  await client.go("reverseContinue");
  assert.equal((await client.threadNames())[0], "frame 4");

  const ended = client.waitForEvent("terminated");
  run("xdotool", "key", "Escape", "key", "Up", "key", "Return");
  await ended;
  assert.ok(fs.existsSync(path.join(client.folder, ".local/share/mote/saves/game.save")));
});

test("F5 without a launch.json debugs the cart that the open file belongs to", async (t) => {
  const client = await Client.open(t, { ...files, "game/foes/bat.mote": "", "lone.mote": "" });
  const at = (name) => path.join(client.folder, name);
  const { completeLaunch, isCartSource } = installed("./launch.js");
  assert.ok(isCartSource(at("mote/sources/bat.mote")) && !isCartSource(at("mote/sources/0123456789abcdef/boxes.mote")));
  assert.equal(completeLaunch({}, at("lone.mote"), client.folder).cart, at("lone.mote"));
  assert.equal(completeLaunch({}, undefined, at("game")).cart, at("game"));
  assert.equal(completeLaunch({}, undefined, undefined), undefined);
  assert.equal(completeLaunch({ cart: "orbit" }, at("lone.mote"), client.folder).cart, "orbit");

  const launch = completeLaunch({}, at("game/foes/bat.mote"), client.folder);
  assert.equal(launch.type, installed("./package.json").contributes.debuggers[0].type);
  await client.begin({ ...launch, headless: true, stopOnEntry: true });
  await client.go("configurationDone");
  assert.equal(client.frames[0].source.path, at("game/main.mote"));
});
