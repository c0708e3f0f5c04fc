// Applets' files. Each is one item of localStorage, which is replaced whole, so tabs cannot tear it.

import { decode, element } from "aee/dom.js";
import { notify } from "aee/news.js";

/** The number is the version of this layout. */
const PREFIX = "aee/1/";
/** An applet may save in every event, and localStorage is slow. */
const FLUSH_DELAY_MS = 200;

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** @type {Set<string>} */
const unflushed = new Set();
let isFlushDue = false;
let hasWarned = false;

function warn() {
  const warning = "Saves will not last: this browser's storage is off or full.";
  element("saves-place", HTMLElement).textContent = `${warning} Download them to keep them.`;
  if (!hasWarned) notify(warning, "bad");
  hasWarned = true;
}

/** @param {string | null} key */
function take(key) {
  const path = key?.startsWith(PREFIX) ? key.slice(PREFIX.length) : "";
  if (path === "" || unflushed.has(path)) return;
  const stored = localStorage.getItem(PREFIX + path);
  if (stored === null) files.delete(path);
  else files.set(path, decode(stored));
}

/** Reads what is stored, and follows what other tabs store. */
export function openFiles() {
  try {
    Object.keys(localStorage).forEach(take);
    addEventListener("storage", (event) => take(event.key));
    localStorage.setItem(PREFIX, "");
    localStorage.removeItem(PREFIX);
  } catch {
    warn();
  }
}

/** Stores what has changed. What does not fit keeps its older copy, and is tried again next time. */
export function flush() {
  isFlushDue = false;
  for (const path of unflushed) {
    const bytes = files.get(path);
    try {
      if (bytes === undefined) localStorage.removeItem(PREFIX + path);
      else localStorage.setItem(PREFIX + path, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
      unflushed.delete(path);
    } catch {
      warn();
    }
  }
}

/** @param {string} path */
function noteChange(path) {
  unflushed.add(path);
  if (!isFlushDue) setTimeout(flush, FLUSH_DELAY_MS);
  isFlushDue = true;
}

/**
 * @param {string} path
 * @param {number} offset
 * @param {Uint8Array} buffer
 * @returns {number | undefined} The whole file's length, if there is one.
 */
export function readFile(path, offset, buffer) {
  const bytes = files.get(path);
  if (bytes !== undefined) buffer.set(bytes.subarray(offset, offset + buffer.length));
  return bytes?.length;
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function writeFile(path, bytes) {
  files.set(path, bytes.slice());
  noteChange(path);
}

/**
 * @param {string} path
 * @returns {boolean} Whether it was there.
 */
export function removeFile(path) {
  const wasThere = files.delete(path);
  if (wasThere) noteChange(path);
  return wasThere;
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
export function listFiles(folder) {
  return [...files.keys()].filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));
}
