-- This folder lies over the game that it extends. Keys and coins given here are added to that game's.
-- The game's own kinds are in .types/built-in, to read. To change one, save a file of the same name here that
-- returns { extends = "that name" } with the fields and methods that you want instead.
---@type Game
return {
  extends = "BASE_GAME",
  pause_on_blur = false, -- keep playing while your editor has the focus; Esc still pauses
}
