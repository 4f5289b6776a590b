// Hosts and joins games in real windows, and puts delay between them. All of it is on loopback.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const net = require("node:net");
const path = require("node:path");
const tls = require("node:tls");
const { scratch, until } = require("./harness.cjs");

const xdotool = (...words) => execFileSync("xdotool", words, { encoding: "utf8", timeout: 60_000 }).trim();

/** Passes connections on to `port` after a delay. With `secrets` it speaks TLS, as a tunnel does. */
async function relay(t, port, roundTripMs, secrets) {
  const sockets = new Set();
  const serve = (near) => {
    const far = net.connect(port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on("data", (bytes) => setTimeout(() => to.write(bytes), roundTripMs / 2));
      from.on("close", () => setTimeout(() => to.end(), roundTripMs / 2)).on("error", () => {});
    }
  };
  const server = (secrets ? tls.createServer(secrets, serve) : net.createServer(serve)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const cut = () => sockets.forEach((socket) => socket.destroy());
  t.after(() => server.close(cut()));
  return { port: server.address().port, cut };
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

/** Hosts `game` from `coin`, and returns the program once it has a `port` and a `secret`. */
async function startHost(t, game, coin) {
  const host = start(t, "host", ["host", game, "--coin", coin, "--listen", "127.0.0.1", "--port", "0"]);
  const [, port, secret] = await until(() => host.log.match(/^http:\/\/127.0.0.1:(\d+)\/(\w+)$/m), "the link");
  return Object.assign(host, { port, secret });
}

module.exports = { relay, start, startHost };
