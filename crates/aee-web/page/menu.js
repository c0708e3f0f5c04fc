// The dialog of help, saves and applets, and the files that the visitor brings.

import { download, element, onClick, withText } from "aee/dom.js";
import { cause, notify } from "aee/news.js";
import { forgetPackage, installedPackages, keepPackage } from "aee/packages.js";

/** @import { Emulator } from "aee/player.js" */

const SAVES_EXTENSION = ".aeesave";

const menu = element("menu", HTMLDialogElement);

/** @returns {boolean} */
export function isMenuOpen() {
  return menu.open;
}

/** @param {Emulator} emulator */
export async function openMenu(emulator) {
  if (menu.open) return;
  menu.showModal();
  emulator.setAway(true);
  const rows = (await installedPackages()).map(({ name }) => {
    const remove = withText("button", "Remove");
    remove.setAttribute("aria-label", `Remove ${name}`);
    remove.addEventListener("click", () => forgetPackage(name).then(() => location.reload()));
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
  return (await keepPackage({ name, bytes })) ? `Installed ${name}.` : `Installed ${name}, for this visit only.`;
}

/**
 * @param {Emulator} emulator
 * @param {File} file
 */
async function openFile(emulator, file) {
  menu.close();
  try {
    if (file.size > emulator.maxFileBytes) throw new Error(`it is larger than ${emulator.maxFileBytes} bytes`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    // A browser may add to the name, as in "tank.aeesave.zip".
    const isSaves = file.name.toLowerCase().includes(SAVES_EXTENSION);
    notify(isSaves ? `Saved files loaded: ${emulator.loadSaves(bytes)}.` : await install(emulator, bytes), "good");
  } catch (error) {
    notify(`${file.name}: ${cause(error)}`, "bad");
  }
}

/** @param {Emulator} emulator */
function takeFiles(emulator) {
  const chooser = element("chooser", HTMLInputElement);
  chooser.addEventListener("change", () => {
    for (const file of chooser.files ?? []) openFile(emulator, file);
    chooser.value = "";
  });
  onClick("install", () => chooser.click());
  onClick("load-saves", () => chooser.click());
  onClick("download-saves", () => {
    const saves = emulator.saves();
    if (saves) download(document.title + SAVES_EXTENSION, saves);
    else notify("Nothing has been saved yet.", "bad");
    menu.close();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    for (const file of [...(event.dataTransfer?.files ?? [])]) await openFile(emulator, file);
  });
}

/** @param {Emulator} emulator */
export function startMenu(emulator) {
  for (const ofHandset of [true, false]) {
    const cells = emulator.help(ofHandset).map((text, index) => withText(index % 2 === 0 ? "dt" : "dd", text));
    element(ofHandset ? "handset-keys" : "emulator-keys", HTMLElement).append(...cells);
  }
  onClick("open-menu", () => openMenu(emulator));
  menu.addEventListener("close", () => {
    emulator.setAway(document.hidden);
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  for (const section of ["saves", "applets"]) element(section, HTMLElement).hidden = emulator.isReplay;
  if (!emulator.isReplay) takeFiles(emulator);
}
