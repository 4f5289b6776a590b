// The site that .ci/site writes.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { newBrowser, open, scratch } = require("./harness.cjs");

test("the index of the site fits a phone, and leads to every game with its editor", async (t) => {
  const site = path.join(scratch, "site");
  execFileSync(path.join(__dirname, "../../.ci/site"), [process.env.FLYERS, site, "https://example.org/flyers"]);
  const context = await newBrowser(t);
  const index = await context.newPage();
  await index.setViewportSize({ width: 390, height: 720 });
  await index.goto(pathToFileURL(path.join(site, "index.html")).href);
  assert.equal(await index.$eval("html", (root) => root.scrollWidth), 390);
  assert.equal(await index.getAttribute("text=Download Flyers", "href"), "https://example.org/flyers/releases");

  const games = await index.$$eval(".game", (cards) =>
    cards.map((card) => [card.querySelector("h2").textContent, card.querySelector("img").naturalWidth, card.href]),
  );
  const titles = games.map(([title]) => title);
  assert.deepEqual(titles, ["Asteroids", "Caverns", "Game Clock", "Invaders", "Swarm"]);
  for (const [title, pictureWidth, address] of games) {
    assert.ok(pictureWidth > 0, `${title} has no picture`);
    const page = await open(context, address);
    assert.ok((await page.title()).includes(title));
    await page.getByRole("button", { name: "Edit", exact: true }).waitFor();
    await page.close();
  }
});
