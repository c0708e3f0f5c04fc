import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { play, profile, visit } from "./visit.js";
import { aee, eventually, pack, read, serve, write } from "./workshop.js";

function publish(folder, version, key = "my.key") {
  aee("publish", folder, "--key", key, pack("probe", { version, isPublishable: true }));
}

publish("first", "1");
publish("second", "2");
publish("second", "2");
publish("stranger", "3", "other.key");

/** A host that serves `edition` under /site/, and lets `onPackage` answer for packages. */
async function host(test) {
  const site = { edition: "first", onPackage: undefined, packages: 0, context: await profile(test) };
  const origin = await serve(({ pathname }, response) => {
    const bytes = read(pathname.replace("/site", site.edition));
    const isPackage = pathname.endsWith(".aee");
    site.packages += isPackage;
    if (isPackage && site.onPackage) site.onPackage(response, bytes);
    else response.writeHead(200, { "content-type": "text/html", "cache-control": "max-age=600" }).end(bytes);
    return "taken";
  });
  const options = { catalogue: `${origin}/site/`, context: site.context };
  site.visit = (title = "", more = {}) =>
    visit(test, `${options.catalogue}play.html#${title}`, { ...options, ...more });
  site.play = (count) => play(test, `${options.catalogue}play.html#probe`, { ...options, count });
  return site;
}

/** On a first visit, presses SELECT through the Shop's screens, up to the one that fetches the package. */
async function order(site, shop) {
  const before = site.packages;
  await shop.page.locator("#veil").waitFor({ state: "hidden" });
  await eventually(
    () => shop.page.evaluate(() => Object.keys(localStorage).some((key) => /catalogues/.test(key))),
    true,
  );
  // The index has been read, and the Shop lists it at its next look.
  await shop.page.evaluate(async () => (await (await import("aee/main.js")).running).skip(500));
  await shop.page.evaluate(() => new Promise(requestAnimationFrame));
  await shop.press("Enter", "Enter");
  await eventually(() => site.packages, before + 1);
}

test("what the Shop installs is in the launcher at once, and on the next visit", async (t) => {
  const site = await host(t);
  const shop = await site.visit();
  await order(site, shop);
  await eventually(() => shop.kept(), ["probe"]);
  await shop.press("Escape", "ArrowLeft", "Enter");
  await shop.logs("start 0");

  const later = await site.visit();
  await later.page.locator("#veil").waitFor({ state: "hidden" });
  await later.press("Enter");
  await later.logs("start 0");
  assert.equal(site.packages, 1);
});

test("the Shop removes a title, and leaves its saves", async (t) => {
  const site = await host(t);
  const shop = await site.visit();
  await order(site, shop);
  await eventually(() => shop.kept(), ["probe"]);
  const game = await site.play(0);
  await game.page.keyboard.press("Enter");
  await game.logs("press select", "release select");
  await game.page.close({ runBeforeUnload: true });
  await shop.press("Backspace", "Enter", "ArrowRight", "Enter", "Enter");
  await eventually(() => shop.kept(), []);
  await site.play(1);
});

test("cancelling a download drops its connection, and installs nothing", async (t) => {
  const site = await host(t);
  let closing;
  site.onPackage = (response, bytes) => {
    closing = once(response, "close");
    response.writeHead(200).write(bytes.subarray(0, 100));
  };
  const shop = await site.visit("", { before: [patient] });
  await order(site, shop);
  await shop.page.keyboard.press("Backspace");
  await closing;
  assert.deepEqual(await shop.kept(), []);
});

/** The page waits for ever for a server that is silent. */
function patient() {
  const usual = setTimeout;
  window.setTimeout = (action, delay) => (delay === 15_000 ? 0 : usual(action, delay));
}

/** The page gives up on a silent server when `giveUp` is called. */
function impatient() {
  const usual = setTimeout;
  window.setTimeout = (action, delay) => {
    if (delay !== 15_000) return usual(action, delay);
    window.giveUp = action;
  };
}

const FAULTS = {
  "answered 404": (response) => response.writeHead(404).end(),
  "has been changed": (response, bytes) => response.end(bytes.reverse()),
  "ends after 100 of": (response, bytes) => response.end(bytes.subarray(0, 100)),
  // It never ends, so the page must stop by itself.
  "is larger than": (response, bytes) => response.write(Buffer.concat([bytes, bytes])),
  "connection was cut": (response, bytes) => response.write(bytes.subarray(0, 100), () => response.destroy()),
};

test("a package that does not come whole is refused with the cause, and the installed one plays", async (t) => {
  const site = await host(t);
  const shop = await site.visit();
  await order(site, shop);
  await eventually(() => shop.kept(), ["probe"]);
  site.edition = "second";
  for (const [cause, fault] of Object.entries(FAULTS)) {
    site.onPackage = fault;
    const game = await site.play(0);
    await game.notices(cause);
    await game.page.close();
  }

  site.onPackage = (response, bytes) => response.write(bytes.subarray(0, bytes.length / 2));
  const game = await site.visit("probe", { before: [impatient] });
  await game.page.getByText(/Loading… \d+%/).waitFor();
  await game.page.evaluate(() => giveUp());
  await game.notices("sent nothing for 15 s");
  await game.logs("start 0");
});

test("an older index and another key are refused, until the catalogue is added again", async (t) => {
  const site = await host(t);
  site.edition = "second";
  const game = await site.play(0);
  for (const [edition, cause] of [
    ["first", "is older than"],
    ["stranger", "its key has changed"],
  ]) {
    site.edition = edition;
    await game.page.reload();
    await game.notices(cause);
  }
  assert.equal(site.packages, 1);
  game.lines = [];
  await game.pick("About this catalogue", "Remove and add again");
  await game.logs("start 0");

  write(
    "stranger/catalogue.toml",
    read("stranger/catalogue.toml").toString().replace('version = "3"', 'version = "4"'),
  );
  await game.page.reload();
  await game.notices("changed since it was signed");
});
