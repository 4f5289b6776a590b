"""Checks of how the picture reaches the screen: in parts, at a lower resolution, and after the GPU is lost."""

import re

from checks import MAGENTA, start_game
from harness import until

# A square that jumps to the right at each shot, over a game that is otherwise hidden.
JUMPER = """return { resident = true, layer = 1e9, x = 100,
  tick = function(self) self.x = self.x + (input.pressed("fire") and 300 or 0) end,
  draw = function(self, screen) screen:fill_rect(vec(self.x, 300), vec(100, 100), "#ff00ff") end }"""


def square_is_at(window, left):
    until(f"the square at {left}", lambda: window.picture().box(MAGENTA) == (left, 300, 100, 100))


def a_fixed_resolution_is_enlarged_and_what_moves_leaves_nothing_behind(folder, play):
    folder.write("probe/jumper.lua", JUMPER)
    folder.write("home/settings.toml", "resolution = 400")
    window = start_game(play)
    square_is_at(window, 100)
    window.keys("space")
    square_is_at(window, 400)
    picture = window.picture()
    rows = [picture.rgb[3 * picture.width * y :][: 3 * picture.width] for y in range(290, 310)]
    assert rows[::2] == rows[1::2], "each row should be shown twice"
    window.quit()
    assert re.search(r"rows \[384\]", window.err[-1]), window.err[-1]


def a_still_picture_returns_whole_after_the_window_was_hidden(folder, play):
    folder.write("probe/jumper.lua", JUMPER)
    window = start_game(play)
    window.keys("F3")
    window.comes_to_rest()
    folder.display.xdotool("windowunmap", "--sync", window.id, "windowmap", "--sync", window.id)
    until("the square", lambda: window.picture().count(MAGENTA, 130) > 9000)


def a_lost_gpu_is_reopened_and_then_given_up_and_the_game_goes_on(folder, play):
    folder.write("probe/jumper.lua", JUMPER)
    folder.env["FLYERS_LOSE_GPU"] = "10"
    window = folder.open("play", "asteroids", "--mod", "probe", "--renderer", "pixels")
    until("the GPU to be reopened", lambda: window.told("has been reopened"))
    until("software to take over", lambda: window.told("drawing without it"))
    window.keys("space")
    square_is_at(window, 400)
    window.quit()
    assert window.err[-1].startswith("software: "), window.err[-1]


FOR_EACH_RENDERER = [
    a_fixed_resolution_is_enlarged_and_what_moves_leaves_nothing_behind,
    a_still_picture_returns_whole_after_the_window_was_hidden,
]
FOR_ONE_RENDERER = [a_lost_gpu_is_reopened_and_then_given_up_and_the_game_goes_on]
