---@meta
-- What a Flyers script can call, for lua-language-server. Units are pixels, seconds and radians; y points down.

---@alias Color string A CSS name, "#rrggbb" or "#rrggbbaa".
---@alias Align "left"|"center"|"right"
---@alias PlainData boolean|number|string|table Finite numbers, vectors, and tables of these without cycles.

---A position or a direction. Operations return new vectors; `x` and `y` can be assigned.
---@class Vec
---@field x number
---@field y number
---@operator add(Vec): Vec
---@operator sub(Vec): Vec
---@operator mul(number|Vec): Vec
---@operator div(number|Vec): Vec
---@operator unm: Vec
local Vec = {}

---@return number
function Vec:length() end

---The same direction with length 1. Zero stays zero.
---@return Vec
function Vec:normalized() end

---The same direction, no longer than `most`.
---@param most number
---@return Vec
function Vec:limited(most) end

---Turned clockwise on the screen.
---@param angle number
---@return Vec
function Vec:rotated(angle) end

---Each part rounded down.
---@return Vec
function Vec:floor() end

---Each part rounded to the nearest whole number; halves go up.
---@return Vec
function Vec:round() end

---@param other Vec
---@return number
function Vec:dot(other) end

---From -pi to pi; 0 points right.
---@return number
function Vec:angle() end

---@class veclib
---@overload fun(x: number, y: number): Vec
vec = {}

---The vector of length 1 at `angle`.
---@param angle number
---@return Vec
function vec.from_angle(angle) end

---A game object, and the table that a kind's file returns. Every handler is optional.
---@class Flyer
---@field kind string The name of its file.
---@field id integer Unique for this coin; older flyers have smaller ids.
---@field position Vec
---@field velocity Vec
---@field radius number
---@field hitbox? any A `space.box` makes it an upright box centred on its position, in place of a circle.
---@field layer? number Low layers are drawn first. The default is 0.
---@field within? table<string, number|false> The largest gap at which each `interact_with_<kind>` is called; "*" is for `interact_with`.
---@field extends? string The kind to inherit from.
---@field resident? boolean Whether one is added after every coin.
---@field runs_paused? boolean Whether its flyers go on while `fleets:pause` stops the rest.
---@field super table<string, any> The version that this kind extends.
---@field init? fun(self: any, fleets: Fleets)
---@field move? fun(self: any, dt: number, fleets: Fleets)
---@field begin_interactions? fun(self: any, fleets: Fleets)
---@field interact_with? fun(self: any, other: Flyer, fleets: Fleets)
---@field end_interactions? fun(self: any, fleets: Fleets)
---@field tick? fun(self: any, dt: number, fleets: Fleets)
---@field draw? fun(self: any, screen: Screen)
---@field reloaded? fun(self: any, fleets: Fleets)
---@field [string] any
local Flyer = {}

---Whether it is of this kind, or of one that extends it.
---@param kind string
---@return boolean
function Flyer:is(kind) end

---The mix. Adds and removes take effect after `tick`.
---@class Fleets
local Fleets = {}

---Makes a flyer and runs its `init`. Vectors among `fields` are copied, other values shared.
---@param kind string
---@param fields? table
---@return any flyer
function Fleets:add(kind, fields) end

---@param flyer Flyer
---@return boolean first True the first time only.
function Fleets:remove(flyer) end

---@param flyer Flyer?
---@return boolean
function Fleets:has(flyer) end

---The flyers of a kind and of those that extend it, oldest first; with no kind, every flyer.
---@param kind? string
---@return any[]
function Fleets:all(kind) end

---The oldest of `all(kind)`, or nil.
---@param kind string
---@return any flyer
function Fleets:first(kind) end

---@param kind? string
---@return integer
function Fleets:count(kind) end

---Starts afresh after this cycle, with a copy of `data`.
---@param name string
---@param data? PlainData
function Fleets:insert_coin(name, data) end

---From the next cycle, only kinds with `runs_paused` move, interact and tick. All are still drawn.
---@param seconds? number With none, it lasts until `resume`. It never shortens a pause.
function Fleets:pause(seconds) end

---Ends any pause, from the next cycle.
function Fleets:resume() end

