"""What `.ci/window` checks. Each check gets a fresh folder, and `play` opens Asteroids there with the probe."""

import random
import re
import time

from harness import until

GREEN, MAGENTA = (0, 255, 0), (255, 0, 255)
PANEL_RED, SIGN_AMBER = (255, 112, 112), (255, 204, 96)
ROCK = "scripts/asteroids/asteroid.lua"
LAST_LINE = r"^return Asteroid$"
PAINTED = 'function Asteroid:draw(screen) screen:fill_circle(self.position, 40, "#ff00ff") end\nreturn Asteroid'

# Ends the game with points on the board when the player fires.
SUDDEN_DEATH = """
local SuddenDeath = { resident = true }
function SuddenDeath:tick(dt, fleets)
  local maker = fleets:first("ship_maker")
  if maker and input.pressed("fire") then
    fleets:add("score", { points = 1230 })
    maker.ships[1] = 0
    for _, ship in ipairs(fleets:all("ship")) do ship:explode(fleets) end
  end
end
return SuddenDeath
"""


def start_game(play, *arguments):
    window = play(*arguments)
    window.reaches(playing=0)
    window.keys("Return")
    window.reaches(playing=1)
    return window


def shows_error(window):
    return window.picture().count(PANEL_RED, 4) > 1500


def shows_rewind_sign(window):
    return window.picture().count(SIGN_AMBER, 4) > 200


def an_edit_changes_the_game_and_a_fix_resumes_it(folder, play):
    window = start_game(play, "--record", "game.flyrec")
    assert window.title() == "Asteroids + probe - Flyers", window.title()
    coin = window.state()["coin"]
    assert window.picture().count(MAGENTA) == 0
    folder.edit(ROCK, LAST_LINE, PAINTED)
    until("painted rocks", lambda: window.picture().count(MAGENTA) > 8000)

    folder.edit(ROCK, "fill_circle", "fill_circel")
    until("the error panel", lambda: shows_error(window))
    paused = window.comes_to_rest()
    assert window.told("asteroid.lua:") and window.told(str(folder.home / "recordings"))
    folder.edit(ROCK, "fill_circel", "fill_circle")
    resumed = window.runs_on()
    assert resumed["coin"] == coin and resumed["age"] > paused["age"], (paused, resumed)
    until("the panel to go", lambda: not shows_error(window) and window.picture().count(MAGENTA) > 8000)

    window.keys("space", "Left")
    until("over five seconds of play", lambda: window.state()["age"] > 330)
    window.keys("F6")
    window.reaches(rewound="true", coin=coin)
    until("the playback's sign", lambda: shows_rewind_sign(window))
    window.keys("Up")
    until("the takeover", lambda: "pressed thrust" in window.out and not shows_rewind_sign(window))
    window.quit()
    for recording in [folder.path / "game.flyrec", *folder.home.glob("recordings/*")]:
        verified = folder.run("replay", recording, "--verify")
        assert verified.returncode == 0 and "cut short" not in verified.stdout + verified.stderr, verified


def the_picture_stays_in_proportion_at_any_size(folder, play):
    window = play()

    def fits(width, height):
        picture, scale = window.picture(), min(width / 1024, height / 768)
        left, top = (width - 1024 * scale) / 2, (height - 768 * scale) / 2
        wanted = (left + 880 * scale, top + 24 * scale, 120 * scale, 120 * scale)
        box = picture.box(GREEN)
        return (
            (picture.width, picture.height) == (width, height)
            and box
            and all(abs(found - expected) <= 2.5 for found, expected in zip(box, wanted, strict=True))
        )

    until("the first picture", lambda: fits(1024, 768))
    window.resize(1, 1)
    window.runs_on()
    sizes = random.Random(1)
    for _ in range(60):
        window.resize(sizes.randint(1, 1200), sizes.randint(1, 880))
        time.sleep(sizes.random() * 0.03)
    for size in [(1201, 433), (333, 877), (97, 61)]:
        window.resize(*size)
        until(f"a picture of {size}", lambda size=size: fits(*size))
    window.keys("F2")
    window.resize(801, 601)
    until("a frozen game to be drawn again", lambda: fits(801, 601))
    window.keys("F2")
    window.runs_on()
    folder.display.xdotool("windowclose", window.id)
    assert window.wait() in (0, 1) and not window.told("panicked"), "a window destroyed while it is drawn"


