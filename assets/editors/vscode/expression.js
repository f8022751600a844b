// Finds what the debugger should work out for the word under the pointer. VS Code's own guess stops at brackets.
"use strict";

const name = String.raw`[A-Za-z_]\w*`;
const index = String.raw`\[(?:[^\][]|\[[^\][]*\])*\]`;
// A name after one dot belongs to whatever is in front of it. Two dots make a range.
const chain = new RegExp(String.raw`(?<!\w|(?<!\.)\.)${name}(?:${index}|\.${name})*$`);

// The word with the names and indices that lead to it, as `foes[i].hp` for `hp`: its first column and the one after its
// last. Nothing, when there is no such word.
function expressionAt(line, column) {
  const end = column + line.slice(column).match(/^\w*/)[0].length;
  const found = end > column ? line.slice(0, end).match(chain) : null;
  return found ? [found.index, end] : undefined;
}

module.exports = { expressionAt };
