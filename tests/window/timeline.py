"""The timeline in the real window: a loop under an editor, the console, and from a bug to a test."""

from checks import LAST_LINE, MAGENTA, PAINTED, ROCK, shows_error, start_game
from harness import until

BUG = "return { resident = true, tick = function() assert(not input.pressed('fire'), 'planted') end }"


def a_loop_goes_round_without_the_focus_and_takes_a_save(folder, play):
    window = start_game(play, "--record", "game.flyrec")
    until("four seconds of play", lambda: window.state()["age"] > 240)
    window.keys("F2", "F9")
    window.display.xdotool("type", 'print("sum " .. 40 + 2)')
    window.keys("Return")
    until("the console's line", lambda: "sum 42" in window.out)
    window.keys("Escape", "bracketright")
    window.unfocus()
    folder.edit(ROCK, LAST_LINE, PAINTED)
    until("the save", lambda: window.picture().count(MAGENTA) > 1000)
    until("the end of the lap", lambda: window.picture().count(MAGENTA) > 1000 and window.state()["age"] > 230)
    window.focus()
    window.quit()
    assert folder.run("replay", "game.flyrec", "--verify").returncode == 0


def one_key_makes_a_test_that_fails_until_the_bug_is_fixed(folder, play):
    folder.write("probe/bug.lua", BUG)
    window = start_game(play)
    window.keys("space")
    until("the error", lambda: shows_error(window))
    window.keys("w")
    until("the answer", lambda: window.told("was added as a resident"))
    window.keys("F10")
    until("the test", (folder.path / "probe/tests/bug_1.lua").exists)
    window.quit()
    failed = folder.run("test", "asteroids", "--mod", "probe")
    assert failed.returncode == 1 and "planted" in failed.stderr, failed
    folder.write("probe/bug.lua", "return { resident = true }")
    assert folder.run("test", "asteroids", "--mod", "probe").returncode == 0


FOR_EACH_RENDERER = []
FOR_ONE_RENDERER = [
    a_loop_goes_round_without_the_focus_and_takes_a_save,
    one_key_makes_a_test_that_fails_until_the_bug_is_fixed,
]
