// One duel between a host's window, a guest's window and a page, on loopback.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const { test } = require("node:test");
const tls = require("node:tls");
const { flyers, newBrowser, open, saveRecording, scratch, until } = require("./harness.cjs");

const ONE_WAY_MS = 75;
const WITNESS = `return { resident = true, tick = function(self)
  local here = "here " .. table.concat(input.players(), " ")
  if here ~= self.here then print(here) end
  self.here = here
  for _, n in ipairs(input.players()) do
    if input.player(n).pressed("fire") then print(n .. " fires") end
  end
end }`;

const xdotool = (...words) => execFileSync("xdotool", words, { encoding: "utf8", timeout: 60_000 }).trim();

/** Passes connections on to `port` after a delay. With `secrets` it speaks TLS, as a tunnel does. */
async function relay(t, port, secrets) {
  const sockets = new Set();
  const serve = (near) => {
    const far = net.connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on("data", (bytes) => setTimeout(() => to.write(bytes), ONE_WAY_MS));
      from.on("close", () => setTimeout(() => to.end(), ONE_WAY_MS)).on("error", () => {});
    }
  };
  const server = (secrets ? tls.createServer(secrets, serve) : net.createServer(serve)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const cut = () => sockets.forEach((socket) => socket.destroy());
  t.after(() => server.close(cut()));
  return { place: `127.0.0.1:${server.address().port}`, cut };
}

/** Starts the program with a data folder of its own. */
function start(t, name, words, env = {}) {
  const options = { cwd: scratch, env: { ...process.env, ...env, FLYERS_HOME: path.join(scratch, name) } };
  const window = ["--record", `${name}.flyrec`, "--mute", "--renderer", "software"];
  const program = spawn(path.resolve(process.env.FLYERS), [...words, ...window], options);
  t.after(() => program.kill());
  program.log = "";
  for (const pipe of [program.stdout, program.stderr]) pipe.on("data", (text) => (program.log += text));
  program.says = (text) => until(() => program.log.includes(text), `"${text}" from the ${name}`);
  program.press = (...keys) => {
    xdotool("windowfocus", "--sync", xdotool("search", "--sync", "--onlyvisible", "--pid", String(program.pid)));
    xdotool("key", "--delay", "100", ...keys);
  };
  return program;
}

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
  const host = start(t, "host", ["host", "game", "--coin", "duel", "--listen", "127.0.0.1", "--port", "0"]);
  const [, port, secret] = await until(() => host.log.match(/^http:\/\/127.0.0.1:(\d+)\/(\w+)$/m), "the link");
  const secrets = certificate();
  const [plain, tunnel] = [await relay(t, port), await relay(t, port, secrets)];

  const stranger = start(t, "stranger", ["join", `https://${tunnel.place}/${secret}`]);
  await stranger.says("certificate");
  const guest = start(t, "guest", ["join", `https://${tunnel.place}/${secret}`], { SSL_CERT_FILE: secrets.file });
  await host.says("here 1 2");
  const address = `http://${plain.place}/${secret}`;
  const page = await open(await newBrowser(t, { viewport: { width: 400, height: 300 } }, address), address);
  const all = (text) => Promise.all([host, guest, page].map((it) => it.says(text)));
  await all("here 1 2 3");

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
