// Starts the WebAssembly player with the page's cart, and carries bytes to it and back.
/* exported fromBase64, loadPlayer */
"use strict";

function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; ++index) {
    bytes[index] = characters.charCodeAt(index);
  }
  return bytes;
}

async function unpack(id) {
  const packed = new Response(fromBase64(document.getElementById(id).textContent));
  return new Uint8Array(await new Response(packed.body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}

// Gives the functions of player/exports.cpp, with `put` and `take` for their buffer.
async function loadPlayer() {
  // The C library asks the system for something only on its way to aborting.
  const system = new Proxy({}, { get: () => () => { throw new Error("the player aborted"); } });
  const { instance } = await WebAssembly.instantiate(await unpack("player"), { wasi_snapshot_preview1: system });
  const calls = instance.exports;
  const buffer = () => new Uint8Array(calls.memory.buffer, calls.buffer_address(), calls.buffer_size());
  const player = {
    ...calls,
    put(value) {
      const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
      calls.resize_buffer(bytes.length);
      buffer().set(bytes);
    },
    take: () => buffer().slice(),
  };
  player._initialize();
  player.put(await unpack("cart"));
  if (!player.insert_cart()) {
    throw new Error("the cart in this page is damaged");
  }
  return player;
}
