// Fingers and the mouse on the handset, and the room that it has.

import { element } from "aee/dom.js";

/** @import { Emulator } from "aee/player.js" */

/** The skin is slow to draw, so it waits until the window has stopped changing. */
const RESIZE_DELAY_MS = 80;
const PIXELS_A_NOTCH = 40;
const SCREEN_READER_POINTER = -1;
const SCREEN_READER_PRESS_MS = 100;

const stage = element("stage", HTMLElement);
const isPhone = matchMedia("(pointer: coarse)").matches;
let isTouch = isPhone;

/** @param {Emulator} emulator */
function fit(emulator) {
  document.body.classList.toggle("touch", isTouch);
  const { width, height } = stage.getBoundingClientRect();
  emulator.resize(width * devicePixelRatio, height * devicePixelRatio, isTouch);
}

/** @param {Emulator} emulator */
export function followSize(emulator) {
  let timer = 0;
  const fitSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => fit(emulator), RESIZE_DELAY_MS);
  };
  new ResizeObserver(fitSoon).observe(stage);
  // Only this one tells of a move to a display with another pixel ratio.
  addEventListener("resize", fitSoon);
  fit(emulator);
}

/** @type {(x: number, y: number) => [number, number]} */
function onSkin(x, y) {
  const { left, top } = stage.getBoundingClientRect();
  return [(x - left) * devicePixelRatio, (y - top) * devicePixelRatio];
}

/** @param {Emulator} emulator */
export function followPointers(emulator) {
  /** @type {(pointer: number, x: number, y: number) => void} */
  const press = (pointer, x, y) => emulator.pointerDown(pointer, ...onSkin(x, y));
  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    // An iframe gets no keys until it takes the focus, and a key must not keep it.
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    focus();
    const wantsTouch = isPhone || event.pointerType === "touch";
    if (wantsTouch === isTouch) {
      stage.setPointerCapture(event.pointerId);
      press(event.pointerId, event.clientX, event.clientY);
    } else {
      isTouch = wantsTouch;
      fit(emulator);
    }
  });
  stage.addEventListener("pointermove", (event) => {
    if (stage.hasPointerCapture(event.pointerId)) press(event.pointerId, event.clientX, event.clientY);
    else emulator.hover(...onSkin(event.clientX, event.clientY));
  });
  let unscrolled = 0;
  const scroll = (/** @type {WheelEvent} */ event) => {
    if (!emulator.isMenuOpen || event.ctrlKey) return;
    event.preventDefault();
    unscrolled += event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_A_NOTCH : 1);
    emulator.scroll(Math.trunc(unscrolled));
    unscrolled %= 1;
  };
  stage.addEventListener("wheel", scroll, { passive: false });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"])) {
    stage.addEventListener(ending, (event) => emulator.pointerUp(event.pointerId));
  }
  // Some browsers open a file picker, or go full screen, only during the touch that asks for it.
  stage.addEventListener("pointerup", () => emulator.isMenuOpen && emulator.frame(0));
  stage.addEventListener("click", (event) => {
    const isFromScreenReader = event.detail === 0;
    if (!isFromScreenReader || !(event.target instanceof HTMLButtonElement)) return;
    const { x, y, width, height } = event.target.getBoundingClientRect();
    press(SCREEN_READER_POINTER, x + width / 2, y + height / 2);
    setTimeout(() => emulator.pointerUp(SCREEN_READER_POINTER), SCREEN_READER_PRESS_MS);
  });
  // Safari zooms at a double tap and magnifies at a long one, whatever the style sheet says.
  stage.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}
