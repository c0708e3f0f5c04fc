import assert from "node:assert/strict";
import { test } from "node:test";
import { play, steppedDisplay } from "./visit.js";
import { eventually, probe } from "./workshop.js";

const PAGE = probe("probe");

/** The browser's own mixer, but writing to memory, by the stepped display's clock. */
function tapeRecorder() {
  window.AudioContext = class extends OfflineAudioContext {
    constructor({ sampleRate }) {
      super(1, 2 * sampleRate, sampleRate);
      window.tape = this;
    }
    get state() {
      return "running";
    }
    get currentTime() {
      return window.displayTime / 1000;
    }
  };
}

test("a note has no gap or seam, however unevenly the frames come", async (t) => {
  const { page } = await play(t, PAGE, { before: [steppedDisplay, tapeRecorder] });
  await page.keyboard.press("1");
  const samples = await page.evaluate(async () => {
    while (displayTime < 2100) for (const hertz of [60, 144, 31, 59.94, 120]) showFrames(1, hertz);
    return [...(await tape.startRendering()).getChannelData(0)];
  });
  // At 441 Hz, every hundred samples are the same.
  const note = samples.slice(22_050);
  const seam = Math.max(...note.slice(100).map((sample, index) => Math.abs(sample - note[index])));
  assert.ok(seam < Math.max(...note) / 20, `it jumps by ${seam}`);
});

function listener() {
  window.buzzes = [];
  navigator.vibrate = (milliseconds) => buzzes.push(milliseconds);
  window.AudioContext = class extends AudioContext {
    constructor(options) {
      super(options);
      window.speaker = this;
    }
  };
}

test("sound starts at the first gesture, and the phone vibrates", async (t) => {
  const { page } = await play(t, PAGE, { before: [listener] });
  assert.equal(await page.evaluate(() => window.speaker), undefined);
  await page.keyboard.press("2");
  await eventually(() => page.evaluate(() => [speaker.state, buzzes]), ["running", [300]]);
});
