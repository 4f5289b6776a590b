// Several players in a page.
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { bundle, newBrowser, open, scratch } = require("./harness.cjs");

const ROLL_CALL = `return { resident = true, tick = function(self)
  local now = table.concat(input.players()) .. (input.down("fire") and " firing" or " idle")
  if now ~= self.last then
    self.last = now
    print("here " .. now)
  end
end }`;

test("gamepads join with a press, stay while the page lacks the focus, and leave when unplugged", async (t) => {
  const game = path.join(scratch, "three");
  fs.mkdirSync(game);
  fs.writeFileSync(path.join(game, "game.lua"), 'return { players = 3, keys = { fire = "pad_south" } }');
  fs.writeFileSync(path.join(game, "roll_call.lua"), ROLL_CALL);
  const page = await open(await newBrowser(t), bundle(game));
  const plugIn = (indices) => {
    navigator.getGamepads = () =>
      indices.map((index) => ({ index, mapping: "standard", buttons: [{ value: 1 }], axes: [] }));
  };
  await page.evaluate(plugIn, [0, 1, 2]);
  await page.says("here 123 firing");
  await page.evaluate(() => void (document.hasFocus = () => false));
  await page.says("here 123 idle");
  await page.evaluate(plugIn, [0, 2]);
  await page.says("here 13 idle");
});
