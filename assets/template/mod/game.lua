-- This folder lies over Asteroids. Keys and coins given here are added to the game's.
---@type Game
return {
  extends = "asteroids",
  pause_on_blur = false, -- keep flying while your editor has the focus; Esc still pauses
}
