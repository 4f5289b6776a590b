// Pages in Firefox, which is driven through WebDriver BiDi.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const puppeteer = require("puppeteer-core");
const { PROBE, bundle, flyers, framed, newTab, scratch, sleep, until } = require("./harness.cjs");
const { REMIXABLE, shows, withEditor } = require("./editor_harness.cjs");

const downloads = path.join(scratch, "downloads");
let browser;

before(async () => {
  fs.mkdirSync(downloads);
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
    timeout: 120_000,
    extraPrefsFirefox: {
      // It would otherwise look up its makers' hosts.
      "network.dns.disabled": true,
      "browser.download.dir": downloads,
      "browser.download.folderList": 2,
    },
  });
});
after(() => browser?.close());

/** Opens `address` in a tab that closes with the test `t`, which fails if the page throws. */
async function visit(t, address, viewport = { width: 800, height: 600 }) {
  const [page, faults] = [await newTab(browser), []];
  page.on("pageerror", (error) => faults.push(error));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.setViewport(viewport);
  await page.goto(address);
  return page;
}

test("keys and the mouse play Asteroids in Firefox, and its recording verifies on the desktop", async (t) => {
  const page = await visit(t, bundle("asteroids"));
  await until(() => page.evaluate(() => pen.getImageData(0, 0, 800, 600).data.some((it) => it === 0x09)), "a picture");
  await page.mouse.click(400, 100);
  for (const key of ["ArrowUp", " ", "ArrowLeft"]) await page.keyboard.press(key, { delay: 300 });
  await page.keyboard.press("F10");
  const saved = () => fs.readdirSync(downloads).map((name) => path.join(downloads, name));
  await until(() => saved().length === 1 && fs.statSync(saved()[0]).size > 0, "the recording");
  assert.match(flyers("replay", saved()[0], "--verify"), /verified/);
  flyers("replay", saved()[0], "--state", "state.json");
  assert.match(fs.readFileSync(path.join(scratch, "state.json"), "utf8"), /"ship_maker"/);
});

test("in a frame in Firefox the game waits, and is then played by touch and by keys", async (t) => {
  const page = await visit(t, framed(bundle(PROBE)));
  const frame = await until(() => page.frames()[1], "the frame");
  await frame.waitForSelector("#cover", { visible: true });
  await sleep(300);
  assert.deepEqual(page.lines, []);
  await page.mouse.click(200, 150);
  await page.says("age 2");
  await page.touchscreen.tap(200, 150);
  await page.says("pressed fire");
  const stick = await (await frame.waitForSelector("#stick", { visible: true })).boundingBox();
  await page.touchscreen.touchStart(stick.x + 10, stick.y + stick.height / 2);
  await page.says("on touch");
  await page.touchscreen.touchEnd();
  await page.keyboard.press("q");
  await page.says("typed q");
});

test("a link from Chromium plays in Firefox, where its game can be changed further and shared again", async (t) => {
  const link = fs.readFileSync(path.join(__dirname, "../samples/link-1.txt"), "utf8").trim();
  const page = await visit(t, withEditor(REMIXABLE) + link);
  await (await page.waitForSelector("dialog .main")).click();
  await shows(page, "blue");
  await page.click("#edit");
  await (await page.waitForSelector(".cm-content")).focus();
  await page.keyboard.type("print(6 * 7111) ");
  await page.says("42666");
  await page.click("#editor header button:nth-last-child(2)");
  const field = await page.waitForSelector("dialog input");
  assert.match(await field.evaluate(({ value }) => value), /#remix=1\.[\w-]+$/);
});
