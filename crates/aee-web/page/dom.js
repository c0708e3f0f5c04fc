// Small helpers for the document.

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} text
 * @returns {HTMLElement}
 */
export function withText(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function decode(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {number} The date and time on the visitor's clock, from the start of 1970. */
export function localSeconds() {
  const now = new Date();
  return now.getTime() / 1000 - now.getTimezoneOffset() * 60;
}
