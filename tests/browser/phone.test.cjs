// Pages on a phone's screen, played by touch.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { PROBE, bundle, flyers, newBrowser, open, saveRecording, scratch, until } = require("./harness.cjs");

const UPRIGHT = { width: 390, height: 720 };
const ON_ITS_SIDE = { width: 844, height: 390 };

const newPhone = (t) => newBrowser(t, { hasTouch: true, isMobile: true, viewport: UPRIGHT });
const labels = (page) => page.locator("#buttons button").allTextContents();

/** Checks that the picture and every control lie inside the screen, and that none lies on another. */
async function assertApart(page) {
  const parts = await page.locator("#screen, #stick:visible, #stage button:visible").all();
  const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
  const { width, height } = page.viewportSize();
  for (const [index, a] of boxes.entries()) {
    assert.ok(a.x >= 0 && a.y >= 0 && a.x + a.width <= width && a.y + a.height <= height, JSON.stringify(a));
    assert.ok(Math.min(a.width, a.height) >= 40, JSON.stringify(a));
    for (const b of boxes.slice(index + 1)) {
      const meets = (at, size) => a[at] < b[at] + b[size] && b[at] < a[at] + a[size];
      assert.ok(!(meets("x", "width") && meets("y", "height")), JSON.stringify([a, b]));
    }
  }
}

test("the stick and the buttons work together, and a stick that is a little off presses only one way", async (t) => {
  const page = await open(await newPhone(t), bundle(PROBE));
  await page.says("age 2");
  assert.deepEqual(await labels(page), ["<b>Fire</b>", "Fail"]);
  const [stick, fire] = await Promise.all(
    ["#stick", "#buttons button"].map((it) => page.locator(it).first().boundingBox()),
  );
  const touchPoints = [
    { id: 1, x: stick.x + 8, y: stick.y + stick.height / 2 - 28 },
    { id: 2, x: fire.x + 30, y: fire.y + 30 },
  ];
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await page.says("on touch");
  await page.says("pressed fire");
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.locator("#screen").tap();
  // The picture begins at a whole pixel of the screen, which is about one of the game's.
  await until(() => page.lines.some((line) => /pressed fire at 200,(149|150|151)/.test(line)), "a tap in the middle");
  assert.ok(!page.lines.some((line) => line.includes("pressed up")));
});

test("the phone's keyboard types a name for the clock, and erases", async (t) => {
  const page = await open(await newPhone(t), bundle("clock"));
  await until(async () => (await labels(page)).includes("Start"), "the set-up");
  const { width, height } = await page.locator("#screen").boundingBox();
  await page.locator("#screen").tap({ position: { x: width * 0.6, y: height / 2 + (width / 1280) * 180 } });
  await page.locator("#keyboard").tap();
  const system = await page.context().newCDPSession(page);
  for (const text of ["z", "zo", "zoë", "zoëx"]) {
    await system.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  }
  await system.send("Input.insertText", { text: "zoëx" });
  await page.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)));
  await page.keyboard.press("Backspace");
  await page.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)));
  await page.keyboard.press("Enter");
  assert.match(await until(() => page.evaluate(() => localStorage["flyers/saves/clock.json"]), "the save"), /"zoë"/i);
});

// For each game: what starts it, a button that it then has, and a kind that is there only in play.
const GAMES = {
  asteroids: ["#screen", "Fire", "ship_maker"],
  caverns: ["#screen", "Flare", "ship"],
  clock: ["#buttons button", "Switch", "arbiter"],
  invaders: ["#screen", "Fire", "cannon"],
  swarm: ["#screen", "Pulse", "ship"],
};
for (const [game, [starter, button, kind]] of Object.entries(GAMES)) {
  test(`${game} is started and played by touch, with controls that cover nothing either way up`, async (t) => {
    const page = await open(await newPhone(t), bundle(game));
    await page.locator("#stick").waitFor();
    await page.locator(starter).tap({ position: { x: 40, y: 40 } });
    await page.locator("#buttons button", { hasText: button }).tap();
    for (const size of [UPRIGHT, ON_ITS_SIDE]) {
      await page.setViewportSize(size);
      await page.locator(size === UPRIGHT ? "#stage:not(.wide)" : "#stage.wide").waitFor();
      await assertApart(page);
    }
    const [recording, state] = [await saveRecording(page), path.join(scratch, "state.json")];
    assert.match(flyers("replay", recording, "--verify"), /verified/);
    flyers("replay", recording, "--state", state);
    assert.match(fs.readFileSync(state, "utf8"), new RegExp(`"kind": ?"${kind}"`));
  });
}
