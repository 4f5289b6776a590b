---@meta
-- What a file in `tests/` can call besides the rest of the API.

---Declares a test. Each has a fresh Lua state, an empty mix, an empty store and seed 1.
---@param name string
---@param body fun(t: Test)
function test(name, body) end

---@class Test
---@field fleets Fleets
local Test = {}

---Like `fleets:add`, but the flyer is in the mix at once.
---@param kind string
---@param fields? table
---@return any flyer
function Test:add(kind, fields) end

---Like `fleets:remove`, but at once.
---@param flyer Flyer
function Test:remove(flyer) end

---Inserts a coin at once. In a test every coin keeps the Lua state, since the test lives in it.
---@param name string
---@param data? PlainData
function Test:coin(name, data) end

---@param seed integer
function Test:seed(seed) end

---Runs cycles, one by default. A script error fails the test.
---@param cycles? integer
function Test:step(cycles) end

---Runs the cycles of this many seconds.
---@param seconds number
function Test:seconds(seconds) end

---Runs cycles until `done` returns true, and fails after `most` (3600 by default).
---@param done fun(): any
---@param most? integer
---@return integer cycles
function Test:step_until(done, most) end

---Taps the action in the next cycle. It is player 1's, or with a name such as `"2:fire"` another player's.
---@param action string
---@param ago? integer How many milliseconds before that cycle the key went down.
function Test:press(action, ago) end

---Keeps the action down from the next cycle on, or lets it go when `down` is false.
---@param action string
---@param down? boolean
function Test:hold(action, down) end

---@param action string
function Test:release(action) end

---Pushes a stick or a trigger from the next cycle on. From half of its travel, the action is down too.
---@param action string
---@param travel number From 0 to 1.
function Test:tilt(action, travel) end

---Puts the mouse at a place in the view from the next cycle on.
---@param at Vec
---@param player? integer Whose mouse it is; player 1's by default.
function Test:point(at, player) end

---Adds a player, and returns their number.
---@param player? integer By default, the lowest number that is free.
---@return integer
function Test:join(player) end

---Takes a player away.
---@param player integer
function Test:leave(player) end

---Types text in the next cycle.
---@param text string
function Test:type(text) end

---Lets extra real time pass before the next cycle.
---@param milliseconds integer
function Test:stall(milliseconds) end

---Has the player take up a device, which prompts then name.
---@param name "keyboard"|"gamepad"|"touch"
function Test:device(name) end

---@param kind? string
---@return any[]
function Test:all(kind) end

---@param kind? string
---@return integer
function Test:count(kind) end

---The one flyer of this kind; fails if there is none, or more.
---@param kind string
---@return any flyer
function Test:one(kind) end

---The names of the sounds played or sustained since this was last called, in order.
---@return string[]
function Test:sounds() end

---The name of the track that is playing.
---@return string?
function Test:music() end

---The intensity of the music that is playing, or nil.
---@return number?
function Test:intensity() end

---Every text that the last cycle drew.
---@param player? integer Only what this player sees; by default, every view.
---@return string[]
function Test:texts(player) end

---Whether a text that the last cycle drew contains this one.
---@param text string
---@param player? integer Only what this player sees.
---@return boolean
function Test:shows(text, player) end

---What the last cycle drew, back to front: `{ figure = "line", color = "#rrggbbaa", at = vec }` and so on.
---@param player? integer Only what this player sees; by default, every view.
---@return table[]
function Test:drawn(player) end

---Saves a file in the topmost folder, in memory, and reloads. Nil text deletes it.
---@param path string
---@param text string?
function Test:write(path, text) end

---Replaces the first `old` with `new` in the topmost file at `path`, in memory, and reloads.
---@param path string
---@param old string
---@param new string
function Test:edit(path, old, new) end

---Plays a recording under the scripts as they are now, up to `cycle` or its end, in a game of its own.
---@param path string Inside the test's own game or mod, such as `"tests/crash.flyrec"`.
---@param cycle integer?
---@return table[] flyers As `--state` writes them.
function Test:replay(path, cycle) end

---Marks the coin as rewound, as `store.rewound` reports it.
function Test:mark_rewound() end

---Calls `work`, and returns about how many instructions of the budget it took.
---@param work fun()
---@return integer
function Test:cost(work) end

---@param value any
---@param message? string
function Test:ok(value, message) end

---Compares tables by their contents, and flyers by identity.
---@param actual any
---@param expected any
---@param message? string
function Test:equal(actual, expected, message) end

---@param actual number|Vec
---@param expected number|Vec
---@param tolerance? number 1e-6 by default.
---@param message? string
function Test:near(actual, expected, tolerance, message) end

---Fails unless `work` raises an error that contains `text`. Script errors in its steps count.
---@param work fun()
---@param text? string
---@return string message
function Test:fails(work, text) end
