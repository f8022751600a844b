// Starts the WebAssembly player with the page's cart, and carries bytes to it and back.
/* exported loadPlayer */
"use strict";

// Reads what `packed_text` in web_page.cpp writes.
async function unpack(id) {
  const [size, text] = document.getElementById(id).textContent.split(" ");
  const digit = (index) => text.charCodeAt(index) - (text[index] > "<" ? 35 : 34);
  const bytes = new Uint8Array(Number(size));
  for (let read = 0, written = 0, bits = 0, count = 0; written < bytes.length; bits >>= 8, count -= 8) {
    if (count < 8) {
      bits |= (digit(read++) + 91 * digit(read++)) << count;
      count += 13;
    }
    bytes[written++] = bits;
  }
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// What the C library asks of a system: the time, an empty environment, and the rest only on its way to aborting.
function systemCalls(memory) {
  const calls = {
    clock_time_get(clock, precision, address) {
      const milliseconds = clock === 0 ? Date.now() : performance.now();
      new DataView(memory()).setBigUint64(address, BigInt(Math.round(milliseconds * 1000)) * 1000n, true);
      return 0;
    },
    environ_sizes_get(count, size) {
      [count, size].forEach((address) => new DataView(memory()).setUint32(address, 0));
      return 0;
    },
    environ_get: () => 0,
  };
  const abort = (name) => () => {
    throw new Error(`the player aborted in ${name}`);
  };
  return new Proxy(calls, { get: (known, name) => known[name] ?? abort(name) });
}

// Gives the functions of module/exports.cpp, with `put` and `take` for their buffer. `stores` are those of storage.js,
// and `saveFiles` is that of save_files.js.
async function loadPlayer(seed, stores, saveFiles) {
  const memory = () => calls.memory.buffer;
  const bytesAt = (address, size) => new Uint8Array(memory(), address, size).slice();
  const textAt = (address, size) => new TextDecoder().decode(bytesAt(address, size));
  const page = {
    find_file(area, name, nameSize) {
      const bytes = stores[area].find(textAt(name, nameSize));
      player.put(bytes ?? "");
      return bytes !== undefined;
    },
    write_file(area, name, nameSize, bytes, size) {
      try {
        stores[area].write(textAt(name, nameSize), bytesAt(bytes, size));
        return true;
      } catch (error) {
        const isFull = error.name === "QuotaExceededError";
        player.put(isFull ? "this browser has no more room for it" : "this browser blocks the page's storage");
        return false;
      }
    },
    remove_file: (area, name, nameSize) => stores[area].remove(textAt(name, nameSize)),
    write_to_console: (channel, text, size) => console[["log", "warn", "error"][channel]](textAt(text, size).trimEnd()),
    download_save: (bytes, size) => saveFiles.download(bytesAt(bytes, size)),
    choose_save: () => saveFiles.choose(player),
  };
  const imports = { page, env: { emscripten_notify_memory_growth() {} }, wasi_snapshot_preview1: systemCalls(memory) };
  const calls = (await WebAssembly.instantiate(await unpack("player"), imports)).instance.exports;
  const player = {
    ...calls,
    put(value) {
      const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
      calls.resize_buffer(bytes.length);
      new Uint8Array(memory(), calls.buffer_address(), bytes.length).set(bytes);
    },
    take: () => bytesAt(calls.buffer_address(), calls.buffer_size()),
    takeText: () => textAt(calls.buffer_address(), calls.buffer_size()),
  };
  player._initialize();
  player.put(await unpack("cart"));
  if (!player.start(seed, document.fullscreenEnabled)) {
    throw new Error("the cart in this page is damaged");
  }
  return player;
}
