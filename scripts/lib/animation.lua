-- Plays the frames of an Aseprite file, of a sheet exported with its JSON, or of a table of your own.
--
--   self.animation = Animation.new("hero")                 -- in init
--   self.animation:play(running and "run" or "idle")       -- in tick
--   self.animation:tick(dt)
--   screen:sprite(self.animation:sprite(), self.position)  -- in draw
local expect = require "lib.expect"
local sheets = require "lib.sheets"

---A list of sprites, and how to play it.
---@class AnimationClip
---@field [integer] Sprite
---@field duration? number|number[] Seconds for every frame, or for each. The default is 0.1.
---@field direction? "forward"|"reverse"|"pingpong"|"pingpong_reverse"
---@field repeats? integer How many times it runs before it stays on its last frame. The default is for ever.

---@class Animation
---@field tag? string The tag that is playing.
---@field ended boolean Whether a tag with `repeats` has run them all.
---@field package source string|AnimationClip|table<string, AnimationClip>
---@field package step integer How many frames have been shown before this one.
---@field package elapsed number How long this one has been shown.
local Animation = {}
Animation.__index = Animation

local DIRECTIONS = { forward = true, reverse = true, pingpong = true, pingpong_reverse = true }
-- Six sixtieths of a second add up to a little under 0.1.
local ROUNDING = 1e-9

---@param clip AnimationClip
---@param frame integer
---@return number
local function duration_of(clip, frame)
  local duration = clip.duration or 0.1
  return type(duration) == "table" and duration[frame] or duration --[[@as number]]
end

---@param clip any
---@param name string
local function check(clip, name)
  expect.that(type(clip) == "table" and clip[1], name, "a list of sprites", clip, 1)
  expect.fields(name, clip, "duration, direction, repeats", 1)
  local direction, directions = clip.direction or "forward", "forward, reverse, pingpong or pingpong_reverse"
  expect.that(DIRECTIONS[direction], "the direction of " .. name, directions, direction, 1)
  expect.whole("the repeats of " .. name, clip.repeats or 1, 1, 1)
  for frame, picture in ipairs(clip) do
    local label, duration = ("frame %d of %s"):format(frame, name), duration_of(clip, frame)
    expect.that(type(picture) == "table" and picture.width, label, "a sprite", picture, 1)
    expect.that(type(duration) == "number" and duration > 0, "the duration of " .. label, "above 0", duration, 1)
  end
end

---The clip of a tag, or with none the whole animation, and all the tags. A file is asked each time, as it may be saved.
---@param source any
---@param tag? string
---@return AnimationClip?, table<string, AnimationClip>
local function find(source, tag)
  local whole, tags = source, {}
  if type(source) == "string" then
    local file = sheets.read(source)
    whole, tags = file.whole, file.tags
  elseif not source[1] then
    whole, tags = nil, source
  end
  return tag == nil and whole or tags[tag], tags
end

---@param tags table<string, AnimationClip>
---@return string[]
local function names_of(tags)
  local names = {}
  for name in pairs(tags) do
    names[#names + 1] = name
  end
  return names
end

---The clip of a tag. It is an error at the caller's line if there is none.
---@param animation Animation
---@param tag? string
---@return AnimationClip
local function clip_of(animation, tag)
  local clip, tags = find(animation.source, tag)
  if not clip then
    local owner = type(animation.source) == "string" and expect.describe(animation.source) or "this animation"
    local known = next(tags) and "its tags are " .. table.concat(names_of(tags), ", ") or "it has no tags"
    error(("%s has no tag %s; %s"):format(owner, expect.describe(tag), known), 3)
  end
  return clip
end

---How many steps it takes a clip to come round, and how many it has in all.
---@param clip AnimationClip
---@return integer, number
local function length_of(clip)
  local repeats = clip.repeats or math.huge
  if #clip > 1 and (clip.direction == "pingpong" or clip.direction == "pingpong_reverse") then
    return 2 * (#clip - 1), repeats * (#clip - 1) + 1
  end
  return #clip, repeats * #clip
end

---The frame that a clip shows at a step.
---@param clip AnimationClip
---@param step integer
---@return integer
local function frame_at(clip, step)
  local round, total = length_of(clip)
  local place = math.min(step, total - 1) % round
  place = place < #clip and place or round - place
  return (clip.direction == "reverse" or clip.direction == "pingpong_reverse") and #clip - place or place + 1
end

---It starts on `tag`. Without one it plays all the frames, or the first by name of a table's own tags.
---@param source string|AnimationClip|table<string, AnimationClip> The name of an image, a clip, or clips by tag.
---@param tag? string
---@return Animation
function Animation.new(source, tag)
  if type(source) ~= "string" then
    expect.that(type(source) == "table" and next(source), "Animation.new: the source", "a name or frames", source)
    for name, clip in pairs(source[1] and { source } or source) do
      check(clip, source[1] and "the animation" or "the tag " .. expect.describe(name))
    end
    tag = tag or not source[1] and names_of(source)[1] or nil
  end
  local animation = setmetatable({ source = source, tag = tag, step = 0, elapsed = 0, ended = false }, Animation)
  clip_of(animation, tag)
  return animation
end

---Starts a tag, unless it is the one that is playing.
---@param tag? string Nil plays all the frames.
function Animation:play(tag)
  if tag ~= self.tag then
    clip_of(self, tag)
    self.tag = tag
    self:restart()
  end
end

---Goes back to the first frame of the tag.
function Animation:restart()
  self.step, self.elapsed, self.ended = 0, 0, false
end

---Lets time pass.
---@param dt number
---@return boolean finished Whether the tag has just ended or, if it never ends, come round.
function Animation:tick(dt)
  expect.amount("animation:tick: dt", dt)
  local clip, finished = clip_of(self, self.tag), false
  local round, total = length_of(clip)
  self.ended = self.step >= total
  self.elapsed = self.ended and 0 or self.elapsed + dt
  while not self.ended and self.elapsed + ROUNDING >= duration_of(clip, frame_at(clip, self.step)) do
    self.elapsed = self.elapsed - duration_of(clip, frame_at(clip, self.step))
    self.step = self.step + 1
    self.ended = self.step >= total
    finished = finished or self.ended or not clip.repeats and self.step % round == 0
  end
  return finished
end

---The picture to draw now.
---@return Sprite
function Animation:sprite()
  local clip = clip_of(self, self.tag)
  return clip[frame_at(clip, self.step)]
end

---The number of that picture in its tag, from 1.
---@return integer
function Animation:frame()
  return frame_at(clip_of(self, self.tag), self.step)
end

return Animation
