---@meta lib.editor_map

---An object of a Tiled map, or an entity of an LDtk level. Each of its properties is also a field.
---@class MapObject
---@field class? string As the editor has it.
---@field kind? string Its class, as a kind's name.
---@field name? string
---@field position Vec Its middle.
---@field size Vec
---@field angle? number
---@field points? Vec[] The places of a polygon or a path.
---@field tile? integer
---@field object_shape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"tile"|"text"
---@field object_id integer|string What a reference to it holds.
---@field properties table<string, any>
---@field [string] any

---An LDtk level that touches another.
---@class MapNeighbour
---@field name string
---@field side string Such as `"north"`, `"south_east"` or `"above"`.
---@field offset Vec Its top left corner, from that of the other level.
---@field size Vec

---@class MapLayer
---@field name string
---@field visible boolean
---@field properties table<string, any>

---What the host does for `lib.map`. Require that instead.
---@class EditorMap
---@field name string
---@field size Vec In pixels.
---@field tile number The width of a tile.
---@field tile_size Vec
---@field columns integer
---@field rows integer
---@field background? string The colour behind it in the editor.
---@field properties table<string, any> The editor's own fields.
---@field neighbours MapNeighbour[]
local EditorMap = {}

---The function that loads the map at `path` in `data/`, or the LDtk level called `level` there, as one of `class`.
---@param class table
---@return fun(path: string, level?: string): Map
function EditorMap.loader(class) end

---Has `work(owner)` called after every reload, for as long as `owner` lives. Nil ends that.
---@param owner table
---@param work? fun(owner: any)
function EditorMap.after_reload(owner, work) end

---The objects whose class names a kind.
---@param map EditorMap
---@return MapObject[]
function EditorMap.spawnable(map) end

---The names of the levels in a file.
---@param path string Inside `data/`, such as `"world.ldtk"`.
---@return string[]
function EditorMap.levels(path) end

---Its layers, from back to front.
---@return MapLayer[]
function EditorMap:layers() end

---The objects of one layer or group, or of all.
---@param layer? string
---@return MapObject[]
function EditorMap:objects(layer) end

---The object that a reference leads to, and the name of its level.
---@param object_id integer|string|nil
---@return MapObject?
---@return string? level
function EditorMap:object(object_id) end

---Draws every visible layer through the camera, or the named one even if it is hidden.
---@param screen Screen
---@param layer? string
function EditorMap:draw(screen, layer) end

---Draws the tile that the editor shows for a spawned flyer or an object, at its `position`.
---@param screen Screen
---@param flyer table
function EditorMap:draw_object(screen, flyer) end

---The tile that a place is in. With no layer, it is that of the frontmost layer that has one there.
---@param at Vec
---@param layer? string
---@return integer? number 0 where there is none, and nil off the map.
---@return string? name Its class, or its IntGrid value's name.
---@return table<string, any>? properties
function EditorMap:get(at, layer) end

---Changes the tile that a place is in. Off the map it does nothing.
---@param at Vec
---@param tile integer|string|nil Its number or name. Nil or 0 clears it.
---@param layer? string
function EditorMap:set(at, tile, layer) end

---The middle of every tile with this number or name, layer by layer and in reading order.
---@param tile integer|string
---@param layer? string
---@return Vec[]
function EditorMap:find(tile, layer) end

---Moves a flyer along the straight path of `step`, sliding on what it meets. No step is too long to be stopped.
---@param flyer table Its `hitbox`, or else the square round its `radius`, is what is stopped.
---@param step Vec
---@param rules? MoveRules With none, the collision shapes drawn in Tiled are solid.
---@return Contacts
function EditorMap:move(flyer, step, rules) end

---Where a line first meets a solid; nil if it is clear.
---@param from Vec
---@param to Vec
---@param rules? MoveRules
---@return Vec? at
---@return Vec? normal It points out of the surface, and is zero if `from` is inside a solid.
---@return Flyer? platform
function EditorMap:ray(from, to, rules) end

---The middles of the tiles on a shortest way, with both ends; nil if there is none.
---@param from Vec
---@param to Vec
---@param rules? MoveRules
---@return Vec[]?
function EditorMap:path(from, to, rules) end

return EditorMap
