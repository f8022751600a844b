// Hands a save to the player as a file, and takes one from them.
/* exported openSaveFiles */
/* global whenAllowed */
"use strict";

function openSaveFiles(saveName) {
  const chooser = Object.assign(document.createElement("input"), { type: "file" });
  return {
    download(bytes) {
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      whenAllowed(() => Object.assign(document.createElement("a"), { href, download: `${saveName}.save` }).click());
    },
    choose(player) {
      chooser.onchange = async () => {
        const [file] = chooser.files;
        const name = new TextEncoder().encode(file.name);
        // This is far more than any save has, so the player refuses a huge file without the page reading it all.
        const contents = file.slice(0, 32 << 20);
        player.put(new Uint8Array(await new Blob([name, contents]).arrayBuffer()));
        player.import_save(name.length);
        chooser.value = "";
      };
      whenAllowed(() => chooser.click());
    },
  };
}
