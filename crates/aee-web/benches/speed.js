// The page's size and speed in Chromium, each beside its target. It fails if one is missed.

import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { aee, launchChromium, path, read } from "../tests/workshop.js";

const browser = await launchChromium();

/**
 * @param {string} figure
 * @param {number} measured
 * @param {{ least?: number, most?: number }} target
 */
function report(figure, measured, { least = 0, most = Infinity }) {
  const isMet = measured >= least && measured <= most;
  const target = least > 0 ? `at least ${least}` : `at most ${most}`;
  console.log(`${figure}: ${measured.toFixed(2)} (${target})${isMet ? "" : " MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

/**
 * Opens the tank on a phone.
 * @param {string[]} args
 * @returns {Promise<import("playwright-core").Page>}
 */
async function openTank(args) {
  aee("export", "tank", "--seed", "0", ...args.flatMap((arg) => ["--arg", arg]));
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true });
  await page.goto(pathToFileURL(path("tank.html")).href);
  await page.locator("#veil").waitFor({ state: "hidden" });
  return page;
}

/** @returns {Promise<number>} */
async function unpacedSpeed() {
  const page = await openTank(["level=3", "autopilot"]);
  const speeds = [];
  for (let round = 0; round < 9; round++) {
    const milliseconds = await page.evaluate(async () => {
      const emulator = await (await import("aee/main.js")).running;
      const start = performance.now();
      emulator.shutDown();
      emulator.restart();
      emulator.skip(10_000);
      return performance.now() - start;
    });
    speeds.push(10_000 / milliseconds);
  }
  await page.close();
  return Math.max(...speeds);
}

/**
 * The game's speed as a part of real time, and the frames that reach the canvas as a part of a headless run's.
 * @returns {Promise<{ speed: number, frames: number }>}
 */
async function throttledArena() {
  const args = ["enemies=32"];
  const seconds = 10;
  aee(
    "run",
    "tank",
    "--headless",
    "--for",
    `${seconds}s`,
    "--report",
    "report.json",
    ...args.flatMap((arg) => ["--arg", arg]),
  );
  const fullRate = (JSON.parse(read("report.json").toString()).frames - 1) / seconds;
  const page = await openTank(args);
  await page.keyboard.press("Shift");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await setTimeout(3000);
  const { speed, rate } = await page.evaluate(async (seconds) => {
    // The arena logs a line for each of its seconds.
    const lines = [];
    console.info = () => lines.push(performance.now());
    const context = document.querySelector("#screen").getContext("2d");
    let pictures = 0;
    context.putImageData = (...words) => {
      pictures++;
      CanvasRenderingContext2D.prototype.putImageData.apply(context, words);
    };
    const start = performance.now();
    await new Promise((resolve) => window.setTimeout(resolve, seconds * 1000));
    return {
      speed: ((lines.length - 1) * 1000) / (lines.at(-1) - lines[0]),
      rate: (pictures * 1000) / (performance.now() - start),
    };
  }, seconds);
  return { speed, frames: rate / fullRate };
}

aee("export", "tank");
report("The tank's page, in MB", read("tank.html").length / 1e6, { most: 2.5 });
report("Level 3, unpaced and warm, in times real time", await unpacedSpeed(), { least: 20 });
const arena = await throttledArena();
report("The 32-hunter arena at a quarter of the CPU, as a part of real time", arena.speed, { least: 0.99 });
report("The part of its frames that reach the canvas", arena.frames, { least: 0.99 });
await browser.close();
