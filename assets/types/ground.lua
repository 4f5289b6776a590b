---@meta lib.text_map

---Some tiles of a map. On a text map they are characters, such as `"#X"`. On an editor's map they are the names of
---layers, tile classes or IntGrid values.
---@alias TileChoice string|(string|integer)[]

---What stops a box, a ray or a path.
---@class MoveRules
---@field solid? TileChoice They stop it from every side.
---@field one_way? TileChoice They stop it only as it comes down from above.
---@field slope_up? TileChoice Floors that rise to the right.
---@field slope_down? TileChoice Floors that fall to the right.
---@field platforms? table[] Flyers with boxes, which are solid, and carry and push. One may have `one_way = true`.
---@field edges? boolean Whether everything outside the map is solid.
---@field top_down? boolean Whether a box slides along every slope alike, and stands on nothing.
---@field diagonal? boolean Whether a path may step from corner to corner.

---What a box met as it moved.
---@class Contacts
---@field floor boolean It landed on a floor, or stands on one.
---@field ceiling boolean
---@field wall? -1|1 A wall on its left or right.
---@field riding? Flyer The platform that it stands on.
---@field crushed boolean It has no room where it is.

---What the host does for `lib.tiles`. Require that instead.
---@class TextMap
local TextMap = {}

---The tiles of a new map, and how many columns and rows it has.
---@param text string
---@param tile number
---@return userdata, integer, integer
function TextMap.read(text, tile) end

---The character of the tile that a place is in; nil off the map.
---@param at Vec
---@return string?
function TextMap:get(at) end

---Changes the tile that a place is in. Off the map it does nothing.
---@param at Vec
---@param character string
function TextMap:set(at, character) end

---The middle of every tile that is one of `characters`, in reading order.
---@param characters string
---@return Vec[]
function TextMap:find(characters) end

---Moves a flyer along the straight path of `step`, sliding on what it meets. No step is too long to be stopped.
---@param flyer table Its `hitbox`, or else the square round its `radius`, is what is stopped.
---@param step Vec
---@param rules MoveRules
---@return Contacts
function TextMap:move(flyer, step, rules) end

---Moves a flyer that is seen from above, sliding along the `solid` characters and the edges of the map.
---@param flyer table
---@param step Vec
---@param solid string
---@return boolean blocked_across
---@return boolean blocked_up_or_down
function TextMap:slide(flyer, step, solid) end

---Where a line first meets a solid; nil if it is clear.
---@param from Vec
---@param to Vec
---@param rules MoveRules
---@return Vec? at
---@return Vec? normal It points out of the surface, and is zero if `from` is inside a solid.
---@return Flyer? platform
function TextMap:ray(from, to, rules) end

---The middles of the tiles on a shortest way, with both ends; nil if there is none.
---@param from Vec
---@param to Vec
---@param rules MoveRules
---@return Vec[]?
function TextMap:path(from, to, rules) end

return TextMap
