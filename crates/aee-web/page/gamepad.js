// Gamepads. All that are plugged in work as one.

/** @import { Emulator } from "aee/player.js" */

/** @returns {Gamepad[]} */
function gamepads() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // An iframe may be forbidden them.
    return [];
  }
}

/** @param {Emulator} emulator */
export function pollGamepads(emulator) {
  let [buttons, right, down] = [0, 0, 0];
  for (const gamepad of gamepads()) {
    for (const [number, button] of gamepad.buttons.slice(0, 16).entries()) {
      buttons |= Number(button.pressed) << number;
    }
    right += gamepad.axes[0] ?? 0;
    down += gamepad.axes[1] ?? 0;
  }
  emulator.gamepad(buttons, right * 100, down * 100);
}
