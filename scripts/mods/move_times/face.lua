-- Shows how long each of a player's last moves took, under their name.

---@class TimedFace: Face
---@field totals? table<integer, integer> By move, all the time that the player had used when it ended.
local Face = { extends = "face", moves_shown = 3 }

function Face:read()
  Face.super.read(self)
  local match = self.arbiter.match
  -- Keeping totals by the move's number means that a move which is taken back is simply written again.
  self.totals = self.totals or {}
  self.totals[match.clocks[self.player].moves] = self.charged - match:spent(self.player, input.now())
end

---@param screen Screen
---@param at Vec
---@param size number
---@param ink Color
function Face:draw_heading(screen, at, size, ink)
  Face.super.draw_heading(self, screen, at, size, ink)
  local totals, moves, times = self.totals or {}, self.arbiter.match.clocks[self.player].moves, {}
  for move = math.max(1, moves - self.moves_shown + 1), moves do
    if totals[move] and totals[move - 1] then
      times[#times + 1] = ("%.1f s"):format((totals[move] - totals[move - 1]) / 1000)
    end
  end
  screen:text(table.concat(times, "   "), at + vec(0, size * 1.35), size * 0.5, ink)
end

return Face