---Whether the world is paused, or will be from the next cycle.
---@return boolean
function Fleets:paused() end

---@class spacelib
---@field width number
---@field height number
---@field dt number Always 1/60.
---@field wraps boolean
space = {}

---Gives the flyer a new `position`, moved by its `velocity` and wrapped.
---@param flyer Flyer
---@param dt? number
function space.drift(flyer, dt) end

---The same place, inside the edges where space wraps.
---@param at Vec
---@return Vec
function space.wrap(at) end

---From position `a` to position `b`, the short way round.
---@param a Vec
---@param b Vec
---@return Vec
function space.offset(a, b) end

---@param a Vec
---@param b Vec
---@return number
function space.distance(a, b) end

---Whether their circles or boxes touch or overlap now.
---@param flyer Flyer
---@param other Flyer
---@return boolean
function space.touching(flyer, other) end

---@class Box
---@field width number
---@field height number

---A value for `hitbox`, on a flyer or its kind.
---@param width number
---@param height number
---@return Box
function space.box(width, height) end

---Sets the camera that every `draw` starts with, until it is set again or a coin is inserted.
---@param at? Vec The place in the middle of the view; by default, the middle of space.
---@param zoom? number Above 1 magnifies.
---@param angle? number How far the camera is turned clockwise.
---@param player? integer Gives that player a view of their own, with this camera.
function space.look(at, zoom, angle, player) end

---Takes a player's own view away, so that they see the shared one again.
---@param player? integer By default, every player.
function space.share_view(player) end

---Where the mouse is in the world, through `space.look`; nil until it has been over the view.
---@param player? integer Whose mouse; by default, the one that moved last.
---@return Vec?
function space.pointer(player) end

---@class Shape

---Builds an outline, which closes itself unless `open = true` is among the points.
---@param points table Such as `{ { 0, -10 }, { 8, 10 }, { -8, 10 } }`; a point may be a vector.
---@return Shape
function shape(points) end

---@class Sprite
---@field width integer
---@field height integer
local Sprite = {}

---Cuts a sheet into a list of frames, row by row. With no size, gives those of an Aseprite file or an exported sheet.
---@param width? integer
---@param height? integer
---@param margin? integer The pixels before the first row and column.
---@param spacing? integer The pixels between two frames.
---@return Sprite[]
function Sprite:frames(width, height, margin, spacing) end

---One part of it. Pixels count from 0.
---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return Sprite
function Sprite:cut(x, y, width, height) end

---A pixel's colour as "#rrggbbaa", or nil where it is clear or outside. Pixels count from 0.
---@param x number
---@param y number
---@return Color?
function Sprite:pixel(x, y) end

---A picture of its own, which `set` may change.
---@return Sprite
function Sprite:copy() end

---Changes a pixel of a copy. One outside the picture is ignored.
---@param x number
---@param y number
---@param color? Color Nil clears it.
function Sprite:set(x, y, color) end

---Builds a picture from rows in which "." and " " are clear, or names a file in `images/`.
---@param picture string|table Such as `{ ".r.", "rwr", colors = { r = "red" } }`. A letter with no colour is white.
---@return Sprite
function sprite(picture) end

---What `draw` is handed. Colours default to white.
---@class TextOptions
---@field align? Align Which part of each line lies at the text's position.
---@field width? number Lines wrap at this many pixels.
---@field shown? number Only this many characters are drawn, where they lie in the whole.

---@class Screen
---@field player? integer Whose own view is being drawn; nil for the one that players share.
local Screen = {}

---@param a Vec
---@param b Vec
---@param color? Color
function Screen:line(a, b, color) end

---@param at Vec
---@param radius number
---@param color? Color
function Screen:circle(at, radius, color) end

---@param at Vec
---@param radius number
---@param color? Color
function Screen:fill_circle(at, radius, color) end

---@param at Vec The top left corner.
---@param size Vec
---@param color? Color
function Screen:rect(at, size, color) end

---@param at Vec The top left corner.
---@param size Vec
---@param color? Color
function Screen:fill_rect(at, size, color) end

---@param shape Shape
---@param at Vec
---@param angle? number
---@param scale? number
---@param color? Color
function Screen:shape(shape, at, angle, scale, color) end

