// Starts the player, and gives it a turn for each picture that the display shows.

import { fromBase91 } from "aee/base91.js";
import { packages } from "aee/database.js";
import { element } from "aee/dom.js";
import { flush, openFiles } from "aee/files.js";
import { pollGamepads } from "aee/gamepad.js";
import { showCatalogue, startFiles } from "aee/kept.js";
import { followKeyboard } from "aee/keyboard.js";
import { cause, cover, notify, showNews } from "aee/news.js";
import loadPlayer, { Opening, Visitor } from "aee/player.js";
import { followPointers, followSize } from "aee/pointers.js";
import { startSoundAtGesture } from "aee/sound.js";
import { openStates } from "aee/states.js";
import { startToolbar, updateToolbar } from "aee/toolbar.js";

/** @import { Emulator } from "aee/player.js" */

/** With `?fast`, a replay runs this much of its own time between looks at the page. */
const FAST_STEP_MS = 1000;
const POLL_MS = 15;
const FROM_DISK =
  "A browser plays nothing from a folder on a disk. Put the folder on a web host, or run " +
  "“python3 -m http.server --bind 127.0.0.1” in it and open http://127.0.0.1:8000.";

/** @type {number | undefined} */
let lastTurn;

/**
 * @param {string} id
 * @returns {Uint8Array<ArrayBuffer>}
 */
function payload(id) {
  return fromBase91(element(id, HTMLScriptElement).text);
}

/** @returns {string | undefined} The name after the `#` of the address. */
function wantedTitle() {
  return [...new URLSearchParams(location.hash.slice(1)).keys()][0];
}

/** @returns {Promise<Opening>} */
async function open() {
  const wasm = new Blob([payload("player")]).stream().pipeThrough(new DecompressionStream("gzip"));
  await loadPlayer({ module_or_path: await new Response(wasm).arrayBuffer() });
  const visitor = new Visitor(navigator.language, Math.random() * 2 ** 32, wantedTitle());
  for (const { bytes, origin } of await packages.all()) visitor.addPackage(bytes, origin ?? "");
  await openStates();
  openFiles();
  return new Opening(payload("bundle"), visitor);
}

/**
 * Fetches the title that the address names, and gives the page its name and icon.
 * @param {Opening} opening
 * @returns {Promise<Emulator>}
 */
async function switchOnCatalogue(opening) {
  addEventListener("hashchange", () => location.reload());
  for (let percent = opening.poll(); percent !== undefined; percent = opening.poll()) {
    cover(percent > 0 ? `Loading… ${percent}%` : "Loading…");
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  const emulator = opening.switchOn();
  const { title, icon } = emulator.heading() ?? { title: document.title };
  document.title = title;
  element("title", HTMLElement).textContent = title;
  if (icon) element("icon", HTMLImageElement).src = URL.createObjectURL(new Blob([icon.slice()]));
  return emulator;
}

/**
 * Says how a replay compares with its recording, once it is over.
 * @param {Emulator} emulator
 * @returns {boolean} Whether that has been said.
 */
function judge(emulator) {
  const { dataset } = document.body;
  const verdict = dataset.replay === undefined && emulator.verdict();
  if (verdict) {
    notify(verdict.sentence, verdict.matches ? "good" : "bad");
    dataset.cycles = String(verdict.cycles);
    dataset.replay = verdict.matches ? "matches" : "differs";
  }
  return dataset.replay !== undefined;
}

/** @param {Emulator} emulator */
function hurry(emulator) {
  emulator.skip(FAST_STEP_MS);
  if (!judge(emulator)) setTimeout(() => hurry(emulator));
}

/** @param {Emulator} emulator */
function followVisibility(emulator) {
  document.addEventListener("visibilitychange", () => {
    emulator.setAway(document.hidden);
    // A hidden page gets no more turns, and a phone may end it without warning.
    emulator.frame(0);
    flush();
    lastTurn = undefined;
  });
  if (emulator.isReplay) return;
  addEventListener("focus", openStates);
  addEventListener("pagehide", () => {
    emulator.shutDown();
    flush();
  });
  addEventListener("pageshow", (event) => event.persisted && emulator.restart());
}

/** @param {unknown} error */
function giveUp(error) {
  element("too-old", HTMLElement).hidden = !(error instanceof WebAssembly.CompileError);
  cover(`The emulator has stopped: ${cause(error)}. Reload the page to start again.`);
}

/** @param {Emulator} emulator */
function awaitTurn(emulator) {
  requestAnimationFrame((now) => {
    try {
      pollGamepads(emulator);
      emulator.frame(now - (lastTurn ?? now));
      showNews(emulator.news() ?? "");
      updateToolbar(emulator);
      if (emulator.isReplay) judge(emulator);
      if (lastTurn === undefined) cover("");
      lastTurn = now;
      awaitTurn(emulator);
    } catch (error) {
      giveUp(error);
    }
  });
}

/** @returns {Promise<Emulator | void>} */
async function start() {
  const opening = await open();
  const fingerprint = opening.fingerprint();
  if (fingerprint) showCatalogue(fingerprint);
  if (fingerprint && location.protocol === "file:") return cover(FROM_DISK);
  const emulator = fingerprint ? await switchOnCatalogue(opening) : opening.switchOn();
  followSize(emulator);
  followPointers(emulator);
  followKeyboard(emulator);
  followVisibility(emulator);
  startSoundAtGesture(emulator.sampleRate);
  startToolbar(emulator);
  startFiles(emulator);
  awaitTurn(emulator);
  if (emulator.isReplay && new URLSearchParams(location.search).has("fast")) hurry(emulator);
  return emulator;
}

/** For the console, and for benchmarks. */
export const running = start().catch(giveUp);
