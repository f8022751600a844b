// Runs the page: the screen, the menu, and the frames at each refresh of the display.
/* global connectControls, loadPlayer, openSaves, openSpeaker */
"use strict";

const element = (id) => document.getElementById(id);
const canvas = element("screen");
const menu = element("menu");
const stopped = element("stopped");

// The largest whole multiple that fits, counted in the display's own pixels.
function fitScreen() {
  const stage = element("stage").getBoundingClientRect();
  const [width, height] = [stage.width, stage.height].map((length) => Math.round(length * devicePixelRatio));
  const side = Math.max(Math.floor(Math.min(width, height) / canvas.width), 1) * canvas.width;
  const units = (pixels) => `${Math.floor(pixels) / devicePixelRatio}px`;
  const [left, top] = [width, height].map((length) => units((length - side) / 2));
  Object.assign(canvas.style, { width: units(side), height: units(side), left, top });
}

function showPicture(player) {
  player.give_picture();
  canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(player.take().buffer), canvas.width), 0, 0);
}

function showPanel(panel, shown) {
  if (panel.hidden === shown) {
    panel.hidden = !shown;
    panel.querySelector("button").focus();
  }
}

function notify(text) {
  const readingTime = 8000;
  element("notice").textContent = text;
  setTimeout(() => element("notice").replaceChildren(), readingTime);
}

function showFailure(error) {
  element("report").textContent = `This page cannot play: ${error.message}`;
  stopped.querySelector("button").hidden = true;
  stopped.hidden = false;
}

function connectMenu(restart) {
  element("open-menu").onclick = () => showPanel(menu, menu.hidden);
  element("resume").onclick = () => showPanel(menu, false);
  for (const button of document.querySelectorAll(".restart")) {
    button.onclick = restart;
  }
  const toggleFullScreen = () => {
    showPanel(menu, false);
    return document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  };
  element("full-screen").hidden = !document.fullscreenEnabled;
  element("full-screen").onclick = toggleFullScreen;
  addEventListener("keydown", (event) => {
    if (event.code === "Escape" && !event.repeat) {
      showPanel(menu, menu.hidden);
    } else if (event.altKey && event.key === "Enter" && document.fullscreenEnabled) {
      toggleFullScreen();
    }
  });
}

// The result says whether the page is in view and has the keyboard. One that never gets the keyboard plays all the
// same: only losing it pauses.
function watchAttention(onLoss) {
  let focused = true;
  addEventListener("blur", () => {
    focused = false;
    onLoss();
  });
  addEventListener("focus", () => (focused = true));
  addEventListener("pointerdown", () => {
    focused = true;
    focus();
  });
  document.addEventListener("visibilitychange", onLoss);
  focus();
  return () => focused && !document.hidden;
}

// Catching up stops when it takes too long, so that a slow cart still leaves the page responsive.
function playDueFrames(player, time) {
  const deadline = performance.now() + 1000 / 60;
  let left = player.take_due_frames(time);
  if (left > 0) {
    do {
      player.tick();
    } while (--left > 0 && performance.now() < deadline);
    showPicture(player);
  }
}

function play(player) {
  const isAttended = watchAttention(() => player.release_all());
  const isPlaying = () => isAttended() && menu.hidden;
  const storeSave = openSaves(player, notify);
  const feedSpeaker = openSpeaker(player);
  const pollPads = connectControls(player, isPlaying);

  function restart() {
    player.release_all();
    player.restart(crypto.getRandomValues(new Uint32Array(1))[0]);
    showPanel(menu, false);
  }

  function refresh(time) {
    const pressedStart = pollPads();
    if (isPlaying()) {
      playDueFrames(player, time);
      storeSave();
    } else {
      player.release_all();
    }
    if (pressedStart && isAttended()) {
      document.querySelector(".panel:not([hidden]) button")?.click();
    }
    if (player.has_stopped() && stopped.hidden) {
      player.give_fault();
      element("report").textContent = new TextDecoder().decode(player.take());
    }
    showPanel(stopped, Boolean(player.has_stopped()) && menu.hidden);
    document.body.classList.toggle("paused", !isPlaying() || !stopped.hidden);
    feedSpeaker((element("volume").value / element("volume").max) ** 2);
    requestAnimationFrame(refresh);
  }

  connectMenu(restart);
  restart();
  requestAnimationFrame(refresh);
}

new ResizeObserver(fitScreen).observe(element("stage"));
addEventListener("resize", fitScreen);
addEventListener("error", showFailure);
loadPlayer().then(play).catch(showFailure);
