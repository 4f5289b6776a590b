// Changing a game in its page: reloads, mistakes, completion, keeping the changes, and the zip.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { bundle, flyers, newBrowser, open, until } = require("./harness.cjs");
const { DESKTOP, REMIXABLE, click, edit, reads, replace, shows, withEditor, zipOf } = require("./editor_harness.cjs");

const openRemixable = async (t, options = DESKTOP) => open(await newBrowser(t, options), withEditor(REMIXABLE));

test("only a page that was made with the editor carries it and its notices", () => {
  const [plain, edited] = [bundle(REMIXABLE), withEditor(REMIXABLE)].map((it) => fs.readFileSync(new URL(it), "utf8"));
  for (const part of ['id="editor-script"', "@codemirror/view", "Marijn Haverbeke"]) {
    assert.deepEqual([plain.includes(part), edited.includes(part)], [false, true], part);
  }
});

test("a change reloads as it is typed, a mistake shows at its line, and the game hears no typing", async (t) => {
  const page = await openRemixable(t);
  await edit(page, "ship.lua");
  await replace(page, "10c020", "ff0000");
  await shows(page, "red");
  await replace(page, "fill_rect", "fill_rekt");
  await reads(page, ".status", "ship.lua:24: ");
  await reads(page, ".cm-lintRange-error", "screen");
  await replace(page, "fill_rekt", "fill_rect");
  await reads(page, ".status", "Running 1 changed file, kept in this browser");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);

  await replace(page, "Fills", "It fills, with spaces,");
  await reads(page, ".status", "Running");
  await page.keyboard.press("Escape");
  await until(
    async () => (await page.keyboard.press("q"), page.lines.includes("typed q")),
    "the game to have the keys",
  );
  assert.deepEqual(
    page.lines.filter((line) => /^(typed [^q]|fired)/.test(line)),
    [],
  );

  await click(page, "Revert");
  await click(page, "Revert");
  await shows(page, "green");
});

test("it completes the API, the game's modules and its kinds, and indents what is typed", async (t) => {
  const page = await openRemixable(t);
  await edit(page, "ship.lua");
  for (const [typed, offered] of [
    ["screen:fill_c", "fill_circle(at, radius, color)"],
    ["input.pressed_", "pressed_at(action)"],
    ["self.position:norm", "normalized()"],
    ["Art.mo", "motto"],
    ['fleets:add("sh', "ship"],
    ["function Ship:interact_with_", "interact_with_ship(ship, fleets)"],
  ]) {
    await page.keyboard.press("Control+End");
    await page.keyboard.type(`\n${typed}`);
    await reads(page, ".cm-tooltip-autocomplete", offered);
    await page.keyboard.press("Escape");
  }
  await page.keyboard.press("Control+a");
  await page.keyboard.type("if a then\nb = 1\nelse\nb = 2\nend\n");
  const lines = await page.locator(".cm-line").allTextContents();
  assert.deepEqual(lines, ["if a then", "  b = 1", "else", "  b = 2", "end", ""]);
});

test("changes survive a reload at once, and two tabs share them", async (t) => {
  const first = await openRemixable(t);
  const second = await open(first.context(), first.url());
  await edit(second, "lib/art.lua");
  await edit(first, "ship.lua");
  await replace(first, "10c020", "ff0000");
  await first.reload();
  await shows(first, "red");
  await shows(second, "red");
  await replace(second, "as it came", "from the second tab");
  await edit(first, "lib/art.lua");
  await reads(first, ".cm-content", "from the second tab");
  await Promise.all([first.close(), second.close()]);
  const third = await open(first.context(), first.url());
  await third.says("from the second tab");
  await shows(third, "red");
});

test("a changed game saves apart from the game itself", async (t) => {
  const page = await openRemixable(t);
  const saves = () =>
    page.evaluate(() =>
      Object.keys(localStorage)
        .filter((key) => key.includes("saves/"))
        .sort()
        .map((key) => localStorage[key]),
    );
  await page.keyboard.press("Space");
  const [plain] = await until(async () => (await saves()).join().includes("shots") && saves(), "the save");
  await edit(page, "ship.lua");
  await replace(page, "+ 1", "+ 1000");
  await click(page, "Play");
  await until(async () => (await page.keyboard.press("Space"), (await saves()).length > 1), "the second save");
  const [changed, unchanged] = await saves();
  assert.match(changed, /\d{4}/);
  assert.equal(unchanged, plain);
});

