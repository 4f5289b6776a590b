// One duel between a host's window, a guest's window and a page, on loopback.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { flyers, newBrowser, open, saveRecording, scratch } = require("./harness.cjs");
const { relay, start, startHost } = require("./hosting.cjs");

const WITNESS = `return { resident = true, tick = function(self)
  local here = "here " .. table.concat(input.players(), " ")
  if here ~= self.here then print(here) end
  self.here = here
  for _, n in ipairs(input.players()) do
    if input.player(n).pressed("fire") then print(n .. " fires") end
  end
end }`;

function certificate() {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => path.join(scratch, name));
  const extensions = ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"];
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=tunnel", ...extensions];
  execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
  return { key: fs.readFileSync(key), cert: fs.readFileSync(cert), file: cert };
}

test("two windows and a page play one duel through 150 ms of delay, while the host edits the ship", async (t) => {
  flyers("export", "asteroids", "game");
  const ship = path.join(scratch, "game/ship.lua");
  fs.writeFileSync(path.join(scratch, "game/witness.lua"), WITNESS);
  const [host, secrets] = [await startHost(t, "game", "duel"), certificate()];
  const [plain, tunnel] = [await relay(t, host.port, 150), await relay(t, host.port, 150, secrets)];
  const link = `https://127.0.0.1:${tunnel.port}/${host.secret}`;

  const stranger = start(t, "stranger", ["join", link]);
  await stranger.says("certificate");
  const guest = start(t, "guest", ["join", link], { SSL_CERT_FILE: secrets.file });
  await host.says("here 1 2");
  // A page from another machine lacks what browsers keep for secure ones, which a page from 127.0.0.1 counts as.
  const address = `http://host.test:${plain.port}/${host.secret}`;
  const page = await open(await newBrowser(t, { viewport: { width: 400, height: 300 } }, address), address);
  const all = (text) => Promise.all([host, guest, page].map((it) => it.says(text)));
  await all("here 1 2 3");
  assert.equal(await page.evaluate(() => window.isSecureContext), false);

  host.press("Escape", "space");
  await all("1 fires");
  guest.press("space");
  await all("2 fires");
  await page.keyboard.press("Space");
  await all("3 fires");

  const script = fs.readFileSync(ship, "utf8");
  fs.writeFileSync(ship, `print("a new ship") ${script}`);
  await all("a new ship");
  plain.cut();
  await host.says("player 3 is back");
  await page.says("you are player 3 again");
  const saved = await saveRecording(page);

  host.press("Escape", "Up", "Return");
  await Promise.all([guest, page].map((it) => it.says("the host has ended the game")));
  for (const log of [host.log, guest.log, page.lines.join("\n")]) {
    assert.equal(log.match(/\d fires/g).length, 3, log);
    assert.doesNotMatch(log, /differ/);
  }
  for (const recording of ["host.flyrec", "guest.flyrec", saved]) flyers("replay", recording, "--verify");
  assert.ok(!fs.existsSync(path.join(scratch, "guest/saves")));
});
