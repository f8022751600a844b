// Plays the player's sound through Web Audio, which a browser allows once the page has been pressed or touched.
/* exported openSpeaker */
"use strict";

// The result is to be called at each refresh.
function openSpeaker(player) {
  const leadSeconds = 0.06;
  const burstSeconds = 0.02;
  let context = null;
  let scheduled = 0; // in samples of the context's clock, so that each piece joins the last exactly

  function wake() {
    if (!context) {
      // Without this an iPhone on silent plays nothing, as it does for a ring tone.
      if (navigator.audioSession) {
        navigator.audioSession.type = "playback";
      }
      context = new AudioContext();
      player.open_sound(context.sampleRate, burstSeconds);
    }
    if (context.state !== "running") {
      context.resume();
    }
  }
  for (const gesture of ["keydown", "mousedown", "pointerup", "touchend", "gamepadconnected"]) {
    addEventListener(gesture, wake, { capture: true });
  }

  return () => {
    if (context?.state !== "running") {
      return;
    }
    const rate = context.sampleRate;
    const now = Math.ceil(context.currentTime * rate);
    const end = now + Math.round(leadSeconds * rate);
    if (scheduled < now) {
      scheduled = end - Math.round(burstSeconds * rate);
    }
    if (end > scheduled) {
      player.give_sound(end - scheduled);
      const buffer = context.createBuffer(1, end - scheduled, rate);
      buffer.copyToChannel(new Float32Array(player.take().buffer), 0);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(scheduled / rate);
      scheduled = end;
    }
  };
}
