import assert from "node:assert/strict";
import { test } from "node:test";
import { play, profile, visit } from "./visit.js";
import { aee, eventually, probe, read, root, run, serve, write } from "./workshop.js";

const PAGE = probe("probe");
const counts = (count) => Buffer.alloc(20_000, count);

async function count(game, times) {
  for (let press = 0; press < times; press++) {
    await game.page.keyboard.press("Enter");
    await game.logs("press select", "release select");
  }
}

/** Answers the count that the applet starts with. */
async function reload(game) {
  await game.page.reload();
  await eventually(() => game.lines.at(-1)?.startsWith("start"), true);
  return Number(game.lines.splice(0).pop().slice(-1));
}

async function download(game) {
  await game.download("from-page.aeesave", "Saves and applets", "Download saves");
  aee("files", "import", "from-page.aeesave");
  aee("files", "get", "probe", "count");
  return read("count");
}

test("saves last, and no other package sees them, even one of the same name", async (t) => {
  const context = await profile(t);
  const game = await play(t, PAGE, { context });
  await count(game, 2);
  assert.equal(await reload(game), 2);
  await play(t, probe("other"), { context });
  await play(t, probe("Probe", { classId: 0x4e070021 }), { context });
  await play(t, PAGE, { context, count: 2 });
});

test("what a released page stored still opens", async (t) => {
  const context = await profile(t);
  const stored = JSON.parse(read(`${root}/tests/fixtures/0.1.1/browser.json`));
  await context.addInitScript((items) => Object.assign(localStorage, items), stored);
  await play(t, PAGE, { context, count: 3 });
});

test("saves go to the desktop and come back", async (t) => {
  const game = await play(t, PAGE);
  await count(game, 3);
  assert.deepEqual(await download(game), counts(3));
  write("count", counts(7));
  aee("files", "put", "probe", "count");
  aee("files", "export", "probe", "-o", "from-desktop.aeesave");
  await game.page.keyboard.press("F1");
  await game.choose("from-desktop.aeesave", "Saves and applets", /^Load saves/);
  await game.notices("Saved files loaded: 1.");
  assert.equal(game.lines.at(-1), "start 7");
  game.lines = [];
  assert.equal(await reload(game), 7);
});

test("two tabs that save at once leave one's file whole", async (t) => {
  const context = await profile(t);
  const tabs = [await play(t, PAGE, { context }), await play(t, PAGE, { context })];
  await Promise.all([count(tabs[0], 8), count(tabs[1], 5)]);
  await tabs[1].page.close({ runBeforeUnload: true });
  const kept = await reload(tabs[0]);
  const file = await download(tabs[0]);
  assert.ok([5, 8].includes(kept) && [5, 8].includes(file[0]), `it kept ${kept}`);
  assert.deepEqual(file, counts(file[0]));
});

test("with storage full it plays, says so, and can still download its saves", async (t) => {
  const game = await play(t, PAGE);
  await game.page.evaluate(() => {
    for (let size = 1 << 22; size >= 1000; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await count(game, 2);
  await game.notices("Saves will not last");
  assert.deepEqual(await download(game), counts(2));
});

for (const [kind, attribute] of [
  ["cross-origin", ""],
  ["sandboxed", "sandbox=allow-scripts"],
]) {
  test(`the zip plays in a ${kind} iframe`, async (t) => {
    aee("export", "probe.aee", "-o", "game.zip");
    run("unzip", "-o", "game.zip");
    write(
      "host.html",
      `<link rel=icon href=data:,><iframe ${attribute} src=${await serve()}/index.html width=800 height=600>`,
    );
    const host = await visit(t, `${await serve()}/host.html`);
    await host.logs("start 0");
    const frame = host.page.frameLocator("iframe");
    await frame.locator("#screen").click();
    await count(host, 1);
    if (attribute) await host.notices("Saves will not last", frame);
    else assert.equal(await frame.getByRole("alert").count(), 0);
    assert.equal(await reload(host), attribute ? 0 : 1);
  });
}
