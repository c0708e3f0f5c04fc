// Volume and full screen.

import { element, onClick } from "aee/dom.js";
import { readFile, writeFile } from "aee/files.js";

/** @import { Emulator } from "aee/player.js" */

const SOUND_FILE = "page/sound";

const volume = element("volume", HTMLInputElement);
const mute = element("mute", HTMLButtonElement);

/** @param {Emulator} emulator */
function showSound(emulator) {
  volume.valueAsNumber = emulator.volume;
  mute.setAttribute("aria-pressed", String(emulator.isMuted));
}

/** @param {Emulator} emulator */
export function startToolbar(emulator) {
  const sound = Uint8Array.of(emulator.volume, Number(emulator.isMuted));
  readFile(SOUND_FILE, 0, sound);
  emulator.setSound(sound[0], sound[1] === 1);
  showSound(emulator);

  /** @type {(percent: number, isMuted: boolean) => void} */
  const setSound = (percent, isMuted) => {
    emulator.setSound(percent, isMuted);
    keepSound(emulator);
  };
  volume.addEventListener("input", () => setSound(volume.valueAsNumber, false));
  onClick("mute", () => setSound(emulator.volume, !emulator.isMuted));

  element("full-screen", HTMLButtonElement).hidden = !document.fullscreenEnabled;
  onClick("full-screen", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen({ navigationUI: "hide" });
  });

  // A control that kept the focus after a click would take Enter and the arrows from the game.
  addEventListener("pointerup", (event) => {
    const control = event.target instanceof Element && event.target.closest("#toolbar > *, #dismiss");
    if (control instanceof HTMLElement) control.blur();
  });
}

/** @param {Emulator} emulator */
function keepSound(emulator) {
  showSound(emulator);
  writeFile(SOUND_FILE, Uint8Array.of(emulator.volume, Number(emulator.isMuted)));
}

/**
 * Keys change the sound too.
 * @param {Emulator} emulator
 */
export function updateToolbar(emulator) {
  const isMuteShown = mute.getAttribute("aria-pressed") === "true";
  if (volume.valueAsNumber !== emulator.volume || isMuteShown !== emulator.isMuted) keepSound(emulator);
}
