// The buttons above the handset.

import { element, onClick } from "aee/dom.js";
import { notify } from "aee/news.js";

/** @import { Emulator } from "aee/player.js" */

const volume = element("volume", HTMLInputElement);
const mute = element("mute", HTMLButtonElement);
const rewind = element("rewind", HTMLButtonElement);

/** @param {boolean} isFull */
export async function setFullScreen(isFull) {
  try {
    await (isFull ? document.documentElement.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen());
  } catch {
    notify("This browser does not allow full screen here.", "bad");
  }
}

/** @param {Emulator} emulator */
function followRewind(emulator) {
  rewind.hidden = emulator.isReplay;
  rewind.addEventListener("pointerdown", (event) => {
    rewind.setPointerCapture(event.pointerId);
    emulator.holdRewind(true);
  });
  rewind.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && emulator.holdRewind(true));
  for (const ending of ["lostpointercapture", "keyup"])
    rewind.addEventListener(ending, () => emulator.holdRewind(false));
  // A long touch would bring up the browser's own menu.
  rewind.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {Emulator} emulator */
export function startToolbar(emulator) {
  updateToolbar(emulator);
  volume.addEventListener("input", () => emulator.setSound(volume.valueAsNumber, false));
  onClick("mute", () => emulator.setSound(emulator.volume, !emulator.isMuted));
  followRewind(emulator);

  const menu = element("open-menu", HTMLButtonElement);
  menu.addEventListener("click", () => {
    emulator.toggleMenu();
    menu.blur();
  });

  element("full-screen", HTMLButtonElement).hidden = !document.fullscreenEnabled;
  onClick("full-screen", () => setFullScreen(!document.fullscreenElement));
  document.addEventListener("fullscreenchange", () => emulator.noteFullScreen(document.fullscreenElement !== null));

  // A control that kept the focus after a click would take Enter and the arrows from the game.
  addEventListener("pointerup", (event) => {
    const control = event.target instanceof Element && event.target.closest("#toolbar > *, #dismiss");
    if (control instanceof HTMLElement) control.blur();
  });
}

/**
 * Keys and the menu change the sound too.
 * @param {Emulator} emulator
 */
export function updateToolbar(emulator) {
  const isMuted = String(emulator.isMuted);
  if (volume.valueAsNumber !== emulator.volume) volume.valueAsNumber = emulator.volume;
  if (mute.getAttribute("aria-pressed") !== isMuted) mute.setAttribute("aria-pressed", isMuted);
}
