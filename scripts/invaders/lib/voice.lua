-- Sounds, which are left out while the game plays itself behind the title.

local Voice = {}

---@param fleets Fleets
---@param name string
---@param at? Vec
---@param pitch? number
function Voice.play(fleets, name, at, pitch)
  if fleets:count("title") == 0 then
    sound.play(name, at, 1, pitch)
  end
end

---@param fleets Fleets
---@param name string
---@param at Vec
function Voice.sustain(fleets, name, at)
  if fleets:count("title") == 0 then
    sound.sustain(name, at)
  end
end

return Voice