---@param shape Shape
---@param at Vec
---@param angle? number
---@param scale? number
---@param color? Color
function Screen:fill_shape(shape, at, angle, scale, color) end

---@param sprite Sprite
---@param at Vec The centre.
---@param scale? number|Vec A negative part of a vector flips it.
---@param color? Color Multiplies the picture's own colours.
---@param angle? number
function Screen:sprite(sprite, at, scale, color, angle) end

---@param text string|number
---@param at Vec Level with the tops of the capitals.
---@param size? number The height of a capital, 16 by default and 7 in pixel art. Lines lie 1.7 times that apart.
---@param color? Color
---@param options? Align|TextOptions
---@return Vec size The widest line, and from the top of the first capitals to the last baseline.
function Screen:text(text, at, size, color, options) end

---@param text string|number
---@param size? number
---@return number
function Screen:text_width(text, size) end

---Uses `fonts/NAME.ttf` or `.otf` for the rest of this `draw`.
---@param name? string Nil is the built-in font.
function Screen:font(name) end

---Sets the width of lines and outlines for the rest of this `draw`.
---@param pixels? number 1.5 by default.
function Screen:line_width(pixels) end

---Sets the camera for the rest of this `draw`, in place of `space.look`. With no arguments, gives the bare view.
---@param at? Vec The place in the middle of the view.
---@param zoom? number Above 1 magnifies.
---@param angle? number How far the camera is turned clockwise.
function Screen:camera(at, zoom, angle) end

---Scales the opacity of the rest of this `draw`.
---@param opacity? number From 0 to 1, which is the default.
function Screen:fade(opacity) end

---Confines the rest of this `draw` to a rectangle of the view, whatever the camera. With no arguments, lifts that.
---@param at? Vec The top left corner.
---@param size? Vec
function Screen:clip(at, size) end

---Sets how the rest of this `draw` combines with what is under it.
---@param mode? "add"|"multiply" Nil covers it, as usual.
function Screen:blend(mode) end

---Mixes the colours of the rest of this `draw` towards one colour. With no arguments, lifts that.
---@param color? Color
---@param amount? number From 0 to 1, which is the default.
function Screen:tint(color, amount) end

---A soft light, which shows wherever `screen:darken` is called in this cycle.
---@param at Vec
---@param radius number
---@param color? Color
---@param shape? Shape It is cut to this outline, whose points are measured from `at`.
function Screen:light(at, radius, color, shape) end

---Multiplies all that is already drawn by a colour plus this cycle's lights.
---@param color? Color What is left where no light falls; black by default.
function Screen:darken(color) end

---@class inputlib
input = {}

---Whether the action is held, or was tapped since the last cycle.
---@param action string
---@return boolean
function input.down(action) end

---@param action string
---@return boolean
function input.pressed(action) end

---@param action string
---@return boolean
function input.released(action) end

---Like `pressed`, and later flyers miss this press.
---@param action string
---@return boolean
function input.consume(action) end

---The printable characters typed since the last cycle.
---@return string
function input.typed() end

---Whole milliseconds of real, unpaused time.
---@return integer
function input.now() end

---When the action was last pressed, on the clock of `now`.
---@param action string
---@return integer?
function input.pressed_at(action) end

---The keyboard keys now bound to the action, such as `{ "left", "a" }`.
---@param action string
---@return string[]
function input.keys(action) end

---The name of every action, sorted.
---@return string[]
function input.actions() end

---From 0 to 1: a stick's or a trigger's travel past its dead zone, and 1 for a key that is down.
---@param action string
---@return number
function input.value(action) end

---Four actions as a vector, which is never longer than 1.
---@param left string
---@param right string
---@param up string
---@param down string
---@return Vec
function input.stick(left, right, up, down) end

---Where the mouse is, in whole pixels of the view. It is nil until the mouse has been over the view.
---@return Vec?
function input.pointer() end

---Shows or hides the system's cursor over the view, until the next coin.
---@param shown boolean
function input.cursor(shown) end

---The numbers of the players who are here, in order.
---@return integer[]
function input.players() end

