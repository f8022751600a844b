// Runs `mote lsp` for as long as the extension is active, and starts it again when the program's path is changed. Runs
// `mote dap` to debug.
"use strict";

const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const { expressionAt } = require("./expression.js");
const { completeLaunch, isCartSource } = require("./launch.js");

let client;
let latestSource; // the path of the last file of a cart's that was in front

function programPath() {
  return vscode.workspace.getConfiguration("mote").get("path");
}

async function offerToSetPath() {
  const message = `Could not run "${programPath()}". Put mote on the PATH, or set mote.path.`;
  if (await vscode.window.showErrorMessage(message, "Set mote.path")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "mote.path");
  }
}

// VS Code says nothing of a debug adapter that does not start.
async function findsProgram() {
  try {
    await promisify(execFile)(programPath(), ["--version"]);
    return true;
  } catch {
    offerToSetPath();
    return false;
  }
}

async function startServer(watcher) {
  if (!(await findsProgram())) {
    return;
  }
  client = new LanguageClient(
    "mote",
    "Mote",
    { command: programPath(), args: ["lsp"] },
    {
      documentSelector: [
        { language: "mote", scheme: "file" },
        { language: "mote", scheme: "untitled" },
      ],
      synchronize: { fileEvents: watcher },
    },
  );
  await client.start();
}

async function stopServer() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

function noteEditor(editor) {
  const document = editor?.document;
  if (document?.languageId === "mote" && document.uri.scheme === "file" && isCartSource(document.fileName)) {
    latestSource = document.fileName;
  }
}

function provideEvaluatableExpression(document, { line, character }) {
  const columns = expressionAt(document.lineAt(line).text, character);
  return columns && new vscode.EvaluatableExpression(new vscode.Range(line, columns[0], line, columns[1]));
}

async function resolveDebugConfiguration(folder, given) {
  if (!(await findsProgram())) {
    return undefined;
  }
  const launch = completeLaunch(given, latestSource, folder?.uri.fsPath);
  if (!launch) {
    vscode.window.showErrorMessage("Open one of the cart's .mote files to debug it.");
  }
  return launch;
}

function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{mote,toml,txt,png}");
  context.subscriptions.push(
    watcher,
    vscode.window.onDidChangeActiveTextEditor(noteEditor),
    vscode.languages.registerEvaluatableExpressionProvider("mote", { provideEvaluatableExpression }),
    vscode.debug.registerDebugConfigurationProvider("mote", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("mote", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(programPath(), ["dap"]),
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("mote.path")) {
        await stopServer();
        await startServer(watcher);
      }
    }),
  );
  noteEditor(vscode.window.activeTextEditor);
  startServer(watcher);
}

module.exports = { activate, deactivate: stopServer };
