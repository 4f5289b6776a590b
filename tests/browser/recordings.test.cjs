// Recordings go between the page and the desktop.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const zlib = require("node:zlib");
const { bundle, flyers, newBrowser, open, saveRecording, scratch, sleep, until } = require("./harness.cjs");

const GAMES = ["asteroids", "caverns", "clock", "invaders", "swarm"];
const SAMPLES = path.join(__dirname, "..", "samples");

/** Whether the page of a recording, taken to its end, finds that it differs. */
async function differs(t, recording) {
  const page = await open(await newBrowser(t), bundle(recording));
  await page.keyboard.press("End");
  const verdict = () => page.lines.find((line) => line.startsWith("played all"));
  return !(await until(verdict, "the end of the recording", 300_000)).endsWith("the same as the recording");
}

for (const game of GAMES) {
  test(`${game} is played in a page of under 2.5 MB and its own files, and verifies on the desktop`, async (t) => {
    const page = await open(await newBrowser(t), bundle(game));
    const content = await page.textContent("#content");
    assert.ok(fs.statSync(new URL(bundle(game))).size - content.length < 2_500_000);
    for (const key of ["Enter", "Enter", "ArrowUp", "Space", "ArrowLeft", "Space", "ArrowDown"]) {
      await sleep(200);
      await page.keyboard.press(key, { delay: 200 });
    }
    const said = flyers("replay", await saveRecording(page), "--verify");
    assert.ok(Number(said.match(/(\d+) cycles/)[1]) > 10, said);
  });

  test(`a recording of ${game} from the desktop is the same in a page`, async (t) => {
    const frames = game === "swarm" ? "200" : "1500";
    const presses = ["start@5", "start@60", "left@70-140", ...(game === "clock" ? [] : ["fire@90-190"])];
    flyers("run", game, "--frames", frames, "--record", `${game}.flyrec`, ...presses.flatMap((it) => ["--press", it]));
    assert.equal(await differs(t, `${game}.flyrec`), false);
  });
}

for (const sample of fs.readdirSync(SAMPLES).filter((name) => name.endsWith(".flyrec"))) {
  test(`the sample ${sample} is the same in a page`, async (t) => {
    assert.equal(await differs(t, path.join(SAMPLES, sample)), false);
  });
}

// Each game counts the turns of a loop that a limit ends, or keeps a value that depends on the width of an address.
const EDGES = {
  strings: 'while true do self.n = self.n + 1 local _ = ("x"):rep(1000 + self.n % 7) end',
  work: 'local s = ("a"):rep(1e5) while true do self.n = self.n + 1 s:find("b+") for _ in s:gmatch("^") do end end',
  memory: `local big = ("x"):rep(1e4) self.kept = {} for i = 1, 48 do self.kept[i] = big:rep(500) end
    while true do
      local n = self.n + 1
      self.n, self.kept = n, { self.kept, "name" .. n, function() return n end, big:gmatch("."), coroutine.running() }
      if n % 50 == 0 then self.kept.code = { load("local a, b = ... return function() return a end"), coroutine.create(type) } end
    end`,
  positions: `local far = 1 << 32
    self.n = table.concat({ ("abc"):sub(far + 2), ("abc"):find("b", far + 1) or "none", select("#", ("abc"):byte(far + 1)),
      tostring(pcall(utf8.len, "abc", -far - 1)), tostring(pcall(string.unpack, "<s8", ("<i8"):pack(far + 1) .. "a")) }, " ")`,
};
for (const [name, code] of Object.entries(EDGES)) {
  test(`a page agrees with the desktop on ${name}`, async (t) => {
    const folder = path.join(scratch, name);
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, "game.lua"), "return { coins = { go = function() end } }");
    const tick = `function(self) if not self.n then self.n = 0 ${code} end end`;
    fs.writeFileSync(path.join(folder, "edge.lua"), `return { resident = true, tick = ${tick} }`);
    const record = () => flyers("run", name, "--frames", "100", "--keep-going", "--record", `${name}.flyrec`);
    if (name === "positions") record();
    else assert.throws(record, name === "memory" ? /out of memory/ : /budget/);
    assert.equal(await differs(t, `${name}.flyrec`), false);
  });
}

test("a recording whose last checksum is wrong is found to differ", async (t) => {
  flyers("run", "asteroids", "--frames", "1500", "--record", "right.flyrec");
  const bytes = fs.readFileSync(path.join(scratch, "right.flyrec"));
  const blocks = [];
  for (let at = "FLYERS REC\r\n".length + 4; at < bytes.length; at += 12 + bytes.readUInt32LE(at)) blocks.push(at);
  // The last block is the end, and the one before it closes with a checksum.
  const [start, end] = blocks.slice(-2);
  const entries = zlib.inflateRawSync(bytes.subarray(start + 12, end));
  entries[entries.length - 3] ^= 1;
  const [packed, header] = [zlib.deflateRawSync(entries), Buffer.alloc(12)];
  header.writeUInt32LE(packed.length, 0);
  header.writeUInt32LE(zlib.crc32(packed), 4);
  header.writeUInt32LE(zlib.crc32(header.subarray(0, 8)), 8);
  const wrong = Buffer.concat([bytes.subarray(0, start), header, packed, bytes.subarray(end)]);
  fs.writeFileSync(path.join(scratch, "wrong.flyrec"), wrong);
  assert.equal(await differs(t, "wrong.flyrec"), true);
});