def a_high_score_outlives_the_process(folder, play):
    folder.write("probe/sudden_death.lua", SUDDEN_DEATH)
    window = start_game(play)
    window.keys("space")
    ended = window.reaches(over=1, best="---:1230")["age"]
    # A also steers, so it types only once the keys have rested for a second.
    until("the keys to have rested", lambda: window.state()["age"] > ended + 70)
    window.keys("a", "c", "e")
    window.runs_on()
    window.keys("Return")
    window.reaches(best="ACE:1230")
    window.quit()
    window = play()
    window.reaches(playing=0, best="ACE:1230")
    window.quit()


def each_press_reaches_the_game_once_and_none_from_an_overlay(folder, play):
    window, xdotool = start_game(play), folder.display.xdotool
    window.out.clear()
    xdotool("key", "--delay", 0, "space", "space", "space")
    xdotool("keydown", "Up")
    time.sleep(1)  # long enough for the key to repeat
    window.reaches(held="thrust")
    window.unfocus()
    paused = window.comes_to_rest()
    xdotool("keyup", "Up")
    time.sleep(1.5)  # a pause far longer than a busy machine's hiccup
    window.focus()
    resumed = window.reaches(held="")
    assert resumed["now"] - paused["now"] < (resumed["age"] - paused["age"]) * 1000 / 60 + 1500, "a timed pause"

    window.keys("Escape", "Left", "space")
    folder.write("probe/broken.lua", "return { resident = true, tick = function() error('oops') end }")
    until("the error panel", lambda: shows_error(window))
    time.sleep(2)  # Enter has just started the game, so it closes the panel only after a rest
    window.keys("space", "Return")
    window.runs_on()
    presses = sorted(line.split()[1] for line in window.out if line.startswith("pressed"))
    assert presses == ["fire", "fire", "fire", "thrust"], presses
    assert window.told("broken.lua:1: oops") == 1, "a repeated error was printed again"

    folder.display.run("setxkbmap", "fr")
    try:
        window.keys("38")  # the key that is A on a US keyboard
        until("the key's place and its French letter", lambda: {"pressed left", "typed q"} <= set(window.out))
    finally:
        folder.display.run("setxkbmap", "us")
    window.quit()


def a_stall_is_timed_but_not_caught_up(_, play):
    window = play()
    before = window.runs_on()
    window.stall(2)
    after = window.runs_on()
    window.runs_on()
    later = window.state()
    assert after["now"] - before["now"] >= 2000, (before, after)
    assert later["age"] - before["age"] <= (later["now"] - before["now"] - 2000) * 60 / 1000 + 8, (before, later)
    window.quit()


def a_fix_can_be_tried_on_the_moment_that_went_wrong(folder, play):
    fault = "return { resident = true, tick = function() if input.pressed('left') then error('oops') end end }"
    folder.write("probe/fault.lua", fault)
    window = start_game(play)
    window.runs_on()
    window.keys("Left")
    until("the error panel", lambda: shows_error(window))
    window.keys("F6")
    until("the rewound game to wait", lambda: shows_rewind_sign(window) and not shows_error(window))
    window.comes_to_rest()
    folder.edit("probe/fault.lua", r"error\('oops'\)", "print('mended')")
    until("the same press to meet the fix", lambda: "mended" in window.out)

    window.keys("F7", "F12")
    until("a GIF and a screenshot", lambda: window.told("saved ") == 2)
    assert sorted(path.read_bytes()[:4] for path in folder.home.glob("captures/*")) == [b"GIF8", b"\x89PNG"]
    window.quit()


def the_tools_step_and_restart_and_a_save_shows_while_paused(folder, play):
    window = start_game(play)
    window.keys("F2")
    frozen = window.comes_to_rest()
    window.keys(*["F3"] * 12)
    window.reaches(age=frozen["age"] + 12)
    assert window.comes_to_rest()["age"] == frozen["age"] + 12
    window.keys("F5")
    until("a fresh coin", lambda: window.state()["coin"] > frozen["coin"])

    window.unfocus()
    window.comes_to_rest()
    folder.edit("probe/probe.lua", "#00ff00", "#ff00ff")
    until("the edit to show", lambda: window.picture().count(MAGENTA) > 14000)
    window.focus()
    window.runs_on()
    window.quit()


