std = "lua54"
self = false
max_line_length = 120
not_globals = { "io", "os", "debug", "package", "dofile", "loadfile" }
read_globals = {
  "vec", "space", "shape", "sprite", "input", "sound", "store", "unpack",
  math = { fields = { "atan2", "pow" } },
}
exclude_files = { "target" }

files["**/tests"] = { read_globals = { "test" } }
-- Definitions declare the globals, and their functions have no bodies.
files["assets/types"] = { ignore = { "111", "112", "113", "121", "122", "211", "212", "241", "631" } }
