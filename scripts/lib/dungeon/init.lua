-- Grids of cells, rooms that grow in them, floods and paths, and a generator that always connects.
return {
  Layout = require "lib.dungeon.layout",
  RoomMaker = require "lib.dungeon.room_maker",
  Flooder = require "lib.dungeon.flooder",
  generate = require("lib.dungeon.generator").generate,
}
