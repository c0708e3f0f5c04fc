import assert from "node:assert/strict";
import { test } from "node:test";
import { play, profile, visit } from "./visit.js";
import { aee, eventually, pack, probe, serve } from "./workshop.js";

const BUY = "https://example.org/buy";
const terms = (more) => `[terms]\nbuy = "${BUY}"\n${more}`;

const bare = pack("bare", { classId: 0x4e070021, more: terms(""), isPublishable: true });
const key = aee("publish", "site", "--key", "my.key", bare).match(/Public key: +(\S+)/)[1];
aee("publish", "elsewhere", "--key", "other.key", bare);
const PAGE = probe("demo", { more: terms(`key = "${key}"\ndemo = { uses = 2, days = 3 }`) });

function issue(name, keyFile = "my.key", ...more) {
  aee("licence", "issue", name, "--key", keyFile, "--buyer", "Bo", "-o", "bought.aeelicence", ...more);
  return "bought.aeelicence";
}

async function isTurnedAway(game, cause) {
  await game.notices(cause);
  assert.equal(await game.page.getByRole("alert").getByRole("link").getAttribute("href"), BUY);
  assert.deepEqual(
    game.lines.filter((line) => line.startsWith("start")),
    [],
  );
}

async function reload(game) {
  game.lines = [];
  await game.page.reload();
}

test("a demo ends after its uses, and a licence brings it back with its saves", async (t) => {
  const game = await play(t, PAGE);
  await game.page.keyboard.press("Enter");
  await game.logs("press select", "release select");
  await reload(game);
  await eventually(() => game.lines.at(-1), "start 1");
  await reload(game);
  await isTurnedAway(game, "The demo has ended");

  await game.drop(issue("demo", "other.key"));
  await game.notices("is not the key of demo's publisher");
  await game.drop(issue("bare"));
  await game.notices("it is for bare");
  await game.choose(issue("demo"), "Open a file");
  await game.notices("demo is yours for good");
  await eventually(() => game.lines.at(-1), "start 1");
  await reload(game);
  await eventually(() => game.lines.at(-1), "start 1");
});

test("a demo ends after its days, and an older state does not bring them back", async (t) => {
  const context = await profile(t);
  const first = await play(t, PAGE, { context });
  await first.page.keyboard.press("k");
  await first.download("early.aeestate", "Save states", "Quick slot: 2", "Download it");
  await first.page.close({ runBeforeUnload: true });
  const later = () => {
    const Usual = Date;
    window.Date = class extends Usual {
      constructor() {
        super(Usual.now() + 3 * 24 * 3600_000);
      }
    };
  };
  const game = await visit(t, PAGE, { context, before: [later] });
  await isTurnedAway(game, "The demo has ended");
  await game.drop("early.aeestate");
  await game.notices(/early.aeestate: .*The demo has ended/);
});

test("removing a package and installing it again does not reset its demo", async (t) => {
  const game = await play(t, probe("host", { classId: 0x4e070022 }));
  for (let use = 0; use < 2; use++) {
    await game.drop("demo.aee");
    await game.notices("Installed demo");
    assert.equal(game.lines.at(-1), "start 0");
    const reloading = game.page.waitForEvent("load");
    await game.menu("Saves and applets", "Remove demo");
    await reloading;
    await game.page.locator("#veil").waitFor({ state: "hidden" });
  }
  game.lines = [];
  await game.drop("demo.aee");
  await isTurnedAway(game, "The demo has ended");
});

test("a stranger's package of the same name has terms of its own", async (t) => {
  const context = await profile(t);
  const game = await play(t, PAGE, { context });
  await game.drop(issue("demo"));
  await game.notices("demo is yours for good");
  await game.page.close({ runBeforeUnload: true });
  const stranger = await visit(t, probe("Demo", { classId: 0x4e070023, more: terms("") }), { context });
  await isTurnedAway(stranger, "It needs a licence");
});

test("the catalogue's key signs for a title that names none, on the catalogue's page only", async (t) => {
  const catalogue = `${await serve()}/site/`;
  const game = await visit(t, `${catalogue}play.html#bare`, { catalogue });
  await isTurnedAway(game, "It needs a licence");
  await game.drop(issue("bare", "other.key"));
  await game.notices("is not the key of bare's publisher");
  await game.drop(issue("bare", "my.key", "--until", "2999-01-31"));
  await game.notices("bare is yours until 2999-01-31");
  await game.logs("start 0");

  aee("export", bare);
  const exported = await visit(t, "bare.html");
  await isTurnedAway(exported, "It needs a licence");
  await exported.drop("bought.aeelicence");
  await exported.notices("names no key");
});
