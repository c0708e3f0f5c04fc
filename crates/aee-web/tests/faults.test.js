import assert from "node:assert/strict";
import { test } from "node:test";
import { fromBase91 } from "../page/base91.js";
import { play, visit } from "./visit.js";
import { aee, eventually, failure, probe, read, root, run, write } from "./workshop.js";

const PAGE = probe("probe");

test("a dropped or chosen package is installed until it is removed", async (t) => {
  probe("second", { classId: 0x4e070022 });
  const game = await play(t, PAGE);
  await game.drop("second.aee");
  await game.notices("Installed second.");
  await game.logs("stop 0", "start 0");
  await game.choose(`${root}/tests/fixtures/0.1/snake.aee`, "Open a file");
  await game.notices("Installed snake.");
  await game.page.reload();
  await game.menu("Saves and applets");
  const reloading = game.page.waitForEvent("load");
  await game.page.getByRole("button", { name: "Remove second" }).click();
  await reloading;
  await game.menu("Saves and applets");
  await eventually(() => game.page.getByRole("listitem").allTextContents(), ["snakeRemove"]);
});

test("a dropped add-on starts its applet again, and is refused if that is missing", async (t) => {
  const game = await play(t, PAGE);
  for (const applet of ["absent", "probe"]) {
    write("manifest.toml", `format = 1\nname = "more"\nversion = "1"\nabi = 1\nadd_on.for = "${applet}"`);
    run("zip", "-q", `for-${applet}.aee`, "manifest.toml");
  }
  await game.drop("more.aee", read("for-absent.aee"));
  await game.notices("more is an add-on for absent, and no such applet is installed");
  await game.drop("more.aee", read("for-probe.aee"));
  await game.notices("Installed more.");
  await game.logs("stop 0", "start 0");
});

test("a bad file is refused in the desktop's words, and the applet plays on", async (t) => {
  const game = await play(t, PAGE);
  write("empty.aee", "");
  write("cut.aee", read("probe.aee").subarray(0, 200));
  write("module.wasm", "\0asm\x01\0\0\0junk");
  run("zip", "-q", "junk.aee", "manifest.toml", "module.wasm");
  write("<b>.aeesave", read("probe.aee"));
  for (const name of ["empty.aee", "cut.aee", "junk.aee", "<b>.aeesave"]) {
    const refusal = name.endsWith(".aee") ? failure("install", name) : failure("files", "import", name);
    await game.drop(name);
    await game.notices(refusal.slice(refusal.indexOf(name)).trim());
  }
  await game.drop("film.aee", (64 << 20) + 1);
  await game.notices("film.aee: it is larger than");
  await game.page.keyboard.press("ArrowUp");
  await game.logs("press up", "release up");
});

for (const [fault, key] of [
  ["an endless loop", "3"],
  ["a crash", "4"],
]) {
  test(`${fault} shows the desktop's screen, and the handset goes on`, async (t) => {
    write("keys", `1s tap ${key}`);
    const words = "run probe.aee --headless --script keys --screenshot desktop.png".split(" ");
    failure(...words);
    const game = await play(t, PAGE);
    const desktop = await game.picture(read("desktop.png"));
    await game.page.keyboard.press(key);
    await eventually(async () => (await game.picture()) === desktop, true);
    await game.page.keyboard.press("Escape");
    await game.page.keyboard.press("Enter");
    await eventually(() => game.lines.includes("start 0"), true);
  });
}

test("a title stays text", async (t) => {
  const title = `</script></title><img src=x onerror=alert(1)>"&amp;{{player}}`;
  const { page } = await play(t, probe("hostile", { title }));
  assert.equal(await page.title(), title);
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), title);
  assert.equal(await page.locator("img").count(), 1);
});

const OLD_BROWSERS = {
  "no WebAssembly": () => delete window.WebAssembly,
  "no DecompressionStream": () => delete window.DecompressionStream,
  "an early WebAssembly": () => {
    WebAssembly.instantiate = () => Promise.reject(new WebAssembly.CompileError("unknown opcode"));
  },
};

for (const [lack, script] of Object.entries(OLD_BROWSERS)) {
  test(`a browser with ${lack} gets a sentence`, async (t) => {
    const { page } = await visit(t, PAGE, { before: [script] });
    await page.getByText("This browser is too old").click();
  });
}

test("the launcher's page has everything that is installed, and an applet's has only itself", async (t) => {
  aee("install", "probe.aee");
  for (const [name, isWhole] of [
    ["launcher", true],
    ["tank", false],
  ]) {
    aee("export", name);
    const game = await visit(t, `${name}.html`);
    await game.page.locator("#veil").waitFor({ state: "hidden" });
    const bundle = Buffer.from(fromBase91(await game.page.locator("#bundle").textContent()));
    assert.deepEqual(
      ["tank", "path-lab", "probe"].map((name) => bundle.includes(`packages/${name}`)),
      [true, isWhole, isWhole],
    );
  }
});
