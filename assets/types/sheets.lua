---@meta lib.sheets

---What the host does for `lib.animation`. Require that instead.
local sheets = {}

---All the frames of an Aseprite file or of an exported sheet, and its tags.
---@param name string
---@return { whole: AnimationClip, tags: table<string, AnimationClip> }
function sheets.read(name) end

return sheets
