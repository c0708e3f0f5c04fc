// The keyboard.

import { isDialogOpen } from "aee/kept.js";

/** @import { Emulator } from "aee/player.js" */

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isForPage(event) {
  // Some layouts need Alt to type #, and Windows reports AltGr as Ctrl and Alt.
  const isCharacter = event.key === "#" || event.getModifierState("AltGraph");
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !isCharacter;
  const worksButton = event.target instanceof HTMLButtonElement && ["Enter", " "].includes(event.key);
  return isShortcut || worksButton || event.target instanceof HTMLInputElement || isDialogOpen();
}

/** @param {Emulator} emulator */
export function followKeyboard(emulator) {
  addEventListener("keydown", (event) => {
    if (!isForPage(event) && emulator.keyDown(event.code, event.key)) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    // macOS does not report the keys that came up while Command was down.
    if (event.key === "Meta") for (const hasFocus of [false, true]) emulator.setFocus(hasFocus);
    emulator.keyUp(event.code);
  });
  addEventListener("blur", () => emulator.setFocus(false));
  addEventListener("focus", () => emulator.setFocus(true));
}