---The functions of `input` that ask about actions and the mouse, for one player alone.
---@class PlayerInput
---@field down fun(action: string): boolean
---@field pressed fun(action: string): boolean
---@field released fun(action: string): boolean
---@field consume fun(action: string): boolean
---@field pressed_at fun(action: string): integer?
---@field value fun(action: string): number
---@field stick fun(left: string, right: string, up: string, down: string): Vec
---@field pointer fun(): Vec?
---@field keys fun(action: string): string[]

---One player's input. A player who is not here holds nothing.
---@param number integer From 1 to the `players` of `game.lua`.
---@return PlayerInput
function input.player(number) end

---Until the next coin, a key that two players have is the later one's even before they have joined.
function input.share_keyboard() end

---What the player used last. A mouse counts as the keyboard.
---@return "keyboard"|"gamepad"|"touch"
function input.device() end

---What causes the action on that device, to show on screen: keys, a gamepad's buttons, or touch controls.
---@param action string
---@return string[]
function input.controls(action) end

---What a touch screen offers. Each string is an action.
---@class TouchControls
---@field stick? { left: string?, right: string?, up: string?, down: string? }
---@field buttons? (string|string[])[] At most six, the most used first. Each is an action, or `{ action, label }`.
---@field tap? string For a touch on the picture, which is the mouse's left button too.

---@class TouchSetting: TouchControls
---@field coins? table<string, TouchControls|false> For the coins that want others, or none.

---Gives a touch screen these controls, or none, for this cycle alone.
---@param controls TouchControls|false
function input.touch(controls) end

---@class soundlib
sound = {}

---@param name string
---@param at? Vec Pans it by its place across the view.
---@param volume? number From 0 to 1.
---@param pitch? number The playback rate, from 0.25 to 4.
function sound.play(name, at, volume, pitch) end

---Loops while it is called every cycle.
---@param name string
---@param at? Vec
---@param volume? number
---@param pitch? number
function sound.sustain(name, at, volume, pitch) end

---Loops a track across coins, fading from the last one. The same name again does not restart it.
---@param name string? Nil stops it.
---@param volume? number From 0 to 1.
---@param intensity? number From 0 to 1, and 1 by default: which of a song's instruments play, and how fast.
function sound.music(name, volume, intensity) end

---The name that `sound.music` is playing, in lower case, or nil.
---@return string?
function sound.track() end

---@class storelib
store = {}

---@param key string
---@return any copy
function store.get(key) end

---@param key string
---@param value PlainData? Nil forgets the key.
function store.set(key, value) end

---Whether this coin has been rewound. The store has then gone back with it, but for its tables of high scores.
---@return boolean
function store.rewound() end

---Whether this game may enter a high score: it has not been stepped, slowed, edited, reloaded or rewound.
---@return boolean
function store.ranked() end

---What `game.lua` returns.
---@class Game
---@field title? string
---@field id? string The name that this folder's saves are kept under.
---@field description? string A line for the home screen.
---@field icon? string The name of an image.
---@field players? integer The most who can play, from 1 to 8.
---@field player_keys? table<integer, table<string, string|string[]>> For players from 2 on, the keys of each action.
---@field renamed? table<string, string> For each name that an action once had, its name now.
---@field labels? table<string, string> For each action, its name in the menu.
---@field touch? TouchSetting|false The controls on a touch screen. By default they follow from the keys.
---@field daily? string The coin that the daily seed plays.
---@field extends? string The built-in game that this folder lies over.
---@field size? [number, number]
---@field wrap? boolean
---@field background? Color
---@field keys? table<string, string|string[]>
---@field start? string
---@field coins? table<string, fun(fleets: Fleets, data: any)>
---@field pause_on_blur? boolean False keeps the game running when the window loses focus.
---@field tool_keys? boolean False switches off the keys that freeze, step, slow, restart and rewind.
---@field effects? boolean False switches off glow and afterglow. Pixel art has none unless this is true.
---@field pixel_art? boolean Draws everything at `size`, unsmoothed, and shows it at a whole multiple.

---@generic T
---@param list T[]
---@param first? integer
---@param last? integer
---@return T ...
function unpack(list, first, last) end

---@param y number
---@param x number
---@return number
function math.atan2(y, x) end

---@param x number
---@param y number
---@return number
function math.pow(x, y) end
