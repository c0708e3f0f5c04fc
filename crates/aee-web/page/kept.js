// The files that the visitor brings, and the dialog of what the browser keeps.

import { forgetPin } from "aee/catalogue.js";
import { packages } from "aee/database.js";
import { download, element, onClick, withText } from "aee/dom.js";
import { cause, dismiss, hasNotice, notify } from "aee/news.js";

/** @import { Emulator } from "aee/player.js" */

const SAVES_EXTENSION = ".aeesave";
const STATE_EXTENSION = ".aeestate";
const LICENCE_EXTENSION = ".aeelicence";

const dialog = element("kept", HTMLDialogElement);
const chooser = element("chooser", HTMLInputElement);

/** @returns {boolean} */
export function isDialogOpen() {
  return dialog.open;
}

export function pickFile() {
  chooser.click();
}

export async function showKept() {
  if (dialog.open) return;
  dialog.showModal();
  const rows = (await packages.all()).map(({ name }) => {
    const remove = withText("button", "Remove");
    remove.setAttribute("aria-label", `Remove ${name}`);
    remove.addEventListener("click", () => packages.forget(name).then(() => location.reload()));
    const row = withText("li", name);
    row.append(remove);
    return row;
  });
  element("installed", HTMLElement).replaceChildren(...rows);
}

/**
 * @param {string} name
 * @param {Uint8Array} lent
 * @param {string} origin
 */
export async function keepPackage(name, lent, origin) {
  if (await packages.keep({ name, bytes: lent.slice(), origin })) return;
  notify(`Installed ${name}, for this visit only: this browser's storage is off or full.`, "bad");
}

/** @param {string} name */
export function forgetPackage(name) {
  packages.forget(name).catch(() => {});
}

/** @param {string} text What went wrong with the catalogue. */
export function reportCatalogue(text) {
  const details = withText("button", "About this catalogue");
  details.addEventListener("click", showKept);
  notify(`${text}.`, "bad", details);
}

/** @param {string} fingerprint That of the key which this browser trusts. */
export function showCatalogue(fingerprint) {
  for (const id of ["catalogue", "arcade"]) element(id, HTMLElement).hidden = false;
  element("fingerprint", HTMLElement).textContent = fingerprint;
  onClick("forget-catalogue", () => {
    forgetPin();
    location.reload();
  });
}

/**
 * @param {Emulator} emulator
 * @param {Uint8Array} bytes
 */
async function install(emulator, bytes) {
  dismiss();
  const name = emulator.install(bytes);
  const willLast = await packages.keep({ name, bytes });
  // If its terms turned it away, the link for buying matters more.
  if (!hasNotice()) notify(willLast ? `Installed ${name}.` : `Installed ${name}, for this visit only.`, "good");
}

/**
 * @param {Emulator} emulator
 * @param {File} file
 */
async function openFile(emulator, file) {
  dialog.close();
  try {
    // A browser may add to the name, as in "tank.aeesave.zip".
    const name = file.name.toLowerCase();
    const limit = emulator.maxFileBytes(name.includes(STATE_EXTENSION));
    if (file.size > limit) throw new Error(`it is larger than ${limit} bytes`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (name.includes(STATE_EXTENSION)) emulator.openState(bytes);
    else if (name.includes(LICENCE_EXTENSION)) notify(`${emulator.addLicence(bytes)}.`, "good");
    else if (name.includes(SAVES_EXTENSION)) notify(`Saved files loaded: ${emulator.loadSaves(bytes)}.`, "good");
    else await install(emulator, bytes);
  } catch (error) {
    notify(`${file.name}: ${cause(error)}`, "bad");
  }
}

/** @param {Emulator} emulator */
function takeFiles(emulator) {
  chooser.addEventListener("change", () => {
    for (const file of chooser.files ?? []) openFile(emulator, file);
    chooser.value = "";
  });
  for (const id of ["install", "add-licence", "load-saves"]) onClick(id, pickFile);
  onClick("download-saves", () => {
    const saves = emulator.saves();
    if (saves) download(document.title + SAVES_EXTENSION, saves);
    else notify("Nothing has been saved yet.", "bad");
    dialog.close();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    for (const file of [...(event.dataTransfer?.files ?? [])]) await openFile(emulator, file);
  });
}

/** @param {Emulator} emulator */
export function startFiles(emulator) {
  dialog.addEventListener("close", () => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  for (const section of ["saves", "applets"]) element(section, HTMLElement).hidden = emulator.isReplay;
  if (!emulator.isReplay) takeFiles(emulator);
}
