// Makes pages with the `flyers` program that FLYERS names, and opens them from disk in Chromium.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const CHROMIUM = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const PROBE = path.join(__dirname, "probe");
const PATIENCE_MS = 30_000;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "flyers-pages-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** Runs the program in the scratch folder, and returns what it prints. */
function flyers(...words) {
  const env = { ...process.env, FLYERS_HOME: path.join(scratch, "home") };
  return execFileSync(path.resolve(process.env.FLYERS), words, { cwd: scratch, env, encoding: "utf8" });
}

/** The address of a page that is made of a game or a recording. */
function bundle(source) {
  const file = path.join(scratch, `${path.basename(source)}.html`);
  if (!fs.existsSync(file)) flyers("bundle", source, "--web", "--frames", "2", "-o", file);
  return pathToFileURL(file).href;
}

/** The address of a long page that has the page at `address` in a frame of 400 x 300 at its top left. */
function framed(address) {
  const file = path.join(scratch, "host.html");
  const frame = `<iframe src="${address}" width="400" height="300" style="border: 0; display: block"></iframe>`;
  fs.writeFileSync(file, `<!doctype html><body style="margin: 0; height: 3000px">${frame}<a href="#">After</a>`);
  return pathToFileURL(file).href;
}

/** Waits until `look` gives something true, and returns that. */
async function until(look, what, patience = PATIENCE_MS) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(20)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${what}`);
}

/**
 * A browser with empty storage. It closes with the test `t`, which fails if a page throws, or asks the network
 * for any address but the `allowed` one.
 */
async function newBrowser(t, options = {}, allowed = undefined) {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP host.test 127.0.0.1",
  ];
  const browser = await chromium.launch({ executablePath: CHROMIUM, args });
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, ...options });
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
  context.on(
    "request",
    (request) => /^(file|blob):/.test(request.url()) || request.url() === allowed || faults.push(request.url()),
  );
  t.after(() => browser.close().then(() => assert.deepEqual(faults, [])));
  return context;
}

/** An empty tab. Its `lines` are its console, and `says` waits for one of them. */
async function newTab(context) {
  const page = await context.newPage();
  page.lines = [];
  page.on("console", (message) => page.lines.push(message.text().replace(/^%s /, "")));
  page.says = (text) => until(() => page.lines.some((line) => line.includes(text)), `"${text}"`);
  return page;
}

/** Opens a page in a new tab, and waits until it has started. */
async function open(context, address) {
  const page = await newTab(context);
  await page.goto(address);
  await until(async () => !(await page.textContent("#message")).startsWith("Loading"), "the page to start");
  assert.equal(await page.textContent("#message"), "");
  return page;
}

/** Has the pause menu save the recording, and returns its path. */
async function saveRecording(page) {
  const download = page.waitForEvent("download");
  for (const key of ["Escape", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  const file = path.join(scratch, (await download).suggestedFilename());
  await (await download).saveAs(file);
  return file;
}

module.exports = {
  CHROMIUM,
  PROBE,
  bundle,
  flyers,
  framed,
  newBrowser,
  newTab,
  open,
  saveRecording,
  scratch,
  sleep,
  until,
};
