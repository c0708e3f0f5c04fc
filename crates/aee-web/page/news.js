// What the page has to say.

import { element, onClick, withText } from "aee/dom.js";

const news = element("news", HTMLElement);
const notice = element("notice", HTMLElement);
const veil = element("veil", HTMLElement);

onClick("dismiss", dismiss);

export function dismiss() {
  notice.hidden = true;
}

/** @returns {boolean} */
export function hasNotice() {
  return !notice.hidden;
}

/**
 * A line over the handset, for as long as it is true.
 * @param {string} text
 */
export function showNews(text) {
  if (news.textContent !== text) news.textContent = text;
}

/**
 * A line that stays until it is dismissed.
 * @param {string} text
 * @param {"good" | "bad"} kind
 * @param {HTMLElement} [action] What to do about it.
 */
export function notify(text, kind, action) {
  element("notice-text", HTMLElement).replaceChildren(text, ...(action ? [" ", action] : []));
  notice.className = kind;
  notice.hidden = false;
}

/**
 * The handset shows the same, but nothing on its screen can be clicked.
 * @param {string} text
 * @param {string} href A manifest's check lets only a web address through.
 */
export function offerLicence(text, href) {
  notify(text, "bad", Object.assign(withText("a", href), { href, target: "_blank", rel: "noopener" }));
}

/**
 * A sentence in place of the handset. An empty one shows the handset.
 * @param {string} text
 */
export function cover(text) {
  veil.textContent = text;
  veil.hidden = text === "";
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function cause(error) {
  return error instanceof Error ? error.message : String(error);
}
