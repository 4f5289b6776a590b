-- A ship that nothing harms, in any of the built-in games, so that one coin lasts for as long as a benchmark needs.
local function nothing() end

return { extends = "ship", explode = nothing, hurt = nothing, damage = nothing }
