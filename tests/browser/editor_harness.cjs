// Drives the editor of a page as a person would.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { flyers, newTab, scratch, until } = require("./harness.cjs");

const REMIXABLE = path.join(__dirname, "remixable");
const DESKTOP = { viewport: { width: 1100, height: 600 } };

/** The address of a page of `game` that has the editor. */
function withEditor(game, ...words) {
  const file = path.join(scratch, `${[game, ...words].map((it) => path.basename(it)).join("")}-editor.html`);
  if (!fs.existsSync(file)) flyers("bundle", game, ...words, "--web", "--editor", "--frames", "2", "-o", file);
  return pathToFileURL(file).href;
}

const click = (page, name) => page.getByRole("button", { name, exact: true }).last().click();

/** Opens the editor if it is closed, and the file called `name` in it. */
async function edit(page, name) {
  if (await page.locator("#edit").isVisible()) await page.click("#edit");
  if (await page.locator(".files").isHidden()) await page.click(".chooser");
  await page.fill(".files input", name.split("/").at(-1));
  await page.locator(".rows").getByText(name, { exact: true }).first().click();
}

/** Selects the first `old` in the open file, by its own search, and types `text` over it. */
async function replace(page, old, text) {
  await page.focus(".cm-content");
  for (const key of ["Control+Home", "Control+f"]) await page.keyboard.press(key);
  await page.fill(".cm-search [name=search]", old);
  // The field is read when a key comes up.
  for (const key of ["End", "Enter", "Escape"]) await page.keyboard.press(key);
  await page.keyboard.type(text);
}

/** Waits until an element has `text` in it. */
const reads = (page, selector, text) =>
  until(async () => (await page.textContent(selector)).includes(text), `"${text}" in ${selector}`);

/** How many pixels of the picture are of a strong `color`: "red", "green" or "blue". */
const pixelsOf = (page, color) =>
  page.evaluate((part) => {
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      count += data[at + part] > 120 && data[at] + data[at + 1] + data[at + 2] - data[at + part] < 60;
    }
    return count;
  }, ["red", "green", "blue"].indexOf(color));

const shows = (page, color, least = 1000) => until(async () => (await pixelsOf(page, color)) >= least, color);

async function linkOf(page) {
  await click(page, "Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await click(page, "Close");
  return link;
}

async function zipOf(page) {
  await click(page, "Share");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Download zip")]);
  const file = path.join(fs.mkdtempSync(path.join(scratch, "zip-")), download.suggestedFilename());
  await download.saveAs(file);
  await click(page, "Close");
  return file;
}

/** Opens a link, and waits for its dialog. */
async function openLink(context, link) {
  const page = await newTab(context);
  await page.goto(link);
  await page.waitForSelector("dialog[open]");
  assert.deepEqual(page.lines, [], "the game has run before the visitor was asked");
  return page;
}

module.exports = {
  DESKTOP,
  REMIXABLE,
  click,
  edit,
  linkOf,
  openLink,
  pixelsOf,
  reads,
  replace,
  shows,
  withEditor,
  zipOf,
};
