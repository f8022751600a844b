// VS Code's own test client for debug adapters, talking to `mote dap` in a folder and a home of its own.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const os = require("node:os");
const path = require("node:path");

const root = path.join(__dirname, "../..");
const installed = createRequire(path.join(root, "assets/editors/vscode/package.json"));
const { DebugClient } = installed("@vscode/debugadapter-testsupport");

class Client extends DebugClient {
  // It is ended and cleared away with the test. `files` are written to its folder.
  static async open(test, files = {}, environment = {}) {
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "mote-")));
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), text);
    }
    const env = { HOME: folder, PATH: process.env.PATH, ...environment };
    const client = new Client(process.env.MOTE_PROGRAM, "dap", "mote", { cwd: folder, env });
    Object.assign(client, { folder, defaultTimeout: 120_000, output: { stdout: "", stderr: "", console: "", important: "" } });
    client.on("output", ({ body }) => (client.output[body.category] += body.output));
    await client.start();
    client.process = client._adapterProcess;
    client.exited = new Promise((resolve) => client.process.on("exit", resolve));
    test.after(async () => {
      client.process.stdin.end();
      assert.equal(await client.exited, 0);
      fs.rmSync(folder, { recursive: true });
    });
    return client;
  }

  async ask(command, args) {
    return (await this.send(command, args)).body;
  }

  // The whole response to a request that fails.
  refusal(command, args) {
    return new Promise((resolve) => this.doSend(command, args, resolve));
  }

  // Launches, and waits until the adapter is ready for breakpoints.
  async begin(launch, initialize = {}) {
    await this.initializeRequest({ adapterID: "mote", pathFormat: "path", supportsVariableType: true, ...initialize });
    await Promise.all([this.waitForEvent("initialized"), this.launchRequest(launch)]);
  }

  // On the first line that has `words`, or with no words nowhere in the file.
  async breakAt(file, words, terms = {}) {
    const source = { path: path.resolve(this.folder, file) };
    const line = fs.readFileSync(source.path, "utf8").split("\n").findIndex((text) => text.includes(words)) + 1;
    assert.ok(!words || line > 0, words);
    const breakpoints = words ? [{ line, ...terms }] : [];
    return (await this.ask("setBreakpoints", { source, breakpoints })).breakpoints[0];
  }

  // Sends a request that ends in a stop, and gives the stop. Its calls are then in `frames`.
  async go(command, threadId = 1) {
    const [{ body }] = await Promise.all([this.waitForEvent("stopped"), this.send(command, { threadId })]);
    this.frames = (await this.ask("stackTrace", { threadId: body.threadId })).stackFrames;
    return body;
  }

  // Sends a request after which the run ends, and gives its status.
  async finish(command) {
    const ends = [this.waitForEvent("exited"), this.waitForEvent("terminated"), this.send(command, { threadId: 1 })];
    return (await Promise.all(ends))[0].body.exitCode;
  }

  // The text of the line that it has stopped at.
  get line() {
    return fs.readFileSync(this.frames[0].source.path, "utf8").split("\n")[this.frames[0].line - 1].trim();
  }

  async value(expression, frame = this.frames[0]) {
    return (await this.ask("evaluate", { expression, frameId: frame.id })).result;
  }

  async children({ variablesReference }, page = {}) {
    const { variables } = await this.ask("variables", { variablesReference, ...page });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async scope(name, frame = this.frames[0]) {
    return (await this.ask("scopes", { frameId: frame.id })).scopes.find((scope) => scope.name === name);
  }

  async threadNames() {
    return (await this.ask("threads")).threads.map((thread) => thread.name);
  }
}

module.exports = { Client, installed, root };
