// Runs `mote lsp` for as long as the extension is active, and starts it again when the program's path is changed. Runs
// `mote dap` to debug.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const { completeLaunch } = require("./launch.js");

let client;

function programPath() {
  return vscode.workspace.getConfiguration("mote").get("path");
}

async function startServer(watcher) {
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
  try {
    await client.start();
  } catch {
    const message = `Could not run "${programPath()} lsp". Put mote on the PATH, or set mote.path.`;
    if (await vscode.window.showErrorMessage(message, "Set mote.path")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "mote.path");
    }
  }
}

async function stopServer() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

function resolveDebugConfiguration(folder, given) {
  const document = vscode.window.activeTextEditor?.document;
  const isSource = document?.languageId === "mote" && document.uri.scheme === "file";
  const launch = completeLaunch(given, isSource ? document.fileName : undefined, folder?.uri.fsPath);
  if (!launch) {
    vscode.window.showErrorMessage("Open one of the cart's .mote files to debug it.");
  }
  return launch;
}

function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{mote,toml,txt,png}");
  context.subscriptions.push(
    watcher,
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
  startServer(watcher);
}

module.exports = { activate, deactivate: stopServer };
