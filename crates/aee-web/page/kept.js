// The files that the visitor brings, and the dialog of what the browser keeps.

import { packages } from "aee/database.js";
import { download, element, onClick, withText } from "aee/dom.js";
import { cause, notify } from "aee/news.js";

/** @import { Emulator } from "aee/player.js" */

const SAVES_EXTENSION = ".aeesave";
const STATE_EXTENSION = ".aeestate";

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
 * @param {Emulator} emulator
 * @param {Uint8Array} bytes
 * @returns {Promise<string>} What came of it.
 */
async function install(emulator, bytes) {
  const name = emulator.install(bytes);
  return (await packages.keep({ name, bytes })) ? `Installed ${name}.` : `Installed ${name}, for this visit only.`;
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
    else if (name.includes(SAVES_EXTENSION)) notify(`Saved files loaded: ${emulator.loadSaves(bytes)}.`, "good");
    else notify(await install(emulator, bytes), "good");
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
  onClick("install", pickFile);
  onClick("load-saves", pickFile);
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