def the_menu_changes_game_and_keeps_settings(folder, play):
    window = play()
    window.reaches()
    window.keys("Escape", "Up", "Up", "Up", "Up", "Return", "Down", "Down", "Down", "Return", "Escape")
    window.keys("Down", "Down", "Return", "Left", "Return")
    until("another game", lambda: window.title().endswith(" - Flyers") and "Asteroids" not in window.title())
    window.comes_to_rest()  # the probe belongs to Asteroids alone
    window.keys("Escape", "Up", "Up", "Return", "Right", "Return")
    until("the first game again", lambda: window.title() == "Asteroids + probe - Flyers")
    window.quit()
    settings = (folder.home / "settings.toml").read_text()
    assert "\nglow = false" in settings and "\nmute = true" not in settings, settings


def the_viewer_seeks_and_writes_nothing(folder, _):
    made = folder.run("run", "asteroids", "--mod", "probe", "--frames", "3000", "--record", "game.flyrec")
    assert made.returncode == 0, made
    window = folder.open("replay", "game.flyrec")
    window.reaches()
    window.click(512, 688)
    until("the middle", lambda: 1500 <= window.state()["age"] < 1700)
    window.keys("End")
    window.reaches(age=3000)
    window.keys("space")
    until("the start again", lambda: window.state()["age"] < 200)
    window.keys("space", "F7", "F8", "F12")
    window.comes_to_rest()
    window.quit("Escape")
    assert not folder.home.exists()


def a_closed_pipe_stops_nothing(folder, play):
    folder.write("probe/marker.lua", "return { resident = true, tick = function() store.set('now', input.now()) end }")
    window = play(listen=False)

    def saved():
        return [path.read_text() for path in folder.home.glob("saves/*.json")]

    until("a second of saves", lambda: any(re.search(r'"now": *\d{4}', text) for text in saved()))
    window.quit()


def a_script_that_would_hang_is_named_and_the_saves_are_kept(folder, play):
    hang = """return { resident = true, tick = function()
      store.set("kept", true)
      if input.pressed("fire") then while true do end end
    end }"""
    folder.write("probe/hang.lua", hang)
    window = play()
    window.reaches()
    window.keys("space")
    until("the error panel", lambda: shows_error(window))
    window.quit()
    assert window.told("hang.lua") and window.told(str(folder.home / "recordings"))
    assert any("kept" in path.read_text() for path in folder.home.glob("saves/*.json"))


def no_display_points_to_run_and_no_home_still_plays(folder, play):
    folder.write("kept.flyrec", "an older recording")
    refused = folder.run("play", "--record", "kept.flyrec")
    assert (folder.path / "kept.flyrec").read_text() == "an older recording"
    assert refused.returncode not in (0, 101) and "flyers run" in refused.stderr, refused
    folder.write("home", "a file where the folder should be")
    window = start_game(play)
    window.quit("Escape", "Up", "Return", "Down", "Return")  # it asks, since this game cannot be continued
    assert window.told("nothing will be saved") == 1


FOR_EACH_RENDERER = [
    an_edit_changes_the_game_and_a_fix_resumes_it,
    the_picture_stays_in_proportion_at_any_size,
    a_high_score_outlives_the_process,
]
FOR_ONE_RENDERER = [
    each_press_reaches_the_game_once_and_none_from_an_overlay,
    a_stall_is_timed_but_not_caught_up,
    a_fix_can_be_tried_on_the_moment_that_went_wrong,
    the_tools_step_and_restart_and_a_save_shows_while_paused,
    the_menu_changes_game_and_keeps_settings,
    the_viewer_seeks_and_writes_nothing,
    a_closed_pipe_stops_nothing,
    a_script_that_would_hang_is_named_and_the_saves_are_kept,
    no_display_points_to_run_and_no_home_still_plays,
]
