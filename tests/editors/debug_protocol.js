// `mote dap` against the rules of the Debug Adapter Protocol. MOTE_PROGRAM names the program.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");

const { Client, root } = require("./debug_client.js");
const { files, game, replayed } = require("./sample_game.js");

// What the adapter sends for these contents, and the end of its input.
function replies(...contents) {
  const input = contents.map((content) => `Content-Length: ${Buffer.byteLength(content)}\r\n\r\n${content}`).join("");
  const output = execFileSync(process.env.MOTE_PROGRAM, ["dap"], { input, encoding: "utf8" });
  return output.split(/Content-Length: \d+\r\n\r\n/).slice(1).map((content) => JSON.parse(content));
}

const request = (seq, command) => JSON.stringify({ seq, type: "request", command });

test("`initialize` comes first and once, and only requests get responses", () => {
  const response = JSON.stringify({ seq: 3, type: "response", command: "threads", request_seq: 1, success: true });
  const all = replies(request(1, "launch"), request(2, "initialize"), response, request(4, "initialize"));
  assert.deepEqual(
    all.map(({ seq, request_seq, success }) => [seq, request_seq, success]),
    [[1, 1, false], [2, 2, true], [3, 4, false]],
  );
  assert.match(all[0].body.error.format, /comes first/);
});

test("a message that is no request, or is past the limits, is refused and the adapter goes on", () => {
  const withArguments = (text) => `{"seq":1,"type":"request","command":"initialize","arguments":{"a":${text}}}`;
  const deep = withArguments("[".repeat(200_000) + "]".repeat(200_000));
  const long = withArguments(`[${"0,".repeat(50_000)}0]`);
  const all = replies("", "{", "[]", '{"seq":[],"command":7}', deep, long, request(9, "initialize"));
  assert.deepEqual(all.map(({ success }) => success), [false, false, false, false, false, false, true]);
});

test("`terminate` ends the session even before a launch", () => {
  assert.equal(replies(request(1, "initialize"), request(2, "terminate")).at(-1).event, "terminated");
});

test("places follow the client's counting and UTF-16, and the library's source comes from the adapter", async (t) => {
  const client = await Client.open(t, { ...files, "game/main.mote": `\ufeff${game.replaceAll("\n", "\r\n")}` });
  await client.begin(replayed, { linesStartAt1: false, columnsStartAt1: false });
  const line = game.split("\n").findIndex((text) => text.includes("var eased"));
  const column = game.split("\n")[line].indexOf("var eased");
  const source = { path: path.join(client.folder, "game/../game/main.mote") };
  const [set] = (await client.ask("setBreakpoints", { source, breakpoints: [{ line, column }] })).breakpoints;
  assert.deepEqual([set.verified, set.line, set.column], [true, line, column]);
  await client.go("configurationDone");
  await client.go("stepIn");
  assert.deepEqual(client.frames.map((frame) => frame.name), ["lib:easing.ease_in", "update"]);
  const { content } = await client.ask("source", { sourceReference: client.frames[0].source.sourceReference });
  assert.equal(content, fs.readFileSync(path.join(root, "cart/lib/easing.mote"), "utf8"));
  assert.equal((await client.breakAt("presses.txt", "1 a")).message, "this file is no part of the cart");
});

test("a client that names files by URIs and shows no types gets what it can use", async (t) => {
  const client = await Client.open(t, { "é #%20/main.mote": game });
  await client.begin({ cart: "é #%20", headless: true }, { pathFormat: "uri", supportsVariableType: false });
  const source = { path: pathToFileURL(path.join(client.folder, "é #%20/main.mote")).href };
  const line = game.split("\n").indexOf("fn draw() {") + 2;
  await client.ask("setBreakpoints", { source, breakpoints: [{ line }] });
  await client.go("configurationDone");
  assert.deepEqual([client.frames[0].source.path, client.frames[0].line], [source.path, line]);
  assert.deepEqual(await client.ask("evaluate", { expression: "score" }), { result: "0", variablesReference: 0 });
});

test("the numbers of one stop's calls and variables mean nothing at the next", async (t) => {
  const client = await Client.open(t, files);
  await client.begin({ ...replayed, stopOnEntry: true });
  await client.go("configurationDone");
  const [frame, globals] = [client.frames[0], await client.scope("Globals")];
  await client.go("next");
  await client.scope("Globals");
  await assert.rejects(client.children(globals), /another stop/);
  await assert.rejects(client.value("score", frame), /another stop/);
});

test("a launch that cannot be is refused with its cause, and another may follow", async (t) => {
  const client = await Client.open(t, { ...files, "typo.mote": "fn update() {\n  clera()\n  x = 1\n}\n" });
  await client.initializeRequest();
  await assert.rejects(client.send("stackTrace", { threadId: 1 }), /no cart has been launched/);
  await assert.rejects(client.launchRequest({ cart: "typo.mote" }), /typo.mote:2:3: error: unknown name `clera`$/);
  assert.equal((await client.refusal("launch", { cart: "typo.mote" })).body.error.showUser, false);
  assert.equal((await client.refusal("launch", { cart: "none.mote" })).body.error.showUser, undefined);
  assert.match(client.output.stderr, /did you mean `clear`\?[^]*typo.mote:3:3/);
  await assert.rejects(client.launchRequest({ cart: "game", frames: -1 }), /takes a whole number from 0 up/);
  await assert.rejects(client.launchRequest({ cart: "game", replay: "none.txt" }), /none.txt/);
  await assert.rejects(client.launchRequest({ cart: 7 }), /malformed/);
  await assert.rejects(client.launchRequest({ cart: "game", cwd: "nowhere" }), /nowhere: .* cannot be entered/);
  execFileSync(process.env.MOTE_PROGRAM, ["build", "game", "-o", "game.png"], { cwd: client.folder });
  await assert.rejects(client.launchRequest({ cart: "game.png" }), /holds no source/);

  await client.launchRequest({ cart: "game", cwd: null, replay: null });
  assert.equal(await client.finish("configurationDone"), 1);
  assert.match(client.output.stderr, /display/);
});

test("a run without an end can be asked, paused and ended, and a request out of place changes nothing", async (t) => {
  const client = await Client.open(t, files);
  await client.begin({ cart: "game", headless: true, stopOnEntry: true });
  assert.equal((await client.go("configurationDone")).reason, "entry");
  await assert.rejects(client.send("variables", { variablesReference: 99 }), /another stop/);
  await assert.rejects(client.send("next", { threadId: 99 }), /no thread 99/);
  await assert.rejects(client.send("next"), /malformed/);
  await assert.rejects(client.send("goto", {}), /no request `goto`/);
  await client.send("continue", { threadId: 1 });
  await assert.rejects(client.send("stepBack", { threadId: 1 }), /notStopped/);
  while ((await client.ask("evaluate", { expression: "frame() > 10" })).result !== "true") {
    await sleep(10);
  }
  assert.equal((await client.go("pause")).reason, "pause");
  assert.equal(client.line, "if pressed(.a) {");
  assert.equal(await client.finish("terminate"), 0);
  await assert.rejects(client.send("next", { threadId: 1 }), /the run has ended/);
  await client.disconnectRequest();
  assert.equal(await client.exited, 0);
});
