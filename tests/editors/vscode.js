// The VS Code extension: its grammar, read by the library that VS Code reads it with, its hovers and its package.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");

const root = path.join(__dirname, "../..");
const extension = path.join(root, "assets/editors/vscode");
const installed = createRequire(path.join(extension, "package.json"));
const oniguruma = installed("vscode-oniguruma");
const textmate = installed("vscode-textmate");

const { scopeName, path: grammarFile } = installed("./package.json").contributes.grammars[0];
const grammar = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(installed.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => oniguruma),
  loadGrammar: async () => installed(`./${grammarFile}`),
}).loadGrammar(scopeName);

// Each token that has a scope, as its text and its innermost scope.
async function tokens(text) {
  const found = [];
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const result = (await grammar).tokenizeLine(line, state);
    for (const { startIndex, endIndex, scopes } of result.tokens) {
      found.push([line.slice(startIndex, endIndex), scopes.at(-1).replace(/\.mote$/, "")]);
    }
    state = result.ruleStack;
  }
  assert.equal(state.depth, 1, "something is left open");
  return found;
}

async function checkScopes(text, expected) {
  const found = await tokens(text);
  for (const [token, scope] of Object.entries(expected)) {
    assert.equal(found.find(([other]) => other === token)?.[1], scope, `${token} in ${text}`);
  }
}

test("the grammar knows each of the compiler's reserved words", async () => {
  const header = fs.readFileSync(path.join(root, "runtime/core/names.hpp"), "utf8");
  const words = header.match(/keywords =[^;]*/)[0].match(/(?<=")\w+(?=")/g);
  assert.ok(words.length > 20);
  for (const word of words) {
    assert.match((await tokens(word))[0][1], /^(keyword|storage|constant\.language)/, word);
  }
});

test("the grammar tells declarations, types, constants, calls and members apart", async () => {
  await checkScopes("fn hurt(foe: ref Foe, all: list[u8; MAX]) { if foe.kind == .rover { play(0xff) } } // done", {
    hurt: "entity.name.function",
    Foe: "entity.name.type",
    list: "support.type",
    u8: "support.type",
    MAX: "variable.other.constant",
    kind: "variable.other",
    ".rover": "variable.other.enummember",
    play: "entity.name.function",
    "0xff": "constant.numeric",
    "// done": "comment.line.double-slash",
  });
});

test("the grammar reads ranges, and words that are reserved only in their place", async () => {
  await checkScopes("for i in 8..1 step -4 { start blink(1.25) }", {
    8: "constant.numeric",
    "..": "keyword.operator",
    1: "constant.numeric",
    step: "keyword.control",
    start: "keyword.control",
    1.25: "constant.numeric",
  });
  await checkScopes("var step = start - 1", { step: "variable.other", start: "variable.other" });
});

test("the grammar reads the code in a string, and ends a string with its line", async () => {
  await checkScopes('print("a\\{ {name({ x: 1 }, "}")} // b \\q")\nvar text = "open {gap\nlater', {
    "\\{": "constant.character.escape",
    name: "entity.name.function",
    " // b ": "string.quoted.double",
    "\\q": "invalid.illegal.escape",
    later: "variable.other",
  });
  await checkScopes('"\\[start] \\[z]"', { "\\[start]": "constant.character.escape", "\\[": "invalid.illegal.escape" });
});

test("the grammar finds nothing illegal or unclosed in the library", async () => {
  const library = path.join(root, "cart/lib");
  for (const file of fs.readdirSync(library).filter((name) => name.endsWith(".mote"))) {
    const found = await tokens(fs.readFileSync(path.join(library, file), "utf8"));
    assert.deepEqual(found.filter(([, scope]) => scope.startsWith("invalid")), [], file);
  }
});

test("a hover in the debugger takes a word with the names and indices that lead to it", () => {
  const { expressionAt } = installed("./expression.js");
  const line = "for n in 0..count { foes[order[n + 1]].body.x = best().hp + int(kind == .rover) * 12 }";
  const at = (word) => {
    const columns = expressionAt(line, line.indexOf(word));
    return columns && line.slice(...columns);
  };
  assert.deepEqual(["count", "oes", "order", "body"].map(at), ["count", "foes", "order", "foes[order[n + 1]].body"]);
  assert.deepEqual(["hp", "rover", "12", "{"].map(at), Array(4).fill(undefined));
});

test("the extension packs with all that it needs to run, and none of its tools", () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "mote-"));
  try {
    const packed = path.join(folder, "mote.vsix");
    execFileSync("npm", ["run", "package", "--", "--out", packed], { cwd: extension, stdio: "pipe" });
    const files = execFileSync("cmake", ["-E", "tar", "tf", packed], { encoding: "utf8" }).split("\n");
    const scripts = ["extension.js", "expression.js", "launch.js", "node_modules/vscode-languageclient/node.js"];
    for (const file of [...scripts, grammarFile, "language-configuration.json"]) {
      assert.ok(files.includes(`extension/${file}`), file);
    }
    assert.deepEqual(files.filter((file) => /eslint|vsce|textmate/.test(file)), []);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
});
