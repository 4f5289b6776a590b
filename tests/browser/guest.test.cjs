// A page as the browser's guest: in a frame, beside other tabs and games, and with what the browser keeps for itself.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const {
  PROBE,
  bundle,
  flyers,
  framed,
  newBrowser,
  newTab,
  open,
  saveRecording,
  sleep,
  until,
} = require("./harness.cjs");

const openProbe = async (t) => open(await newBrowser(t), bundle(PROBE));
const greenInCorner = (page) => page.evaluate(() => pen.getImageData(2, 2, 1, 1).data[1]);

test("in a frame the game waits for a click, and leaves the wheel and Tab to the page round it", async (t) => {
  const page = await newTab(await newBrowser(t));
  await page.goto(framed(bundle(PROBE)));
  const cover = page.frameLocator("iframe").locator("#cover");
  await cover.waitFor();
  await sleep(300);
  assert.deepEqual(page.lines, []);
  await cover.click();
  await page.says("age 2");
  await page.keyboard.press("ArrowLeft");
  await page.says("pressed left");
  await page.keyboard.press("Tab");
  await until(() => page.evaluate(() => document.activeElement.textContent === "After"), "Tab to leave the frame");
  await page.mouse.wheel(0, 200);
  await until(() => page.evaluate(() => scrollY > 0), "the wheel to scroll the page");
});

test("the browser keeps the keys that the game has no use for, and all of them over the licences", async (t) => {
  const page = await openProbe(t);
  await page.says("age 2");
  const isTaken = (init) => !dispatchEvent(new KeyboardEvent("keydown", { cancelable: true, ...init }));
  const keys = [
    ...["Space", "F8", "F5", "Tab", "ArrowDown"].map((code) => ({ code })),
    ...["r", "c"].map((key) => ({ code: `Key${key.toUpperCase()}`, key, ctrlKey: true })),
  ];
  const taken = await Promise.all(keys.map((key) => page.evaluate(isTaken, key)));
  assert.deepEqual(taken, [true, true, false, false, false, false, false]);
  await page.evaluate(() => (location.hash = "#licences"));
  const scrolls = () => page.evaluate(() => element("licences").scrollTop > 0);
  await until(() => page.keyboard.press("Space").then(scrolls), "Space to scroll the licences");
});

test("leaving fullscreen pauses, and its button lies beside the picture or nowhere", async (t) => {
  const page = await openProbe(t);
  await page.says("age 2");
  assert.equal(await page.isVisible("#fullscreen"), false);
  await page.keyboard.press("F11");
  await until(() => page.evaluate(() => Boolean(document.fullscreenElement)), "fullscreen");
  await page.evaluate(() => document.exitFullscreen());
  await until(async () => (await greenInCorner(page)) < 0x80, "the menu");
  await page.setViewportSize({ width: 1000, height: 600 });
  await page.locator("#fullscreen").waitFor();
  const [button, screen] = await Promise.all(["#fullscreen", "#screen"].map((it) => page.locator(it).boundingBox()));
  assert.ok(button.x + button.width <= screen.x && screen.height === 600, JSON.stringify([button, screen]));
});

test("the wake lock is asked for again when the tab shows again", async (t) => {
  const context = await newBrowser(t);
  await context.addInitScript(() => {
    const request = async () => console.log("awake");
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
  });
  const page = await open(context, bundle(PROBE));
  await page.keyboard.press("Space");
  await page.says("awake");
  page.lines.length = 0;
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await page.says("awake");
});

test("a gamepad of no known layout holds nothing down, and its first stick works", async (t) => {
  const page = await openProbe(t);
  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, index) => ({ value: Number(index === 12) }));
    window.pad = { index: 0, mapping: "", buttons, axes: [0, -1, -1, -1] };
    navigator.getGamepads = () => [window.pad];
  });
  await page.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)));
  await page.evaluate(() => (window.pad.axes[0] = -1));
  await page.says("on gamepad");
  assert.ok(!page.lines.some((line) => line.includes("pressed up")), page.lines.join());
});

test("a dead key and the letter after it type one letter", async (t) => {
  const page = await openProbe(t);
  await until(() => page.evaluate(() => document.activeElement === typingField), "the game to take text");
  const system = await page.context().newCDPSession(page);
  await system.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Dead", code: "Equal" });
  await system.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await system.send("Input.insertText", { text: "é" });
  await page.says("typed é");
  await page.keyboard.press("q");
  await page.says("typed q");
  assert.deepEqual(
    page.lines.filter((line) => line.startsWith("typed")),
    ["typed é", "typed q"],
  );
});

test("a second tab ranks a score among those of the first, and its recording verifies", async (t) => {
  const first = await openProbe(t);
  const second = await open(first.context(), bundle(PROBE));
  await second.keyboard.press("ArrowLeft");
  await second.says("next rank 1");
  await first.keyboard.press("ArrowUp");
  const isSecond = () => second.lines.includes("next rank 2 on keyboard");
  await until(() => second.keyboard.press("ArrowLeft").then(isSecond), "the first tab's score");
  assert.match(flyers("replay", await saveRecording(second), "--verify"), /verified/);
});

test("each game starts from the settings that pages shared in 0.2, and then has its own", async (t) => {
  const sample = fs.readFileSync(path.join(__dirname, "..", "samples", "settings-1.toml"), "utf8");
  const shared = `${sample}\n[keys.probe]\nleft = "j"\n`;
  const context = await newBrowser(t);
  await context.addInitScript(
    (text) => location.protocol === "file:" && (localStorage["flyers/settings.toml"] ??= text),
    shared,
  );
  const stored = (page, name) => page.evaluate((name) => localStorage[`flyers/${name}`], name);
  const probe = await open(context, bundle(PROBE));
  await probe.keyboard.press("j");
  await probe.says("pressed left");
  await probe.keyboard.press("F8");
  const own = shared.replace("mute = true", "mute = false");
  await until(async () => (await stored(probe, "settings/id+probe")) === own, "the probe's own settings");
  const other = await open(context, bundle("invaders"));
  assert.equal(await until(() => stored(other, "settings/invaders"), "the other game's settings"), shared);
  await probe.reload();
  await until(() => probe.evaluate(() => Boolean(program)), "the probe to start again");
  assert.deepEqual([await stored(probe, "settings/id+probe"), await stored(probe, "settings.toml")], [own, shared]);
});

test("a page that was cut short says so", async (t) => {
  const [page, address] = [await newTab(await newBrowser(t)), new URL(bundle(PROBE))];
  const whole = fs.readFileSync(address);
  for (const end of [whole.indexOf('id="content"') + 100, whole.length >> 1, whole.lastIndexOf("function start")]) {
    const cut = new URL(`cut-${end}.html`, address);
    fs.writeFileSync(cut, whole.subarray(0, end));
    await page.goto(cut.href);
    assert.match(await page.textContent("body"), /^This page was cut short/);
  }
});
