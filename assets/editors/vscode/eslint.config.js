// The rules for all JavaScript: the extension, the web page and their tests.
"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error", strict: "error" },
  },
  { files: ["runtime/web/**", "tests/web/**", "tests/bench/**"], languageOptions: { globals: globals.browser } },
  { files: ["runtime/web/**"], languageOptions: { sourceType: "script" }, rules: { strict: ["error", "global"] } },
];
