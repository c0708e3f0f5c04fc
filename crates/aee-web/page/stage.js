// The handset's picture. The player measures in the display's own pixels, so nothing is blurred.

import { element } from "aee/dom.js";

const stage = element("stage", HTMLElement);
const skin = element("skin", HTMLCanvasElement);
const screen = element("screen", HTMLCanvasElement);
const keys = element("keys", HTMLElement);

/**
 * Only a transform from the window's corner is exact: the stage may begin in the middle of a pixel,
 * and `left` and `width` may be rounded to CSS pixels.
 * @param {HTMLElement} part
 * @param {number[]} box Its left edge, top, width and height.
 */
function place(part, box) {
  const { x, y } = stage.getBoundingClientRect();
  const [left, top] = [x, y].map((start, axis) => Math.round(start * devicePixelRatio) + box[axis]);
  const transform = `scale(${1 / devicePixelRatio}) translate(${left}px, ${top}px)`;
  Object.assign(part.style, { transform, width: `${box[2]}px`, height: `${box[3]}px` });
}

/**
 * @param {number} width
 * @param {number} height
 */
export function sizeSkin(width, height) {
  if (skin.width !== width || skin.height !== height) Object.assign(skin, { width, height });
  place(skin, [0, 0, width, height]);
}

/**
 * @param {Uint8ClampedArray<ArrayBuffer>} rgba
 * @param {number} x
 * @param {number} y
 * @param {number} width
 */
export function paintSkin(rgba, x, y, width) {
  skin.getContext("2d")?.putImageData(new ImageData(rgba, width), x, y);
}

/**
 * @param {Uint8ClampedArray<ArrayBuffer>} rgba
 * @param {number} width
 */
export function paintScreen(rgba, width) {
  const image = new ImageData(rgba, width);
  if (screen.width !== width || screen.height !== image.height) Object.assign(screen, { width, height: image.height });
  screen.getContext("2d")?.putImageData(image, 0, 0);
}

/** @param {number[]} box */
export function placeScreen(...box) {
  place(screen, box);
}

/** @param {string} name What the buttons that follow belong to. */
export function removeButtons(name) {
  keys.replaceChildren();
  keys.setAttribute("aria-label", name);
}

/**
 * The keys and the menu are painted on the skin. These unseen buttons give them names for screen readers.
 * @param {string} name
 * @param {number[]} box
 */
export function placeButton(name, ...box) {
  const key = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1 });
  key.setAttribute("aria-label", name);
  place(key, box);
  keys.append(key);
}
