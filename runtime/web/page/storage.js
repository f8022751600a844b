// Keeps the player's files in the browser. A store has `find`, `write` and `remove`, and `write` throws if it cannot.
/* exported openStores */
"use strict";

// A file is kept in base64, under its name without `.save`.
function localStore(folder, onWrite = () => {}) {
  const key = (name) => `mote/${folder}/${name.replace(/\.save(?=\.|$)/, "")}`;
  return {
    find(name) {
      let text = null;
      try {
        text = localStorage.getItem(key(name));
        return text === null ? undefined : Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
      } catch {
        // Storage that is blocked holds nothing. Text that is not base64 is a damaged file.
        return text === null ? undefined : new TextEncoder().encode(text);
      }
    },
    write(name, bytes) {
      localStorage.setItem(key(name), btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
      onWrite();
    },
    remove: (name) => localStorage.removeItem(key(name)),
  };
}

// States are too large for local storage, where they would crowd out saves. The database answers only later, so the
// page has a copy of this cart's, which it renews whenever the player comes back from another tab.
async function stateStore(saveName, warn) {
  const files = new Map();
  const database = new Promise((resolve, reject) => {
    const request = indexedDB.open("mote", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("states");
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
  async function transact(mode, work) {
    const transaction = (await database).transaction("states", mode);
    work(transaction.objectStore("states"));
    await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: reject }));
  }
  function readAll(store) {
    store.openCursor(IDBKeyRange.bound(`${saveName}.`, `${saveName}/`)).onsuccess = ({ target: { result } }) => {
      if (result) {
        files.set(result.key, result.value);
        result.continue();
      }
    };
  }
  const renew = () => transact("readonly", readAll).catch(() => {});
  const change = (work) =>
    transact("readwrite", work).catch(() => warn("this browser will not store the state, so it ends with the page"));
  await renew();
  addEventListener("focus", renew);
  return {
    find: (name) => files.get(name),
    write(name, bytes) {
      files.set(name, bytes);
      change((store) => store.put(bytes, name));
    },
    remove(name) {
      files.delete(name);
      change((store) => store.delete(name));
    },
  };
}

// WebKit lets a frame from another site store things, and then forgets them when the browser closes.
function forgetsStorage() {
  const site = (origin) => origin.replace(/:\d+$/, "");
  const isForeign = (origin) => site(origin) !== site(location.origin);
  return navigator.vendor.startsWith("Apple") && [...location.ancestorOrigins].some(isForeign);
}

// In the order of BrowserStorage::Area.
async function openStores(saveName, warn) {
  let mustWarn = forgetsStorage();
  function warnOnce() {
    if (mustWarn) {
      mustWarn = false;
      warn("this browser forgets the save when it closes: export it from the menu");
    }
  }
  return [localStore("saves", warnOnce), localStore("settings"), await stateStore(saveName, warn)];
}
