-- A map as Tiled or LDtk saved it. It changes in place whenever it is saved again.
--
--   local map = Map.load("cave.tmx")
--   map:spawn(fleets)                    -- in init
--   map:move(self, self.velocity * dt)   -- in move
--   map:follow(self.position)            -- in tick
--   map:draw(screen)                     -- in draw
local Tiles = require "lib.tiles"
local editor_map = require "lib.editor_map"
local expect = require "lib.expect"

---@class Map: EditorMap
---@field package spawned? Spawned What the latest `spawn` added.
local Map = {}
Map.__index = Map

-- The host keeps the level, and does whatever reads much of it.
Map.load, Map.levels = editor_map.loader(Map), editor_map.levels
Map.layers, Map.objects, Map.object = editor_map.layers, editor_map.objects, editor_map.object
Map.draw, Map.draw_object = editor_map.draw, editor_map.draw_object
Map.get, Map.set, Map.find = editor_map.get, editor_map.set, editor_map.find
Map.move, Map.ray, Map.path = editor_map.move, editor_map.ray, editor_map.path

---@type fun(self: Map, at: Vec, zoom?: number)
Map.follow = Tiles.follow

---What one call of `spawn` has added.
---@class Spawned
---@field map Map
---@field fleets Fleets
---@field fields table What every flyer is given beside its object's fields.
---@field flyers table<integer|string, Flyer> By `object_id`.
---@field objects table<integer|string, MapObject> What each flyer was last given. No flyer shares these tables.

-- This keeps a `Spawned` alive for as long as one of its flyers is, even if no script has its map.
---@type table<Flyer, Spawned>
local spawned_by = setmetatable({}, { __mode = "k" })

---@param a any
---@param b any
---@return boolean
local function is_same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, value in next, a do
    if not is_same(value, rawget(b, key)) then
      return false
    end
  end
  for key in next, b do
    if rawget(a, key) == nil then
      return false
    end
  end
  return true
end

---Assigns to a flyer those fields of its object that the editor has changed.
---@param flyer Flyer
---@param old MapObject
---@param new MapObject
---@param fleets Fleets
local function bring_up_to_date(flyer, old, new, fleets)
  for name in pairs(old) do
    if new[name] == nil then
      flyer[name] = nil
    end
  end
  for name, value in pairs(new) do
    if not is_same(old[name], value) then
      flyer[name] = value
    end
  end
  if flyer.reloaded and fleets:has(flyer) then
    flyer:reloaded(fleets)
  end
end

---Makes the flyers follow the map's objects. The flyer of an object that is as it was plays on, or stays gone.
---@param spawned Spawned
local function follow_objects(spawned)
  local fleets, flyers, before = spawned.fleets, spawned.flyers, spawned.objects
  local objects, copies, kinds = editor_map.spawnable(spawned.map), editor_map.spawnable(spawned.map), {}
  for _, object in ipairs(objects) do
    kinds[object.object_id] = object.kind
  end
  for id, old in pairs(before) do
    if kinds[id] ~= old.kind then
      fleets:remove(flyers[id])
      flyers[id], before[id] = nil, nil
    end
  end
  for index, object in ipairs(objects) do
    local id = object.object_id
    local old = before[id]
    if not old then
      for name, value in pairs(spawned.fields) do
        object[name] = value
      end
      flyers[id] = fleets:add(object.kind, object)
      spawned_by[flyers[id]] = spawned
    elseif not is_same(old, object) then
      bring_up_to_date(flyers[id], old, object, fleets)
    end
    before[id] = copies[index]
  end
end

---Adds a flyer for each object whose class names a kind, with that object's fields. When the map is saved, the flyers
---of new objects are added, those of deleted ones are removed, and those of changed ones get the changed fields.
---@param fleets Fleets
---@param fields? table More fields for every flyer, such as `{ map = map }`.
function Map:spawn(fleets, fields)
  expect.that(getmetatable(self) == Map, "map:spawn: what is before the colon", "a map", self)
  expect.that(type(fleets) == "table" and fleets.add, "map:spawn: the first argument", "fleets", fleets)
  expect.that(fields == nil or type(fields) == "table", "map:spawn: the fields", "a table", fields)
  if self.spawned then
    editor_map.after_reload(self.spawned, nil)
  end
  self.spawned = { map = self, fleets = fleets, fields = fields or {}, objects = {}, flyers = {} }
  editor_map.after_reload(self.spawned, follow_objects)
  follow_objects(self.spawned)
end

---The flyer that `spawn` made of an object, even if it has been removed since. A reference to an object is its id.
---@param object_id integer|string|nil
---@return Flyer?
function Map:flyer(object_id)
  return self.spawned and self.spawned.flyers[object_id]
end

return Map
