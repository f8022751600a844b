// Times the language server as an editor meets it: `node tests/editors/latency.js build/mote FILE`. It types a line at
// the end of FILE, and before each request changes the text, so that no answer comes from a cache.
"use strict";

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");

const [program, file] = process.argv.slice(2);
const server = spawn(program, ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
const uri = pathToFileURL(file).href;
const source = fs.readFileSync(file, "utf8");
let unread = Buffer.alloc(0);
let listeners = [];
let version = 0;

server.stdout.on("data", (chunk) => {
  unread = Buffer.concat([unread, chunk]);
  for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("ascii", 0, 40))); ) {
    const end = header[0].length + Number(header[1]);
    if (unread.length < end) {
      return;
    }
    const message = JSON.parse(unread.subarray(header[0].length, end));
    listeners = listeners.filter((takes) => !takes(message));
    unread = unread.subarray(end);
  }
});

function send(message) {
  const content = JSON.stringify({ jsonrpc: "2.0", ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(content)}\r\n\r\n${content}`);
}

function reply(isAwaited) {
  return new Promise((resolve) => {
    listeners.push((message) => {
      if (isAwaited(message)) {
        resolve(message);
      }
      return isAwaited(message);
    });
  });
}

function request(method, params) {
  send({ id: 1, method, params });
  return reply((message) => message.id === 1);
}

const diagnostics = () => reply((message) => message.params?.uri === uri);

// Unlike the time on the clock, this does not grow on a busy machine.
const processorTime = () => parseInt(fs.readFileSync(`/proc/${server.pid}/schedstat`, "ascii")) / 1e6;

function summary(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(1)} ms, worst ${times.at(-1).toFixed(1)} ms`;
}

// With no method, it times the diagnostics.
async function measure(name, method, typed, closer = "", more = {}) {
  const before = `${source}fn typing() {\n${typed}`.split("\n");
  const position = { line: before.length - 1, character: before.at(-1).length };
  const clock = [];
  const processor = [];
  for (let round = 0; round < 25; ++round) {
    const start = [performance.now(), processorTime()];
    const text = `${before.join("\n")}${closer}\n}  // ${++version}\n`;
    send({ method: "textDocument/didChange", params: { textDocument: { uri, version }, contentChanges: [{ text }] } });
    const published = diagnostics(); // they may come in one piece with the answer
    const params = { textDocument: { uri }, position, ...more };
    const answer = await (method ? request(`textDocument/${method}`, params) : published);
    clock.push(performance.now() - start[0]);
    processor.push(processorTime() - start[1]);
    if (method && (!answer.result || answer.result.length === 0)) {
      throw new Error(`no answer for ${name}`);
    }
    await published;
  }
  console.log(`${name.padEnd(24)} clock: ${summary(clock)}; processor: ${summary(processor)}`);
}

async function main() {
  await request("initialize", { capabilities: {} });
  send({ method: "textDocument/didOpen", params: { textDocument: { uri, languageId: "mote", version, text: source } } });
  await diagnostics();
  await measure("completion of a name", "completion", "if ");
  await measure("completion of a member", "completion", "if held(.");
  await measure("signature help", "signatureHelp", "rect(1, ");
  await measure("hover", "hover", "wait", "()");
  await measure("hover in broken code", "hover", "if (held", "(");
  await measure("references", "references", "frame", "()");
  await measure("rename", "rename", "typing", "()", { newName: "typing_on" });
  await measure("document symbols", "documentSymbol", "");
  await measure("formatting", "formatting", "x=1");
  await measure("diagnostics", null, "oops()");
  await request("shutdown");
  send({ method: "exit" });
}

main();
