// Tells the player about keys, typed text and the clipboard.
/* exported connectKeyboard */
"use strict";

const typingField = document.querySelector("#typing input");

function learnKey(player, code, character) {
  if (character.length === 1) {
    player.put(code);
    player.learn_key(character.codePointAt(0));
  }
}

// Only some browsers tell the whole layout. In the others the player learns of each key as it is pressed.
async function learnLayout(player) {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
  layout?.forEach((character, code) => learnKey(player, code, character));
}

function connectKeys(player) {
  // A phone's keyboard gives its Enter no code.
  const putCode = (event) => player.put(event.code || event.key);
  addEventListener("keydown", (event) => {
    if (event.target === typingField && event.key !== "Enter") {
      return;
    }
    const isAltGraph = event.getModifierState("AltGraph");
    const modifiers = [event.ctrlKey && !isAltGraph, event.altKey && !isAltGraph, event.metaKey];
    if (!event.shiftKey && !isAltGraph && !modifiers.includes(true)) {
      learnKey(player, event.code, event.key);
    }
    putCode(event);
    if (player.press_key(event.repeat, ...modifiers)) {
      event.preventDefault();
      player.put(event.key.length === 1 ? event.key : "");
      player.type_text();
    }
  });
  addEventListener("keyup", (event) => {
    putCode(event);
    player.release_key();
  });
}

// A phone shows its keyboard for a field. A keyboard that composes rewrites the whole word at each letter, so the cart
// gets only what has changed. Between words the field holds one character, so that Backspace has an effect.
function connectTypingField(player) {
  const atRest = "_";
  let known = (typingField.value = atRest);
  function follow(isComposing) {
    const text = typingField.value;
    let same = 0;
    while (same < known.length && known[same] === text[same]) {
      ++same;
    }
    player.put("\b".repeat(known.length - same) + text.slice(same));
    player.enter_text();
    known = isComposing ? text : (typingField.value = atRest);
  }
  typingField.addEventListener("input", (event) => follow(event.isComposing));
  typingField.addEventListener("compositionend", () => follow(false));
  document.getElementById("typing").hidden = !player.reads_text();
}

function connectClipboard(player) {
  addEventListener("paste", (event) => {
    event.preventDefault();
    player.put(event.clipboardData.getData("text/plain"));
    player.enter_text();
  });
  addEventListener("copy", (event) => {
    player.give_text_to_copy();
    if (player.takeText() !== "") {
      event.preventDefault();
      event.clipboardData.setData("text/plain", player.takeText());
    }
  });
}

function connectKeyboard(player) {
  connectKeys(player);
  connectTypingField(player);
  connectClipboard(player);
  learnLayout(player);
  addEventListener("focus", () => learnLayout(player));
}
