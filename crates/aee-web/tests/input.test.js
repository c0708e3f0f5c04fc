import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, play, steppedDisplay } from "./visit.js";
import { eventually, probe } from "./workshop.js";

const PAGE = probe("probe");

test("keys go by their place, but * and # by their character", async (t) => {
  const game = await play(t, PAGE);
  await game.page.evaluate(() => {
    for (const [code, key] of [
      ["KeyW", "z"],
      ["KeyA", "ф"],
      ["Digit9", "ç"],
      ["Digit8", "*"],
      ["KeyZ", "w"],
    ]) {
      for (const type of ["keydown", "keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code, key }));
    }
  });
  await game.logs(...["up", "left", "9", "star"].flatMap((key) => [`press ${key}`, `release ${key}`]));
});

test("while the applet asks for text, the keyboard types", async (t) => {
  const game = await play(t, PAGE);
  await game.page.keyboard.press("6");
  await game.logs("press 6", "release 6");
  await game.page.keyboard.type("Be/mx");
  await game.page.keyboard.press("Backspace");
  await game.logs(...[..."Be/mx"].map((letter) => `char ${letter}`), "press clr", "release clr");
  await game.page.getByRole("button", { name: "Mute", pressed: false }).waitFor();
});

test("the browser keeps its shortcuts, and losing the focus lets keys go", async (t) => {
  const game = await play(t, PAGE);
  await game.page.keyboard.press("Control+a");
  await game.page.keyboard.down("ArrowRight");
  await game.logs("press right");
  await game.page.evaluate(() => dispatchEvent(new Event("blur")));
  await game.logs("release right");
});

test("a click on the toolbar leaves the keys with the game, and the sound is remembered", async (t) => {
  const game = await play(t, PAGE);
  await game.page.getByRole("slider", { name: "Volume" }).click({ position: { x: 28, y: 20 } });
  await game.page.keyboard.press("ArrowLeft");
  await game.page.getByRole("button", { name: "Mute" }).click();
  await game.page.keyboard.press("Enter");
  await game.logs("press left", "release left", "press select", "release select");
  await game.page.reload();
  await game.page.getByRole("button", { name: "Mute", pressed: true }).waitFor();
  assert.equal(await game.page.getByRole("slider").inputValue(), "25");
});

test("the mouse and a screen reader work the handset's keys", async (t) => {
  const game = await play(t, PAGE);
  await game.page.getByRole("button", { name: "7", exact: true }).click();
  await game.page.getByRole("button", { name: "left soft key" }).dispatchEvent("click");
  await game.logs("press 7", "release 7", "press soft1", "release soft1");
  assert.doesNotMatch(await game.page.locator("body").ariaSnapshot(), /- (button|slider|img)$/m);
});

test("a gamepad steers and fires, and lets go when it is unplugged", async (t) => {
  const game = await play(t, PAGE);
  await game.page.evaluate(() => {
    navigator.getGamepads = () => [null, { buttons: [{ pressed: true }], axes: [-0.9, 0.2] }];
  });
  await game.logs("press select", "press left");
  await game.page.evaluate(() => {
    navigator.getGamepads = () => [];
  });
  await game.logs("release left", "release select");
});

for (const [width, height] of [
  [390, 844],
  [844, 390],
  [320, 568],
]) {
  test(`at ${width}x${height} one thumb slides while the other fires, and the page stays put`, async (t) => {
    const game = await play(t, PAGE, phone(width, height));
    const devtools = await game.page.context().newCDPSession(game.page);
    const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    const [up, left, down, fire] = await Promise.all(["up", "left", "down", "select"].map((key) => game.centreOf(key)));
    await touch("touchStart", { ...up, id: 0 });
    await touch("touchStart", { ...up, id: 0 }, { ...fire, id: 1 });
    await game.logs("press up", "press select");
    await touch("touchMove", { ...left, id: 0 }, { ...fire, id: 1 });
    await game.logs("release up", "press left");
    await touch("touchMove", { x: left.x, y: down.y, id: 0 }, { ...fire, id: 1 });
    await game.logs("press down");
    await touch("touchCancel");
    await eventually(() => game.lines.toSorted(), ["release down", "release left", "release select"]);

    const middle = { x: width / 2, y: height / 3, gestureSourceType: "touch" };
    await devtools.send("Input.synthesizePinchGesture", { ...middle, scaleFactor: 2 });
    await devtools.send("Input.synthesizeScrollGesture", { ...middle, yDistance: -80 });
    await devtools.send("Input.synthesizeTapGesture", { ...middle, tapCount: 2 });
    const view = await game.page.evaluate(() => [visualViewport.scale, visualViewport.pageTop, `${getSelection()}`]);
    assert.deepEqual(view, [1, 0, ""]);
  });
}

for (const ratio of [1, 1.25, 2, 2.625]) {
  test(`at a pixel ratio of ${ratio} a pixel of the screen is a sharp square`, async (t) => {
    const { page } = await play(t, PAGE, phone(412, 915, ratio));
    const { width } = await page.locator("#screen").boundingBox();
    const colours = await page.evaluate(
      async (png) => {
        const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
        context.drawImage(image, 0, 0);
        const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
        return [0xff0000ff, 0xffff0000].map((colour) => pixels.filter((pixel) => pixel === colour).length);
      },
      [...(await page.screenshot())],
    );
    const area = Math.round((width * ratio) / 240) ** 2;
    assert.deepEqual(colours, [area, area * (240 * 320 - 1)]);
  });
}

test("without the focus no time passes", async (t) => {
  const game = await play(t, PAGE, { before: [steppedDisplay] });
  await game.page.keyboard.press("5");
  const secondAfter = (type) =>
    game.page.evaluate((type) => dispatchEvent(new Event(type)) && showFrames(63, 60), type);
  await secondAfter("blur");
  await game.page.getByRole("status").filter({ hasText: "Paused" }).waitFor();
  await secondAfter("focus");
  await game.logs("press 5", "release 5", ...Array(10).fill("tick"));
});

for (const hertz of [60, 144]) {
  test(`at ${hertz} Hz a second is a second, and a hidden minute is none`, async (t) => {
    const game = await play(t, PAGE, { before: [steppedDisplay] });
    const setHidden = (value) =>
      game.page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        if (value) window.displayTime += 60_000;
      }, value);
    const showFrames = (count) => game.page.evaluate(([count, hertz]) => showFrames(count, hertz), [count, hertz]);
    await game.page.keyboard.press("5");
    await showFrames(hertz + 3);
    await game.logs("press 5", "release 5", ...Array(10).fill("tick"));
    await game.page.keyboard.down("ArrowUp");
    await setHidden(true);
    await setHidden(false);
    await showFrames(hertz / 2);
    await game.logs("press up", "release up", "suspend 0", "resume 0", ...Array(5).fill("tick"));
  });
}