test("the sample of stored changes opens, and what cannot be read or kept is told", async (t) => {
  const page = await openRemixable(t);
  const stored = JSON.parse(fs.readFileSync(path.join(__dirname, "../samples/changes-1.json"), "utf8"));
  const [key, newer] = ["flyers-changes/remixable/0/game.lua", '{"version":2}'];
  await page.evaluate((stored) => Object.assign(localStorage, stored), { ...stored, [key]: newer });
  await page.reload();
  await page.says("a comet from the sample");
  await shows(page, "blue");
  await edit(page, "game.lua");
  await reads(page, ".status", "game.lua is damaged or from a newer Flyers");
  await replace(page, "Remixable", "Mine");
  await reads(page, ".status", "has not kept game.lua");
  assert.equal(await page.evaluate((key) => localStorage[key], key), newer);
  await page.evaluate(() => void (Storage.prototype.setItem = () => JSON.parse("full")));
  await edit(page, "lib/art.lua");
  await replace(page, "came", "went");
  await reads(page, ".status", "has not kept game.lua, lib/art.lua");
});

test("the desktop plays the zip of a changed game", async (t) => {
  const page = await openRemixable(t);
  await edit(page, "lib/art.lua");
  await replace(page, "as it came", "as it was changed");
  await page.click(".chooser");
  await click(page, "New file");
  await page.keyboard.type("../comet\n");
  assert.ok(await page.locator("dialog input:invalid").isVisible());
  await page.fill("dialog input", "Big comet");
  await page.keyboard.press("Enter");
  await reads(page, ".chooser", "Big_comet.lua");
  await replace(page, "space.drift(self, dt)", "print(self.kind)");
  await page.says("big_comet");
  assert.match(flyers("run", await zipOf(page), "--frames", "2"), /as it was changed[^]*big_comet/);
});

test("the zip of a built-in game is a small mod, unless a module has changed", async (t) => {
  const page = await open(await newBrowser(t, DESKTOP), withEditor("asteroids"));
  const ship = (...game) => {
    const ask = 'local ship = fleets:add("ship") print(ship.max_missiles .. " " .. ship.color)@1';
    return flyers("run", ...game, "--frames", "2", "--eval", ask);
  };
  await edit(page, "ship.lua");
  await replace(page, "max_missiles = 4", "max_missiles = 44");
  const mod = await zipOf(page);
  assert.ok(fs.statSync(mod).size < 10_000);
  for (const game of [[mod], ["asteroids", "--mod", mod]]) assert.match(ship(...game), /44 #8fe8ff/);
  await edit(page, "lib/art.lua");
  await replace(page, "8fe8ff", "ff0000");
  const whole = await zipOf(page);
  for (const game of [[whole], ["asteroids", "--mod", whole]]) assert.match(ship(...game), /44 #ff0000/);
});

test("on a phone, the game stays in sight above the code, which has keys of its own", async (t) => {
  const page = await openRemixable(t, { hasTouch: true, isMobile: true, viewport: { width: 390, height: 720 } });
  await page.tap("#edit");
  await page.locator(".rows").getByText("ship.lua").tap();
  const [game, panel] = await Promise.all(["#screen", ".panel"].map((it) => page.locator(it).boundingBox()));
  assert.ok(game.height > 150 && game.y + game.height <= panel.y + 1 && panel.y + panel.height <= 721);
  await page.locator(".swatch").fill("#ff0000");
  await shows(page, "red");
  await page.locator(".cm-line").nth(1).tap();
  await page.locator(".keys").getByText("=").tap();
  await reads(page, ".status", "ship.lua:2: ");
  await page.getByLabel("Undo").tap();
  await reads(page, ".status", "Running 1 changed file");
});
