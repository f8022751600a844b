// Fills in what a launch configuration leaves out, so that F5 needs no launch.json.
"use strict";

const fs = require("node:fs");
const path = require("node:path");

// The nearest folder around a source file that has a main.mote, or else the file, which is then a cart by itself.
function cartOf(file) {
  for (let folder = path.dirname(file); ; folder = path.dirname(folder)) {
    if (fs.existsSync(path.join(folder, "main.mote"))) {
      return folder;
    }
    if (folder === path.dirname(folder)) {
      return file;
    }
  }
}

// Not so for the language server's copies of the library, which "Go to Definition" opens.
function isCartSource(file) {
  return !/[/]mote[/]sources[/][0-9a-f]{16}[/]/.test(file);
}

// Either path may be missing. Nothing, when there is no cart to be found.
function completeLaunch(given, openSource, workspace) {
  const cart = given.cart ?? given.program ?? (openSource ? cartOf(openSource) : workspace);
  return cart && { type: "mote", request: "launch", name: "Mote", cwd: workspace, ...given, cart };
}

module.exports = { completeLaunch, isCartSource };
