// The menu's slots. The player cannot wait for a database, so they are held in memory too.

import { Shelf } from "aee/database.js";
import { notify } from "aee/news.js";

const shelf = new Shelf("aee-states", "states");
/** @type {Map<string, Uint8Array>} */
const states = new Map();

/** Reads what is stored, which another tab may have added to. */
export async function openStates() {
  for (const { name, bytes } of await shelf.all()) states.set(name, bytes);
}

/**
 * @param {string} name
 * @returns {Uint8Array | undefined}
 */
export function readState(name) {
  return states.get(name);
}

/**
 * @param {string} name
 * @param {Uint8Array} lent
 */
export async function writeState(name, lent) {
  const bytes = lent.slice();
  states.set(name, bytes);
  if (await shelf.keep({ name, bytes })) return;
  notify("That state will not last: this browser's storage is off or full. Download it to keep it.", "bad");
}

/** @param {string} name */
export function removeState(name) {
  states.delete(name);
  shelf.forget(name).catch(() => {});
}
