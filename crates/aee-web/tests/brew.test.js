import { test } from "node:test";
import { play, visit } from "./visit.js";
import { aee, eventually, probe, read, root, run, write } from "./workshop.js";

// The fixture is a package of the test applet, and has its .mif among its resources.
run("unzip", "-q", `${root}/tests/fixtures/0.1.1/pebble.aee`, "resources/*");

/** Zips the applet's files around one form of its module, and answers the zip's name. */
function zipOf(form) {
  write("resources/pebble.mod", read(`${root}/tests/brew/${form}.mod`));
  run("zip", "-qr", `${form}.zip`, "resources");
  return `${form}.zip`;
}

for (const form of ["plain", "converted"]) {
  test(`a ${form} BREW module draws and costs the same as on the desktop`, async (t) => {
    write("keys", "250ms tap right\n450ms tap select\n650ms call\n950ms hangup\n1150ms tap select\n");
    const outputs = ["--record", "run.aeerec", "--report", "run.json"];
    aee("run", zipOf(form), "--headless", "--script", "keys", "--for", "5s", ...outputs);
    aee("export", "run.aeerec");
    const { page } = await visit(t, "run.html?fast");
    const cycles = String(JSON.parse(read("run.json")).total_cycles);
    await eventually(() => page.evaluate(() => ({ ...document.body.dataset })), { replay: "matches", cycles });
  });
}

test("an exported module plays, and keeps its file in the browser", async (t) => {
  aee("export", zipOf("converted"));
  const game = await visit(t, "pebble.html");
  await game.logs("start 0 welcome");
  await game.page.locator("#veil").waitFor({ state: "hidden" });
  await game.page.keyboard.press("Enter");
  await eventually(() => game.page.evaluate(() => Object.keys(localStorage).some((key) => /count/.test(key))), true);
  await game.page.reload();
  await eventually(() => game.lines.at(-1), "start 1 welcome");
});

test("the launcher's page installs a module's zip, and still has it at the next visit", async (t) => {
  aee("export", "launcher");
  const handset = await visit(t, "launcher.html");
  await handset.choose(zipOf("plain"), "Open a file");
  await handset.notices("Installed pebble.");
  await handset.logs("start 0 welcome");
  const warnings = [];
  handset.page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  await handset.page.reload();
  await handset.page.locator("#veil").waitFor({ state: "hidden" });
  await eventually(
    async () => [await handset.kept(), warnings.filter((text) => /left out/.test(text))],
    [["pebble"], []],
  );
});

test("another applet's page says why it cannot open a module", async (t) => {
  const game = await play(t, probe("probe"));
  await game.drop(zipOf("plain"));
  await game.notices(/plain\.zip: .*built without their engine/);
  await game.drop("pebble.aee", read(`${root}/tests/fixtures/0.1.1/pebble.aee`));
  await game.notices(/pebble\.aee: .*built without their engine/);
});
