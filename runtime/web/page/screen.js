// Shows the player's picture, in whole pixels, and in full screen when the player asks for that.
/* exported openScreen, whenAllowed */
"use strict";

const screenSize = 128;

// A browser allows some things only just after a press, and a finger counts only as it lifts.
let waitingAction = null;
function whenAllowed(action) {
  waitingAction = action;
  if (navigator.userActivation?.isActive ?? true) {
    doWaitingAction();
  }
}
function doWaitingAction() {
  const action = waitingAction;
  waitingAction = null;
  action?.();
}
for (const gesture of ["keydown", "pointerup", "touchend"]) {
  addEventListener(gesture, doWaitingAction);
}

// The largest whole multiple that fits, counted in the display's own pixels.
function fitScreen() {
  const stage = document.getElementById("stage").getBoundingClientRect();
  const [width, height] = [stage.width, stage.height].map((length) => Math.round(length * devicePixelRatio));
  const side = Math.max(Math.floor(Math.min(width, height) / screenSize), 1) * screenSize;
  const units = (pixels) => `${Math.floor(pixels) / devicePixelRatio}px`;
  const [left, top] = [width, height].map((length) => units((length - side) / 2));
  Object.assign(document.getElementById("glass").style, { width: units(side), height: units(side), left, top });
}
new ResizeObserver(fitScreen).observe(document.getElementById("stage"));
addEventListener("resize", fitScreen);

// A page cannot start in full screen, and the browser may leave it at any time. The setting follows what is so.
function followFullScreen(player) {
  let known;
  function tell() {
    known = Boolean(document.fullscreenElement);
    player.set_full_screen(known);
  }
  tell();
  document.addEventListener("fullscreenchange", tell);
  return () => {
    if (Boolean(player.wants_full_screen()) !== known) {
      known = !known;
      const change = known ? () => document.documentElement.requestFullscreen() : () => document.exitFullscreen();
      document.fullscreenEnabled ? whenAllowed(() => change().catch(tell)) : tell();
    }
  };
}

// The result is to be called at each refresh.
function openScreen(player) {
  const [screen, thumbnails, status] = ["screen", "thumbnails", "status"].map((id) => document.getElementById(id));
  const changeFullScreen = followFullScreen(player);

  function paint(canvas) {
    canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(player.take().buffer), screenSize), 0, 0);
  }

  function paintThumbnails() {
    thumbnails.replaceChildren();
    for (let index = 0, area; (area = player.give_thumbnail(index)); ++index) {
      const canvas = Object.assign(document.createElement("canvas"), { width: screenSize, height: screenSize });
      const [left, top, width] = [16, 8, 0].map((shift) => `${(((area >> shift) & 255) * 100) / screenSize}%`);
      Object.assign(canvas.style, { left, top, width });
      paint(thumbnails.appendChild(canvas));
    }
  }

  return () => {
    changeFullScreen();
    if (player.give_new_picture()) {
      paint(screen);
      paintThumbnails();
      player.give_notice();
      if (status.textContent !== player.takeText()) {
        status.textContent = player.takeText();
      }
    }
  };
}
