// Playing in a page: input, picture, sound, speed and storage.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { PROBE, bundle, flyers, newBrowser, open, saveRecording, scratch, until } = require("./harness.cjs");

const openProbe = async (t, options) => open(await newBrowser(t, options), bundle(PROBE));

test("keys, the mouse and its wheel reach the game, and its picture reaches the canvas", async (t) => {
  const page = await openProbe(t, { deviceScaleFactor: 2 });
  await page.mouse.click(200, 450);
  await page.says("pressed fire at 100,225");
  await page.mouse.wheel(0, -200);
  await page.says("pressed turn");
  await page.keyboard.press("ArrowLeft");
  await page.says("pressed left");
  await page.keyboard.press("Shift+Q");
  await page.says("typed Q");
  const middle = () => [...pen.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data];
  assert.deepEqual(await page.evaluate(middle), [0x10, 0xc0, 0x20, 255]);
});

test("a gamepad's buttons and sticks reach the game", async (t) => {
  const page = await openProbe(t);
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { index: 1, mapping: "standard", buttons: [{ value: 1 }], axes: [0, -0.9] }];
  });
  await page.says("pressed fire");
  await page.says("pressed up");
});

test("sound starts at the first gesture", async (t) => {
  const page = await openProbe(t);
  await page.evaluate(() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard ||= this.buffer.getChannelData(1).some((sample) => Math.abs(sample) > 0.05);
      start.call(this, when);
    };
  });
  assert.equal(await page.evaluate(() => audio), undefined);
  await until(() => page.keyboard.press("Space").then(() => page.evaluate(() => window.heard)), "a shot to sound");
});

test("F11 enters and leaves fullscreen", async (t) => {
  const page = await openProbe(t);
  for (const on of [true, false]) {
    await page.keyboard.press("F11");
    await until(
      async () => on === (await page.evaluate(() => Boolean(document.fullscreenElement))),
      `fullscreen ${on}`,
    );
  }
});

for (const rate of [30, 59.94, 60, 75, 144]) {
  test(`ten seconds on a screen of ${rate} Hz are 600 cycles`, async (t) => {
    const context = await newBrowser(t, { viewport: { width: 80, height: 60 } });
    await context.addInitScript(() => {
      window.time = 1000;
      performance.now = () => window.time;
      window.requestAnimationFrame = (frame) => (window.nextFrame = frame);
    });
    const page = await open(context, bundle(PROBE));
    const cycles = await page.evaluate((rate) => {
      const cycles = [];
      console.log = () => cycles[cycles.length - 1]++;
      for (let frame = 0; frame < 10 * rate; frame++) {
        window.time = 2000 + (frame * 1000) / rate + Math.sin(frame);
        cycles.push(0);
        window.nextFrame(window.time);
      }
      return cycles;
    }, rate);
    const total = cycles.reduce((sum, count) => sum + count);
    assert.ok(Math.abs(total - 600) <= 2, `${total} cycles`);
    if (rate === 60) assert.deepEqual([...new Set(cycles.slice(1))], [1], "each frame has one cycle");
  });
}

/** The age that the probe last printed. */
const ageOf = (page) => Number(page.lines.findLast((line) => line.startsWith("age "))?.slice(4));

/** Gives a new page's question the answer that `keys` choose, once it is asked. */
async function answer(page, keys) {
  const greenInCorner = () => pen.getImageData(2, 2, 1, 1).data[1];
  const isDimmed = (green) => green > 0 && green < 0xc0;
  await until(async () => isDimmed(await page.evaluate(greenInCorner)), "the question");
  for (const key of keys) await page.keyboard.press(key);
}

test("a reloaded page offers the game that was left, and the store lasts into a new one", async (t) => {
  const page = await openProbe(t);
  await page.keyboard.press("Space");
  await page.says("age 150");
  const left = ageOf(page);
  await page.reload();
  page.lines.length = 0;
  await answer(page, ["Enter"]);
  await page.says("age ");
  assert.ok(ageOf(page) > left - 60 && !page.lines.includes("age 1"), page.lines.join());
  assert.match(flyers("replay", await saveRecording(page), "--verify"), /verified/);
  await page.reload();
  page.lines.length = 0;
  await answer(page, ["ArrowDown", "Enter"]);
  await page.says("shots 1");
});

test("a second tab does not continue the game that the first is playing", async (t) => {
  const first = await openProbe(t);
  await first.keyboard.press("Space");
  await first.says("age 100");
  await (await open(first.context(), bundle(PROBE))).says("shots 1");
});

test("two games with no id and the same name keep their saves apart", async (t) => {
  const context = await newBrowser(t);
  for (const [maker, keys] of [
    ["ann", []],
    ["bob", ["Enter"]],
  ]) {
    const folder = path.join(scratch, maker, "game");
    fs.cpSync(PROBE, folder, { recursive: true });
    const file = path.join(folder, "game.lua");
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace('id = "probe",', `-- By ${maker}.`));
    flyers("bundle", folder, "--web", "--frames", "2", "-o", `${folder}.html`);
    const page = await open(context, pathToFileURL(`${folder}.html`).href);
    await page.says("shots 0");
    for (const key of [...keys, "Space"]) await page.keyboard.press(key);
    await page.says("age 100");
    await page.close();
  }
});

test("the game plays on where storage is refused, and says so", async (t) => {
  const context = await newBrowser(t);
  await context.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    });
  });
  const page = await open(context, bundle(PROBE));
  await page.keyboard.press("Space");
  await page.says("refuses to keep scores");
  await page.keyboard.press("ArrowUp");
  await page.says("pressed up");
});

test("a game's title stays text", async (t) => {
  const page = await openProbe(t);
  assert.equal(await page.title(), `</title><script>document.title = 'ran'</script> & "co"`);
});

test("a stack overflow and an endless loop are a script's errors, and the page goes on", async (t) => {
  const page = await openProbe(t);
  await page.keyboard.press("x");
  await page.says("overflowed true");
  await page.says("a loop that never ends");
  await page.keyboard.press("Enter");
  await page.keyboard.press("F11");
  await until(() => page.evaluate(() => Boolean(document.fullscreenElement)), "the page to answer");
});
