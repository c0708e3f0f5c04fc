// The way to the catalogue that the page is part of. An exported page never takes it, and its policy forbids it.

import { flush, readFile, removeFile, writeFile } from "aee/files.js";

/** How long a server may send nothing. */
const STALL_SECONDS = 15;

/** @returns {string} */
export function catalogueAddress() {
  return new URL(".", location.href).href;
}

/** One file on its way. The player looks at it now and then, since it cannot wait. */
export class Fetch {
  received = 0;
  /** @type {string | undefined} */
  failure;
  /** @type {Uint8Array | undefined} */
  bytes;
  #hasAnswered = false;
  #stopper = new AbortController();
  /** @type {number | undefined} */
  #stall;

  /**
   * @param {string} path Within the catalogue.
   * @param {number} limit It stops after this many bytes and one more.
   */
  constructor(path, limit) {
    this.#run(path, limit).catch(() => {
      this.#fail(
        this.#hasAnswered ? "the connection was cut" : "the server cannot be reached, or leads to another site",
      );
    });
  }

  cancel() {
    clearTimeout(this.#stall);
    this.#stopper.abort();
  }

  /** @param {string} cause Only the first counts. */
  #fail(cause) {
    this.failure ??= cause;
    this.cancel();
  }

  #awaitMore() {
    clearTimeout(this.#stall);
    this.#stall = setTimeout(() => this.#fail(`the server sent nothing for ${STALL_SECONDS} s`), STALL_SECONDS * 1000);
  }

  /**
   * @param {string} path
   * @param {number} limit
   */
  async #run(path, limit) {
    this.#awaitMore();
    // A cached index or package may be of an earlier publication, so the server is asked.
    const response = await fetch(catalogueAddress() + path, { cache: "no-cache", signal: this.#stopper.signal });
    this.#hasAnswered = true;
    if (!response.ok || !response.body) return this.#fail(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const chunks = [];
    while (this.received <= limit) {
      this.#awaitMore();
      const { value } = await reader.read();
      if (value === undefined) break;
      chunks.push(value);
      this.received += value.length;
    }
    this.cancel();
    this.bytes = new Uint8Array(await new Blob(chunks).slice(0, limit + 1).arrayBuffer());
  }
}

/** @returns {string} */
function pinPath() {
  return `page/catalogues/${encodeURIComponent(new URL(catalogueAddress()).pathname)}`;
}

/** @returns {string | undefined} The catalogue's key and sequence, as this browser last saw them. */
export function readPin() {
  const length = readFile(pinPath(), 0, new Uint8Array());
  if (length === undefined) return undefined;
  const bytes = new Uint8Array(length);
  readFile(pinPath(), 0, bytes);
  return new TextDecoder().decode(bytes);
}

/** @param {string} text */
export function writePin(text) {
  writeFile(pinPath(), new TextEncoder().encode(text));
}

export function forgetPin() {
  removeFile(pinPath());
  flush();
}
