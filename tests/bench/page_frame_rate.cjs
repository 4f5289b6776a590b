// Plays each game in a page for 20 s, and prints how many frames it showed and what they took. It then does that as a
// guest who predicts about eight cycles, in a page so small that drawing it takes little.
// usage: .ci/browser BINARY --frame-rate
const { bundle, newBrowser, open, sleep } = require("../browser/harness.cjs");
const { relay, startHost } = require("../browser/hosting.cjs");

const SECONDS = 20;

async function measure(t, name, address, viewport) {
  const page = await open(await newBrowser(t, { viewport }, address), address);
  await page.keyboard.press("Enter");
  await sleep(2000);
  await page.evaluate(() => {
    const usual = send;
    window.times = [];
    window.send = (event, at) => {
      const began = performance.now();
      const commands = usual(event, at);
      if (commands.some(({ type }) => type === "paint")) window.times.push(performance.now() - began);
      return commands;
    };
  });
  const began = Date.now();
  await page.keyboard.down("ArrowLeft");
  while (Date.now() - began < SECONDS * 1000) await page.keyboard.press("Space", { delay: 250 });
  const [times, seconds] = [await page.evaluate(() => window.times), (Date.now() - began) / 1000];
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.99].map((share) => times[Math.floor(times.length * share)].toFixed(1));
  console.log(`${name}: ${(times.length / seconds).toFixed(1)} frames a second; ${median} ms each, ${slow} at p99`);
}

/** Calls `work` as a test is called, and then whatever it has asked for to be done after it. */
async function run(work) {
  const afterwards = [];
  await work({ after: (it) => afterwards.unshift(it) });
  for (const finish of afterwards) await finish();
}

(async () => {
  for (const game of ["asteroids", "caverns", "invaders", "swarm"]) {
    await run((t) => measure(t, game, bundle(game), { width: 1280, height: 720 }));
  }
  for (const [game, coin] of Object.entries({ asteroids: "co_op", caverns: "descend", invaders: "play" })) {
    await run(async (t) => {
      const host = await startHost(t, game, coin);
      const { port } = await relay(t, host.port, 110);
      await measure(t, `${game} as a guest`, `http://host.test:${port}/${host.secret}`, { width: 160, height: 120 });
    });
  }
})();
