// A folder in which pages are exported, and the servers and browser that open them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
const program = process.env.AEE ?? join(root, "target/debug/aee");
const folder = mkdtempSync(join(tmpdir(), "aee-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const path = (name) => resolve(folder, name);
export const write = (name, content) => writeFileSync(path(name), content);
export const read = (name) => readFileSync(path(name));

export function run(command, ...words) {
  const env = { ...process.env, AEE_DATA_DIR: path("data") };
  return execFileSync(command, words, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

export const aee = (...words) => run(program, ...words);

/** Runs `aee`, which must fail, and answers what it says. */
export function failure(...words) {
  try {
    aee(...words);
  } catch (error) {
    return error.stderr;
  }
  assert.fail(`aee ${words.join(" ")} succeeded`);
}

export function onPath(name) {
  const found = process.env.PATH.split(delimiter)
    .map((place) => join(place, name))
    .find(existsSync);
  return found ?? assert.fail(`${name} is not installed`);
}

/** Packs probe.c as NAME.aee. `more` goes into its manifest. A publishable one has no keys that make it fail. */
export function pack(name, { title = name, classId = 0x4e070020, version = "1", more = "", isPublishable } = {}) {
  const flags = "--target=wasm32 -O2 -nostdlib -mbulk-memory -Wl,--no-entry -Wl,-z,stack-size=16384".split(" ");
  if (isPublishable) flags.push("-DPUBLISHABLE");
  run("clang", ...flags, "-o", "module.wasm", fileURLToPath(new URL("probe.c", import.meta.url)));
  const applet = `[[applet]]\nclass = ${classId}\ntitle = ${JSON.stringify(title)}`;
  write("manifest.toml", `format = 1\nname = "${name}"\nversion = "${version}"\nabi = 1\n${more}\n${applet}`);
  run("zip", "-q", `${name}.aee`, "manifest.toml", "module.wasm");
  return `${name}.aee`;
}

/** Packs probe.c, and exports that as NAME.html. */
export function probe(name, options) {
  aee("export", pack(name, options));
  return `${name}.html`;
}

export function launchChromium() {
  return chromium.launch({ executablePath: onPath("chromium"), args: ["--disable-background-networking"] });
}

/**
 * Serves the folder on loopback, and answers its address. Each call makes another origin.
 * `onRequest` answers "taken" if it has taken the response over.
 */
export async function serve(onRequest = () => {}) {
  const server = createServer((request, response) => {
    const address = new URL(request.url, "http://127.0.0.1");
    const name = decodeURIComponent(address.pathname.slice(1)).replace(/\/$/, "/index.html");
    if (onRequest(address, response) === "taken") return;
    response.writeHead(200, { "content-type": "text/html" }).end(existsSync(path(name)) ? read(name) : "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Waits for `look` to answer `wanted`. The limit only ends a test that has failed. */
export async function eventually(look, wanted) {
  for (let tries = 0; ; tries++) {
    const seen = await look();
    try {
      return assert.deepEqual(seen, wanted);
    } catch (error) {
      if (tries === 2400) throw error;
    }
    await setTimeout(25);
  }
}
