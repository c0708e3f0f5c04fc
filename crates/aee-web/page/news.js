// What the page has to say.

import { element, onClick } from "aee/dom.js";

const news = element("news", HTMLElement);
const notice = element("notice", HTMLElement);
const veil = element("veil", HTMLElement);

onClick("dismiss", () => {
  notice.hidden = true;
});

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
 */
export function notify(text, kind) {
  element("notice-text", HTMLElement).textContent = text;
  notice.className = kind;
  notice.hidden = false;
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
