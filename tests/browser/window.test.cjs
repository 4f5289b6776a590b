// A page in a real window of Chromium, with real keys. Nothing drives the browser, so its tabs can really be hidden.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { test } = require("node:test");
const { CHROMIUM, PROBE, bundle, scratch, sleep, until } = require("./harness.cjs");

const xdotool = (...words) => execFileSync("xdotool", words, { timeout: 60_000 });

test("real keys play the game, and it stands still while its tab is hidden", async (t) => {
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"].map((it) => `--disable-${it}`);
  const options = ["--no-first-run", "--enable-logging=stderr", `--user-data-dir=${path.join(scratch, "profile")}`];
  if (process.getuid() === 0) options.push("--no-sandbox");
  const desktop = spawn("openbox", { stdio: "ignore" });
  const browser = spawn(CHROMIUM, [...quiet, ...options, bundle(PROBE)], { stdio: ["ignore", "ignore", "pipe"] });
  t.after(async () => {
    browser.kill();
    await once(browser, "close");
    desktop.kill();
  });
  let log = "";
  browser.stderr.on("data", (text) => (log += text));
  const age = () => Number([...log.matchAll(/age (\d+)"/g)].at(-1)?.[1] ?? 0);

  await until(() => age() > 10, "the game to start");
  await until(() => xdotool("key", "Left") && log.includes("pressed left"), "a key to arrive");
  xdotool("key", "ctrl+t");
  const stopped = await until(async () => {
    const before = age();
    await sleep(1000);
    return age() === before && before;
  }, "the game to stop");
  await sleep(1000);
  assert.equal(age(), stopped);
  xdotool("key", "ctrl+w");
  await until(() => age() > stopped + 10, "the game to go on");
});
