// A page in Chromium. Every visit also checks that it meets no error, and asks for nothing beyond its catalogue.

import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { eventually, launchChromium, path, read } from "./workshop.js";

const browser = await launchChromium();
after(() => browser.close());

export function phone(width, height, deviceScaleFactor = 3) {
  return { viewport: { width, height }, deviceScaleFactor, isMobile: true, hasTouch: true };
}

/** Gives the page a display that shows a picture only when `showFrames` asks for it. */
export function steppedDisplay() {
  let waiting;
  window.displayTime = 0;
  window.requestAnimationFrame = (callback) => {
    waiting = callback;
  };
  window.showFrames = (count, hertz) => {
    for (let frame = 0; frame < count; frame++) {
      window.displayTime += 1000 / hertz;
      waiting(window.displayTime);
    }
  };
}

export async function profile(test, options = {}) {
  const context = await browser.newContext(options);
  test.after(() => context.close());
  return context;
}

class Visit {
  lines = [];

  constructor(page) {
    this.page = page;
  }

  /** Waits for the applet to log exactly these lines since the last call. */
  async logs(...lines) {
    await eventually(() => this.lines, lines);
    this.lines = [];
  }

  async notices(pattern, frame = this.page) {
    await frame.getByRole("alert").filter({ hasText: pattern }).waitFor();
  }

  /** Opens the menu and chooses these lines in turn. It does nothing until the player has loaded. */
  async menu(...lines) {
    await this.page.locator("#veil").waitFor({ state: "hidden" });
    await this.page.getByRole("button", { name: "Menu", exact: true }).click();
    await this.pick(...lines);
  }

  async pick(...lines) {
    for (const name of lines) await this.page.getByRole("button", { name }).first().click();
  }

  async choose(file, ...lines) {
    const choosing = this.page.waitForEvent("filechooser");
    await this.menu(...lines);
    await (await choosing).setFiles(path(file));
  }

  async download(file, ...lines) {
    const downloading = this.page.waitForEvent("download");
    await this.menu(...lines);
    await (await downloading).saveAs(path(file));
  }

  /** Presses each key in turn, and waits for it to change the screen. */
  async press(...keys) {
    for (const key of keys) {
      const before = await this.picture();
      await this.page.keyboard.press(key);
      await eventually(async () => (await this.picture()) === before, false);
    }
  }

  /** `bytes` may be a count of zeros. */
  async drop(name, bytes = read(name)) {
    await this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [name, typeof bytes === "number" ? bytes : [...bytes]],
    );
  }

  /** The names of the packages that the browser keeps for the page. */
  kept() {
    return this.page.evaluate(async () =>
      (await (await import("aee/database.js")).packages.all()).map(({ name }) => name),
    );
  }

  async centreOf(key) {
    const { x, y, width, height } = await this.page.getByRole("button", { name: key, exact: true }).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** The handset's screen, or else a PNG of one, as the browser encodes it. */
  picture(png) {
    return this.page.evaluate(
      async (bytes) => {
        const source = bytes
          ? await createImageBitmap(new Blob([Uint8Array.from(bytes)]))
          : document.querySelector("#screen");
        const canvas = Object.assign(document.createElement("canvas"), { width: source.width, height: source.height });
        canvas.getContext("2d").drawImage(source, 0, 0);
        return canvas.toDataURL();
      },
      png && [...png],
    );
  }
}

/**
 * Opens an exported file or an address. `before` lists functions to run before the page's script, and `catalogue` is
 * the address within which it may fetch.
 */
export async function visit(test, place, { context, before = [], catalogue, ...options } = {}) {
  const page = await (context ?? (await profile(test, options))).newPage();
  const visit = new Visit(page);
  const mishaps = [];
  page.on("console", (message) => message.type() === "info" && visit.lines.push(message.text()));
  page.on("console", (message) => /Content Security/.test(message.text()) && mishaps.push(message.text()));
  page.on("pageerror", (error) => mishaps.push(error.stack));
  page.on("request", (request) => {
    if (catalogue && request.url().startsWith(catalogue)) return;
    if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) mishaps.push(request.url());
  });
  test.after(() => assert.deepEqual(mishaps, []));
  for (const script of before) await page.addInitScript(script);
  await page.goto(new URL(place, pathToFileURL(`${path(".")}/`)).href);
  return visit;
}

/** Visits a page of probe.c, and waits until it is ready for input. */
export async function play(test, place, { count = 0, ...options } = {}) {
  const playing = await visit(test, place, options);
  await playing.logs(`start ${count}`);
  if (options.before?.includes(steppedDisplay)) await playing.page.evaluate(() => showFrames(1, 60));
  await playing.page.locator("#veil").waitFor({ state: "hidden" });
  return playing;
}
