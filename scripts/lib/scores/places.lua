-- The tables of the ten best scores, kept in `store`: the standard one, and one for each mode that a game names.

local expect = require "lib.expect"

---@class ScoreRow
---@field score integer
---@field name string

---@class ScoreStyle
---@field size? number The height of the text.
---@field color? Color
---@field accent? Color
---@field who? string For `draw_screen`, with several players: whose score it is.
---@field marked? table<integer, boolean> The ranks to draw in the accent colour.

local Places = { count = 10, letters = 3, nameless = "---" }

---@param mode? string
---@return string key Where the store keeps that mode's table.
local function key(mode)
  expect.that(mode == nil or type(mode) == "string" and mode ~= "", "the mode of a score", "a name or nil", mode, 1)
  return mode and "high_scores_" .. mode or "high_scores"
end

---@param score any
---@return integer? points Nil unless it is a number worth keeping.
local function whole(score)
  local points = type(score) == "number" and math.tointeger(math.floor(score))
  return points and points > 0 and points or nil
end

---@param name any
---@return string
local function tidy(name)
  local letters = type(name) == "string" and name:gsub("[^ -~]", ""):sub(1, Places.letters) or ""
  return letters:find("%S") and letters or Places.nameless
end

---The table, best first. Whatever else the store holds under the key is left out.
---@param mode? string
---@return ScoreRow[]
function Places.read(mode)
  local saved, rows = store.get(key(mode)), {}
  for _, row in pairs(type(saved) == "table" and saved or {}) do
    local score = type(row) == "table" and whole(row.score)
    if score then
      rows[#rows + 1] = { score = score, name = tidy(row.name) }
    end
  end
  table.sort(rows, function(a, b)
    return a.score > b.score
  end)
  return table.move(rows, 1, math.min(#rows, Places.count), 1, {})
end

---The place that a score would take, below any that it equals.
---@param score number
---@param mode? string
---@return integer? rank Nil if it earns none.
function Places.rank(score, mode)
  local points = whole(score)
  if not points then
    return nil
  end
  local rows = Places.read(mode)
  for rank = 1, Places.count do
    if not rows[rank] or points > rows[rank].score then
      return rank
    end
  end
  return nil
end

---Why this game enters no high score, as a sentence to show.
---@return string? reason Nil when it may enter one.
function Places.unranked()
  if store.rewound() then
    return "A rewound game enters no high score."
  end
  return not store.ranked() and "This game is unranked, so it enters no high score." or nil
end

---Tells the host that a game has ended, and with what score. Of several players' scores, the best stands.
---@param points integer
local function report(points)
  local last = store.get("last_score")
  if type(last) == "table" and last.at == input.now() then
    points = math.max(points, whole(last.score) or 0)
  end
  store.set("last_score", { score = points, at = input.now() })
end

---Call it when a game ends. It saves a score that earns a place, unless the game is unranked.
---@param score number
---@param name? string
---@param mode? string
---@return integer? rank
function Places.add(score, name, mode)
  local rank = Places.rank(score, mode)
  report(whole(score) or 0)
  if not rank or Places.unranked() then
    return nil
  end
  local rows = Places.read(mode)
  table.insert(rows, rank, { score = whole(score), name = tidy(name) })
  rows[Places.count + 1] = nil
  store.set(key(mode), rows)
  return rank
end

---Puts a name beside a score that was saved with none, if that still has its place.
---@param place { score: integer, rank: integer, mode: string? }
---@param name string
function Places.name(place, name)
  local rows = Places.read(place.mode)
  -- Another copy of the game may have put better scores above it meanwhile.
  for rank = place.rank, #rows do
    if rows[rank].score == place.score and (rank == place.rank or rows[rank].name == Places.nameless) then
      rows[rank].name = tidy(name)
      store.set(key(place.mode), rows)
      return
    end
  end
end

---Draws all ten places, 15 characters wide and 1.7 sizes apart.
---@param screen Screen
---@param rows ScoreRow[] From `Scores.read`.
---@param at Vec The middle of the top edge.
---@param style? ScoreStyle
function Places.draw(screen, rows, at, style)
  style = style or {}
  local size, marked = style.size or 14, style.marked or {}
  for rank = 1, Places.count do
    local row = rows[rank]
    local text = ("%2d  %-3s %7s"):format(rank, row and row.name or Places.nameless, row and row.score or "-")
    local color = marked[rank] and (style.accent or "gold") or row and (style.color or "white") or "#ffffff48"
    screen:text(text, vec(at.x, at.y + (rank - 1) * size * 1.7), size, color, "center")
  end
end

return Places
