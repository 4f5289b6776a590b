// Sending a change as a link, and opening one.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const zlib = require("node:zlib");
const { newBrowser, open, scratch, until } = require("./harness.cjs");
const harness = require("./editor_harness.cjs");

const { DESKTOP, REMIXABLE, click, edit, linkOf, openLink, pixelsOf, reads, replace, shows, withEditor } = harness;
const SAMPLE = fs.readFileSync(path.join(__dirname, "../samples/link-1.txt"), "utf8").trim();
const ACCEPT = "Play with these changes";

/** All that the browser keeps for the page's site. */
const allKept = (page) =>
  page.evaluate(async () => {
    const pieces = (await resultOf(indexedDB.open("flyers"))).transaction(PIECES).objectStore(PIECES);
    const [keys, values] = await Promise.all([resultOf(pieces.getAllKeys()), resultOf(pieces.getAll())]);
    return [Object.entries(localStorage).sort(), keys, values.map(String)];
  });

test("from a page alone, one changes the ship, sends a link, and another browser shows the change", async (t) => {
  const author = await open(await newBrowser(t, DESKTOP), withEditor("asteroids"));
  await edit(author, "ship.lua");
  await replace(author, "Art.hull", '"blue"');
  await replace(author, "radius = 16", "radius = 96");
  const link = await linkOf(author);
  assert.ok(new URL(link).hash.length < 600);

  const visitor = await openLink(await newBrowser(t, DESKTOP), link);
  await reads(visitor, "dialog pre del", "radius = 16");
  await reads(visitor, "dialog pre ins", "radius = 96");
  await click(visitor, ACCEPT);
  await until(() => visitor.locator("#message").isHidden(), "the game to start");
  assert.ok((await pixelsOf(visitor, "blue")) < 1000);
  await until(
    async () => (await visitor.keyboard.press("Enter"), (await pixelsOf(visitor, "blue")) > 1000),
    "the ship",
  );
});

test("a link touches neither the visitor's saves, their game in progress nor their changes", async (t) => {
  const context = await newBrowser(t, DESKTOP);
  const own = await open(context, withEditor(REMIXABLE));
  await own.keyboard.press("Space");
  await own.says("fired 1");
  await edit(own, "ship.lua");
  await replace(own, "10c020", "ff0000");
  await shows(own, "red");

  // A tab that waits at the question writes nothing, and so can look at what the others have written.
  const onlooker = await openLink(context, withEditor(REMIXABLE) + SAMPLE);
  await own.close();
  const before = await allKept(onlooker);
  assert.match(JSON.stringify(before), /saves\/.*recordings\//);
  const visit = await openLink(context, withEditor(REMIXABLE) + SAMPLE);
  await click(visit, ACCEPT);
  await visit.says("shots 0");
  await visit.says("a comet from the sample");
  await shows(visit, "blue");
  await visit.keyboard.press("Space");
  await visit.says("fired 1");
  await edit(visit, "lib/art.lua");
  await replace(visit, "as it came", "as a visitor had it");
  await visit.reload();
  await click(visit, ACCEPT);
  await visit.says("shots 0, as a visitor had it");
  assert.deepEqual(await allKept(visit), before);

  await visit.click("#edit");
  await click(visit, "Keep");
  await reads(visit, "dialog", "You have changed ship.lua yourself");
  await click(visit, "Cancel");
  await click(visit, "Leave");
  await visit.waitForURL(withEditor(REMIXABLE));
  await visit.click("#edit");
  await reads(visit, ".cm-content", "#ff0000");
});

test("a link can be declined, or kept as one's own, and fits a later version of the game", async (t) => {
  const later = path.join(scratch, "later");
  fs.cpSync(REMIXABLE, later, { recursive: true });
  fs.writeFileSync(path.join(later, "ship.lua"), `-- New.\r\n\r\n${fs.readFileSync(path.join(later, "ship.lua"))}`);
  const page = await openLink(await newBrowser(t, DESKTOP), `${withEditor(later)}${SAMPLE}).`);
  await page.keyboard.press("Enter");
  await shows(page, "green");
  assert.equal(page.url(), withEditor(later));
  await page.evaluate((hash) => (location.hash = hash), SAMPLE);
  await click(page, ACCEPT);
  await page.click("#edit");
  await click(page, "Keep");
  await page.waitForURL(withEditor(later));
  await shows(page, "blue");
});

test("a link that is damaged, too large or for something else is refused", async (t) => {
  const packed = (text) => `#remix=1.${zlib.deflateSync(text).toString("base64url")}`;
  const linkTo = (files, game = "remixable") => packed(JSON.stringify({ game, files }));
  const middle = SAMPLE.length >> 1;
  const cases = [
    [SAMPLE.slice(0, -3), "damaged or was cut short"],
    [SAMPLE.slice(0, middle) + (SAMPLE[middle] === "A" ? "B" : "A") + SAMPLE.slice(middle + 1), "damaged"],
    [packed("null"), "damaged"],
    [linkTo([["0/ship.lua", [[1, ["no sign"]]]]]), "damaged"],
    [linkTo([["0/a.lua", "-- a comment\rprint(1)"]]), "damaged"],
    [linkTo([["0/a.lua", " ".repeat(10_000_000)]]), "may unpack to 256 KB"],
    [`#remix=1.${"A".repeat(20_000)}`, "too long"],
    [SAMPLE.replace("=1.", "=2."), "A newer Flyers made it"],
    [linkTo([["0/a.lua", ""]], "asteroids"), "for another game"],
    [linkTo([["0/../<b>a</b>.lua", ""]]), 'cannot take: "0/../<b>a</b>.lua"'],
    [linkTo([["0/ship.lua", [[1e15, ["-absent"]]]]]), "another version of this game"],
  ];
  const context = await newBrowser(t, DESKTOP);
  const page = await openLink(context, `${withEditor(REMIXABLE)}#remix=`);
  for (const [hash, cause] of cases) {
    await Promise.all([page.waitForEvent("load"), page.evaluate((hash) => void (location.hash = hash), hash)]);
    await reads(page, "dialog", cause);
  }
  await click(page, "Play without it");
  await shows(page, "green");
});
