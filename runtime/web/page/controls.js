// Tells the player about keys, typed text, the pointer, pads and the pad on the screen.
/* exported connectControls */
"use strict";

const touchPadIndex = 7; // the last of the player's pads

function typeText(player, text) {
  player.put(text);
  player.type_text();
}

function connectKeyboard(player, isPlaying) {
  addEventListener("keydown", (event) => {
    const isBrowsers = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    const isForField = event.target.matches?.("#typing input") && event.key !== "Enter";
    if (isBrowsers || isForField || !isPlaying() || (player.has_stopped() && event.key === "Enter")) {
      return;
    }
    player.put(event.code);
    if (player.uses_key()) {
      event.preventDefault();
      if (!event.repeat) {
        player.set_key(true);
      }
    }
    const text = { Backspace: "\b", Enter: "\n" }[event.key] ?? event.key;
    if (player.reads_text() && text.length === 1) {
      event.preventDefault();
      typeText(player, text);
    }
  });
  addEventListener("keyup", (event) => {
    player.put(event.code);
    player.set_key(false);
  });
}

// A phone shows its keyboard for a field. This one always holds one character, so that Backspace has an effect.
function connectTypingField(player) {
  document.getElementById("typing").hidden = !player.reads_text();
  const field = document.querySelector("#typing input");
  field.value = "_";
  field.addEventListener("input", () => {
    typeText(player, field.value === "" ? "\b" : field.value.replace("_", ""));
    field.value = "_";
  });
}

function connectPointer(player) {
  const [stage, canvas] = ["stage", "screen"].map((id) => document.getElementById(id));
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    stage.addEventListener(type, (event) => {
      if (type === "pointerdown") {
        stage.setPointerCapture(event.pointerId);
      }
      if (event.isPrimary) {
        const { left, top, width } = canvas.getBoundingClientRect();
        const pixel = (offset) => Math.floor((offset * canvas.width) / width);
        player.set_pointer(pixel(event.clientX - left), pixel(event.clientY - top), event.buttons);
      }
    });
  }
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}

// A thumb that starts on the cross steers like a stick wherever it goes. Any other may slide from button to button.
function connectTouchPad(player) {
  const stick = document.getElementById("stick");
  const buttons = [...document.querySelectorAll("[data-button]")];

  function read(event) {
    if (event.target.closest("#typing")) {
      return;
    }
    event.preventDefault();
    const touches = [...event.touches].filter((touch) => touch.target.closest(".touch"));
    const thumb = touches.find((touch) => touch.target === stick);
    const pressed = touches
      .filter((touch) => touch.target !== stick)
      .map((touch) => document.elementFromPoint(touch.clientX, touch.clientY));
    let bits = 0;
    for (const button of buttons) {
      bits |= button.classList.toggle("held", pressed.includes(button)) << button.dataset.button;
    }
    const { left, top, width } = stick.getBoundingClientRect();
    const lean = (offset) => (offset - width / 2) / (width / 3);
    const [x, y] = thumb ? [lean(thumb.clientX - left), lean(thumb.clientY - top)] : [0, 0];
    player.set_pad(touchPadIndex, bits, x, y, 0);
  }

  for (const part of document.querySelectorAll(".touch")) {
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
      part.addEventListener(type, read, { passive: false });
    }
  }
  document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
  addEventListener("touchend", () => document.body.classList.add("touched"));
}

// Gives the buttons that are held on any pad, a bit for each.
function readPads(player) {
  let pads = [];
  try {
    pads = navigator.getGamepads();
  } catch {
    // The page around this one may forbid pads.
  }
  let held = 0;
  for (let index = 0; index < touchPadIndex; ++index) {
    const { buttons, axes } = pads[index] ?? { buttons: [], axes: [] };
    const bits = buttons.slice(0, 17).reduce((sum, button, number) => sum | (button.pressed << number), 0);
    player.set_pad(index, bits, axes[0] ?? 0, axes[1] ?? 0, axes[2] ?? 0);
    held |= bits;
  }
  return held;
}

// The result is to be called at each refresh. It says whether a pad's Start has just been pressed.
function connectControls(player, isPlaying) {
  connectKeyboard(player, isPlaying);
  connectTypingField(player);
  connectPointer(player);
  connectTouchPad(player);
  const start = 1 << 9;
  let held = 0;
  return () => {
    const before = held;
    held = readPads(player);
    return (held & ~before & start) !== 0;
  };
}
