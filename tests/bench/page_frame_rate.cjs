// Plays each game in a page for 20 s, and prints how many frames it showed and what they took.
// usage: .ci/browser BINARY --frame-rate
const { bundle, newBrowser, open, sleep } = require("../browser/harness.cjs");

const SECONDS = 20;

async function measure(game) {
  let close;
  const context = await newBrowser({ after: (it) => (close = it) }, { viewport: { width: 1280, height: 720 } });
  const page = await open(context, bundle(game));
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
  console.log(`${game}: ${(times.length / seconds).toFixed(1)} frames a second; ${median} ms each, ${slow} at p99`);
  await close();
}

(async () => {
  for (const game of ["asteroids", "caverns", "invaders", "swarm"]) await measure(game);
})();
