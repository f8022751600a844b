// Keeps the cart's save file in the browser's local storage. Where that is blocked, it lasts as long as the page.
/* exported openSaves */
/* global fromBase64 */
"use strict";

// Hands the stored save to the player. The result stores whatever the cart has committed since it was last called.
function openSaves(player, notify) {
  const [damaged, newer] = [1, 2];
  const key = `mote/saves/${document.body.dataset.saveName}`;
  let mayStore = true;
  let warned = false;

  function insert(text) {
    try {
      player.put(fromBase64(text));
    } catch {
      return damaged;
    }
    return player.insert_save();
  }

  try {
    const stored = localStorage.getItem(key);
    const problem = stored === null ? 0 : insert(stored);
    mayStore = !problem;
    if (problem === newer) {
      notify("The save is from a newer Mote. It is left alone, and progress will not be saved.");
    } else if (problem === damaged) {
      notify("The save is damaged, so the game starts afresh.");
      localStorage.setItem(`${key}.damaged`, stored);
      mayStore = true;
    }
  } catch {
    // The player hears of blocked storage once there is something to store.
  }

  return () => {
    player.give_save();
    const save = player.take();
    if (save.length === 0 || !mayStore) {
      return;
    }
    try {
      localStorage.setItem(key, btoa(Array.from(save, (byte) => String.fromCharCode(byte)).join("")));
    } catch {
      if (!warned) {
        notify("This browser will not store the save. Progress lasts until the page is closed.");
      }
      warned = true;
    }
  };
}
