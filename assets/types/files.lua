---@meta lib.files

---Reads the files in `data/`, from the topmost folder that has each. A script that reads one as it loads is reloaded
---when that file changes.
local files = {}

---The text of a file, with `\n` for each line break.
---@param path string Inside `data/`, such as `"levels/1.txt"`.
---@return string
function files.text(path) end

---What a JSON file holds. `null` is nil in an object, and false in a list.
---@param path string Inside `data/`, such as `"waves.json"`.
---@return any
function files.json(path) end

---The names of the files in a folder and its subfolders, sorted.
---@param folder? string Inside `data/`, such as `"levels"`. With none, all of `data/`.
---@return string[]
function files.list(folder) end

return files
