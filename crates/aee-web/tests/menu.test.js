import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, play, steppedDisplay } from "./visit.js";
import { aee, eventually, failure, probe, read, write } from "./workshop.js";

const PAGE = probe("probe");

const news = ({ page }, hasText) => page.getByRole("status").filter({ hasText }).waitFor();

test("a remapped key and another handset are there at the next visit", async (t) => {
  const game = await play(t, PAGE);
  await game.menu("Keys", "Up: Up, W");
  await game.page.getByRole("group", { name: "Press the key" }).waitFor({ state: "attached" });
  await game.page.keyboard.press("ShiftLeft");
  await game.pick("Back", "Handset", "Basic");
  await game.logs("stop 0", "start 0");
  await game.page.reload();
  await eventually(() => game.lines.splice(0).at(-1), "start 0");
  await eventually(() => game.page.locator("#screen").getAttribute("width"), "120");
  for (const key of ["w", "ShiftLeft"]) await game.page.keyboard.press(key);
  await game.logs("press up", "release up");
});

test("a finger works the menu of a small phone, and a state outlasts the visit", async (t) => {
  const game = await play(t, PAGE, phone(320, 568, 2));
  const tap = async (...names) => {
    for (const name of names) await game.page.getByRole("button", { name }).first().tap();
  };
  await tap("Menu", "Save states", "Slot 1: Empty");
  await news(game, "Slot 1 saved");
  const stored = () => import("aee/database.js").then(({ Shelf }) => new Shelf("aee-states", "states").all());
  await eventually(async () => (await game.page.evaluate(stored)).length, 1);
  await game.page.reload();
  await game.page.locator("#veil").waitFor({ state: "hidden" });
  await tap("Menu", "Save states", /^Slot 1: 2/, "Load");
  await news(game, "State loaded");
});

test("a state goes to the desktop, comes back, and asks about newer saves", async (t) => {
  const game = await play(t, PAGE);
  await game.page.keyboard.press("k");
  await game.download("page.aeestate", "Save states", "Quick slot: 2", "Download it");
  write("keys", "0s tap select\n1s tap select");
  aee(..."run page.aeestate --headless --script keys --for 2s --save-state desk.aeestate".split(" "));
  await game.page.keyboard.press("F1");
  await game.page.keyboard.press("Enter");
  await game.logs("Quick slot saved", "Saved aee-1.aeestate", "press select", "release select");
  await game.choose("desk.aeestate", "Open a file");
  await game.pick("Load, and replace them");
  await news(game, "State loaded");
  await game.page.reload();
  await eventually(() => game.lines.at(-1), "start 2");
});

test("the tank looks the same on a page as in the desktop's state, and a cut one is refused", async (t) => {
  const words = "run tank --headless --device basic --arg level=3 --arg autopilot --for 9s";
  aee(...words.split(" "), "--save-state", "tank.aeestate", "--screenshot", "tank.png");
  write("cut.aeestate", read("tank.aeestate").subarray(0, 9000));
  const game = await play(t, PAGE);
  await game.page.keyboard.press("p");
  await game.choose("cut.aeestate", "Open a file");
  await game.notices(failure("run", "cut.aeestate", "--headless").replace("error: ", "").trim());
  await game.page.keyboard.press("F1");
  await game.choose("tank.aeestate", "Open a file");
  await eventually(() => game.picture(), await game.picture(read("tank.png")));
});

test("holding the toolbar's button rewinds, and undoes what was saved", async (t) => {
  const game = await play(t, PAGE, { before: [steppedDisplay] });
  const showFrames = (count) => game.page.evaluate((count) => showFrames(count, 60), count);
  for (let press = 0; press < 2; press++) {
    await game.page.keyboard.press("Enter");
    await showFrames(60);
  }
  await game.page.getByRole("button", { name: "Rewind" }).hover();
  await game.page.mouse.down();
  await showFrames(45);
  await news(game, "Rewinding");
  await game.page.mouse.up();
  await showFrames(2);
  assert.equal(await game.page.getByRole("status").textContent(), "");
  await game.page.reload();
  await eventually(() => game.lines.at(-1), "start 1");
});
