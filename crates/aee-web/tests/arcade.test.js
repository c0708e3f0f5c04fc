import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { phone, play, profile, visit } from "./visit.js";
import { aee, eventually, pack, path, root, run, serve, write } from "./workshop.js";

const MARKUP = `</script><img src=x onerror=alert(1)>"&amp;{{cards}}`;
const FOLDER = "deep/my games";
const sold = `privileges = ["shared_files"]
author = "Ada"
description = "Find the way out."
descriptions = { zh = "找到出口。" }
[terms]
buy = "https://example.org/buy?a=1&b=\\"2"
price = "$3"
demo = { uses = 5 }`;
const marked = `author = ${JSON.stringify(MARKUP)}\ndescription = ${JSON.stringify(MARKUP)}`;
write(
  "manifest.toml",
  'format = 1\nname = "shortcut"\nversion = "1"\nabi = 1\n[add_on]\nfor = "tank"\nargs = ["level=2"]',
);
run("zip", "-q", "shortcut.aee", "manifest.toml");
const report = aee(
  ...["publish", FOLDER, "--key", "my.key", "--name", MARKUP],
  pack("迷宫", { title: "Maze", more: sold, isPublishable: true }),
  pack("odd", { title: MARKUP, classId: 0x4e070021, more: marked, isPublishable: true }),
  "shortcut.aee",
  ...["notes", "word-count"].map((name) => join(root, `assets/packages/${name}.aee`)),
);
const requests = [];
const catalogue = `${await serve(({ pathname }) => requests.push(pathname))}/${encodeURI(FOLDER)}/`;

const card = (page, name) => page.locator(`article[data-name="${name}"]`);
const shown = (page) =>
  page.locator("article:visible").evaluateAll((cards) => cards.map(({ dataset }) => dataset.name));
const fetched = () => requests.splice(0).flatMap((name) => name.match(/packages\/(.*)-\w+\.aee/)?.[1] ?? []);

test("it lists each title with its terms, and says how to add the catalogue", async (t) => {
  const { page } = await visit(t, catalogue, { catalogue });
  assert.deepEqual(await shown(page), ["odd", "tank", "迷宫", "notes", "word-count"]);
  const words = await card(page, "迷宫").innerText();
  for (const part of ["Ada", "$3 · Demo: 5 uses", "Find the way out.", "write to the shared folder"])
    assert.ok(words.includes(part), words);
  assert.equal(
    await page.getByRole("link", { name: "Buy Maze" }).getAttribute("href"),
    'https://example.org/buy?a=1&b="2',
  );
  assert.equal(await card(page, "word-count").locator(".play").count(), 0);
  assert.equal(await card(page, "tank").locator("li").getAttribute("data-name"), "shortcut");
  assert.equal(await page.locator("footer pre").first().innerText(), `aee catalogue add ${catalogue}`);
  assert.ok(report.includes(`Fingerprint: ${await page.locator("#fingerprint").innerText()}\n`));

  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download Notes" }).click();
  await (await downloading).saveAs(path("downloaded.aee"));
  assert.equal((await downloading).suggestedFilename(), "notes.aee");
  aee("install", "downloaded.aee");
});

test("on a phone nothing is too wide, and each picture comes when it is near", async (t) => {
  const { page } = await visit(t, catalogue, { catalogue, ...phone(320, 568) });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  const pictures = await page.locator("main img").all();
  assert.ok(pictures.length >= 5);
  for (const picture of pictures) {
    assert.equal(await picture.getAttribute("loading"), "lazy");
    await picture.evaluate((image) => image.scrollIntoView());
    await eventually(() => picture.evaluate((image) => image.naturalWidth > 0), true);
  }
});

test("search finds titles by their words in any language, and by their add-ons", async (t) => {
  const { page } = await visit(t, catalogue, { catalogue, locale: "zh-CN" });
  assert.equal(await card(page, "迷宫").locator(".about").innerText(), "找到出口。");
  for (const [words, names, count] of [
    ["ADA way", ["迷宫"], "1 found"],
    ["出口", ["迷宫"], "1 found"],
    ["shortcut", ["tank"], "1 found"],
    ["ada shortcut", [], "Nothing found"],
  ]) {
    await page.getByRole("searchbox").fill(words);
    assert.deepEqual([await shown(page), await page.getByRole("status").innerText()], [names, count]);
  }
});

test("a search from far down the page shows its first find", async (t) => {
  const { page } = await visit(t, catalogue, { catalogue, ...phone(320, 568) });
  await card(page, "notes").scrollIntoViewIfNeeded();
  await page.getByRole("searchbox").fill("version");
  const { y } = await card(page, "odd").boundingBox();
  assert.ok(y > 0 && y < 200, `it is at ${y}`);
});

test("what authors and publishers write stays text", async (t) => {
  const arcade = await visit(t, catalogue, { catalogue });
  const { page } = arcade;
  assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [MARKUP, MARKUP]);
  for (const part of ["h2", ".about", "header p"])
    assert.ok((await card(page, "odd").locator(part).textContent()).startsWith(MARKUP));
  assert.equal(await page.locator("[onerror]").count(), 0);
  await card(page, "odd").locator(".play").click();
  await arcade.logs("start 0");
  await eventually(() => page.locator("h1").textContent(), MARKUP);
  assert.equal(await page.locator("[onerror]").count(), 0);
});

test("a title plays from the one player, keeps its saves, and is not installed", async (t) => {
  const context = await profile(t);
  const game = await visit(t, catalogue, { catalogue, context });
  await game.page.getByRole("link", { name: "Try Maze" }).click();
  await game.logs("start 0");
  await game.page.locator("#veil").waitFor({ state: "hidden" });
  assert.equal(await game.page.title(), "Maze");
  await game.page.keyboard.press("Enter");
  await game.logs("press select", "release select");
  assert.deepEqual(await game.kept(), []);
  await game.page.getByRole("link", { name: "All titles" }).click();
  await game.page.getByRole("searchbox").waitFor();
  await play(t, `${catalogue}play.html#迷宫`, { catalogue, context, count: 1 });
  await play(t, `${catalogue}play.html#odd`, { catalogue, context });

  const files = readdirSync(path(FOLDER), { recursive: true });
  assert.deepEqual(files.filter((name) => name.endsWith(".html")).sort(), ["index.html", "play.html"]);
  assert.deepEqual(
    files.filter((name) => /(^|\/)[._]/.test(name)),
    [".nojekyll"],
  );
});

for (const [name, title, packages] of [
  ["notes", "Notes", ["word-count", "notes"]],
  ["shortcut", "Invincible Tank", ["shortcut"]],
]) {
  test(`${name} comes with what it needs, and no more`, async (t) => {
    fetched();
    const { page } = await visit(t, `${catalogue}play.html#${name}`, { catalogue });
    await page.locator("#veil").waitFor({ state: "hidden" });
    assert.deepEqual([await page.title(), fetched()], [title, packages]);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}

test("a title that is gone is named", async (t) => {
  const game = await visit(t, `${catalogue}play.html#gone`, { catalogue });
  await game.notices("this catalogue has no gone");
});

test("from a disk, both pages say what to do", async (t) => {
  const folder = `${pathToFileURL(path(FOLDER))}/`;
  const arcade = await visit(t, `${folder}index.html`, { catalogue: folder });
  await arcade.notices("python3 -m http.server");
  assert.equal(await arcade.page.locator("#address").innerText(), `'${path(FOLDER)}/'`);
  await arcade.page.getByRole("link", { name: "Try Maze" }).click();
  await arcade.page.locator("#veil").filter({ hasText: "python3 -m http.server" }).waitFor();
});
