import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { steppedDisplay, visit } from "./visit.js";
import { aee, eventually, onPath, path, read, root, run, serve, write } from "./workshop.js";

const fixture = (name) => `${root}/tests/fixtures/0.1/${name}`;
const result = (page) => page.evaluate(() => ({ ...document.body.dataset }));

for (const name of ["tank", "notes", "launcher-basic", "launcher-large"]) {
  test(`release 0.1's ${name} recording gives the same frames and cycles`, async (t) => {
    aee("export", fixture(`${name}.aeerec`), "-o", "replay.html");
    const { page } = await visit(t, "replay.html?fast");
    const cycles = String(JSON.parse(read(fixture(`${name}.json`))).total_cycles ?? 0);
    await eventually(() => result(page), { replay: "matches", cycles });
  });
}

for (const game of ["racer", "platformer"]) {
  test(`the ${game} draws and costs the same as on the desktop`, async (t) => {
    write("keys", "1s tap select\n2s tap select\n3s press right\n3s press up\n5s tap select\n");
    const outputs = ["--record", "game.aeerec", "--report", "game.json"];
    aee("run", game, "--headless", "--script", "keys", "--for", "12s", ...outputs);
    aee("export", "game.aeerec");
    const { page } = await visit(t, "game.html?fast");
    const cycles = String(JSON.parse(read("game.json")).total_cycles);
    await eventually(() => result(page), { replay: "matches", cycles });
  });
}

test("a recording that has lost its input differs, and says where", async (t) => {
  write("changed.aeerec", read(fixture("tank.aeerec")));
  write("input.script", "");
  run("zip", "-q", "changed.aeerec", "input.script");
  aee("export", "changed.aeerec");
  const replay = await visit(t, "changed.html?fast");
  await replay.notices(/frame \d+/i);
  assert.equal((await result(replay.page)).replay, "differs");
});

test("without ?fast a replay takes its own time, and ignores the keyboard", async (t) => {
  aee("run", "tank", "--headless", "--arg", "level=1", "--for", "3s", "--record", "short.aeerec");
  aee("export", "short.aeerec");
  const replay = await visit(t, "short.html", { before: [steppedDisplay] });
  await replay.page.evaluate(async () => void (await (await import("aee/main.js")).running));
  await replay.page.keyboard.down("ArrowUp");
  await replay.page.evaluate(() => showFrames(175, 60));
  assert.deepEqual(await result(replay.page), {});
  await replay.page.evaluate(() => showFrames(10, 60));
  assert.equal((await result(replay.page)).replay, "matches");
});

// Firefox would otherwise call home, at once and often.
const OFFLINE = {
  "network.proxy.type": 0,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.startup.homepage_override.mstone": "ignore",
};

test("Firefox replays the tank", { timeout: 300_000 }, async (t) => {
  aee("export", fixture("tank.aeerec"), "-o", "tank.html");
  write(
    "watcher.html",
    `<iframe src="tank.html?fast"></iframe><script>
      setInterval(() => {
        const { dataset } = frames[0].document.body ?? {};
        if (dataset?.replay) fetch("result?" + new URLSearchParams({ ...dataset }));
      }, 200);
    </script>`,
  );
  mkdirSync(path("firefox"));
  const prefs = Object.entries(OFFLINE).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  write("firefox/user.js", prefs.join(""));
  const reports = new EventTarget();
  const site = await serve(({ pathname, search }) =>
    reports.dispatchEvent(new CustomEvent(pathname, { detail: search })),
  );
  const words = ["--headless", "--no-remote", "--profile", path("firefox"), `${site}/watcher.html`];
  const firefox = spawn(onPath("firefox-esr"), words, { env: { ...process.env, HOME: path(".") }, stdio: "ignore" });
  t.after(() => firefox.kill() && once(firefox, "exit"));
  const [{ detail }] = await once(reports, "/result");
  assert.equal(detail, `?cycles=${JSON.parse(read(fixture("tank.json"))).total_cycles}&replay=matches`);
});
