-- This folder lies over Asteroids. Keys and coins given here are added to the game's.
---@type Game
return { extends = "asteroids" }
