"""A check of two players on one keyboard, with a view each."""

from checks import MAGENTA
from harness import until

GAME = """return { players = 2, effects = false, keys = { go = { "a", "left" } },
  player_keys = { [2] = { go = { "left", "slash" } } } }"""

# Prints each press. Every player has a view, and the second one's is magenta.
SPLIT = """return { resident = true,
  tick = function()
    for _, n in ipairs(input.players()) do
      space.look(nil, 1, 0, n)
      if input.player(n).pressed("go") then print("go" .. n) end
    end
  end,
  draw = function(_, screen)
    screen:fill_rect(vec(0, 0), vec(1024, 768), screen.player == 2 and "#ff00ff" or "navy")
  end }"""


def a_second_player_joins_on_the_keyboard_and_gets_the_right_half(folder, _play):
    folder.write("two/game.lua", GAME)
    folder.write("two/split.lua", SPLIT)
    window = folder.open("play", "two")
    until("the game", lambda: window.picture().count((0, 0, 128)) > 1000)
    for count, key in enumerate(["Left", "slash", "Left", "a"], 1):
        window.keys(key)
        until(key, lambda count=count: len(window.out) == count)
    assert window.out == ["go1", "go2", "go2", "go1"], window.out
    left, _, width, _ = until("the second view", lambda: window.picture().box(MAGENTA))
    assert left > 512 and width > 500, (left, width)
    window.quit()


FOR_EACH_RENDERER = []
FOR_ONE_RENDERER = [a_second_player_joins_on_the_keyboard_and_gets_the_right_half]
