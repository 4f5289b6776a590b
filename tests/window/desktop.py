"""Checks of how the window gets on with the desktop: chords, the mouse, a window manager, and Wayland."""

import json
import re
import time

from checks import GREEN, start_game
from harness import until

MOUSE_KEYS = 'return { keys = { fire = { "mouse_left", "wheel_up" } } }'
POINTER = """return { resident = true, tick = function()
  if input.pressed("fire") then print(("pointer %s,%s"):format(input.pointer().x, input.pointer().y)) end
end }"""


def idle_seconds(folder):
    return int(folder.display.run("xprintidle")) / 1000


def chords_reach_the_tools_unless_the_game_binds_their_keys(folder, play):
    window = start_game(play)
    window.keys("ctrl+p")
    frozen = window.comes_to_rest()
    window.keys(*["ctrl+n"] * 6)
    window.reaches(age=frozen["age"] + 6)
    window.keys("ctrl+p", "ctrl+s", "ctrl+c")
    until("a screenshot", lambda: window.told("saved "))
    folder.display.run("setxkbmap", "de")
    try:
        window.keys("108+24")  # AltGr and Q
        until("the letter that AltGr types", lambda: "typed @" in window.out)
    finally:
        folder.display.run("setxkbmap", "us")
    assert [line for line in window.out if line.startswith("typed")] == ["typed @"], window.out

    folder.write("probe/game.lua", 'return { keys = { fire = "ctrl" } }')
    until("the new keys", lambda: window.told("reloaded"))
    window.keys("ctrl+p")
    until("Ctrl to fire", lambda: "pressed fire" in window.out)
    window.runs_on()
    window.quit()


def both_shift_keys_are_heard_while_the_other_is_held(folder, play):
    folder.write("probe/game.lua", 'return { keys = { left = "left_shift", fire = "right_shift" } }')
    window, xdotool = play(), folder.display.xdotool
    window.reaches()
    xdotool("keydown", 50, "key", 62, "key", 62, "keyup", 50)  # the keycodes of the left and the right Shift
    until("three presses", lambda: sum(line.startswith("pressed") for line in window.out) >= 3)
    window.runs_on()
    assert [line for line in window.out if line.startswith("pressed")] == ["pressed left"] + ["pressed fire"] * 2
    window.quit()


def the_pointer_is_in_the_games_own_pixels_at_any_size_and_scale(folder, play):
    folder.write("probe/game.lua", MOUSE_KEYS)
    folder.write("probe/pointer.lua", POINTER)
    folder.env["WINIT_X11_SCALE_FACTOR"] = "1.5"
    window = play()

    def points_at(x, y, button=1):
        before = len(window.out)
        folder.display.xdotool("mousemove", "--window", window.id, x, y, "click", button)
        line = until("a click", lambda: next((it for it in window.out[before:] if it.startswith("pointer")), None))
        return tuple(map(float, line.split()[1].split(",")))

    window.resize(712, 384)  # half the game's size, with a bar of 100 on each side
    until("the new size", lambda: (box := window.picture().box(GREEN)) and abs(box[0] - 540) <= 2)
    assert points_at(356, 192) == (512, 384)
    assert points_at(110, 10, button=4) == (20, 20)
    assert points_at(30, 300) == (0, 600), "over a bar, it is at the edge of the view"
    window.runs_on()
    assert window.out.count("pressed fire") == 3, "a notch of the wheel is one press"
    window.quit()


def f11_works_after_the_window_manager_has_left_fullscreen(folder, play):
    folder.display.start_openbox()
    window = play()
    window.reaches()

    def is_fullscreen():
        return "_NET_WM_STATE_FULLSCREEN" in folder.display.run("xprop", "-id", window.id, "_NET_WM_STATE").decode()

    def manager(change):
        folder.display.run("wmctrl", "-i", "-r", window.id, "-b", f"{change},fullscreen")

    for step, wanted in [
        ("F11", True),
        ("remove", False),
        ("F11", True),
        ("F11", False),
        ("add", True),
        ("F11", False),
    ]:
        window.keys(step) if step == "F11" else manager(step)
        until(f"fullscreen {wanted} after {step}", lambda on=wanted: is_fullscreen() == on)
        until("the picture to follow", lambda on=wanted: (window.picture().width == 1280) == on)
        window.runs_on()
    window.quit()


def the_screen_stays_on_during_a_match_on_the_clock_and_only_then(folder, _):
    window = folder.open("play", "clock", "--coin", "match")
    window.keys("space")
    time.sleep(9)
    assert idle_seconds(folder) < 6, "the desktop took the match for idleness"
    window.keys("Escape")
    until("a paused game to let the screen rest", lambda: idle_seconds(folder) > 6)


def it_plays_on_wayland_and_a_hidden_window_rests_and_closes(folder, play):
    def swaymsg(*words):
        return folder.display.run("swaymsg", "-s", folder.display.sway_socket, *words).decode()

    def node(tree):
        found = (node(child) for child in tree["nodes"] + tree["floating_nodes"])
        return tree if tree.get("app_id") == "flyers" else next(filter(None, found), None)

    def ours():
        return node(json.loads(swaymsg("-t", "get_tree")))

    folder.write("probe/game.lua", "return { pause_on_blur = false }")
    folder.use_sway()
    window = play()
    assert until("a window with our app_id", ours)["name"] == "Asteroids + probe - Flyers"
    until("the picture", lambda: window.picture().count(GREEN) > 5000)
    window.reaches(playing=0)
    window.keys("Return")
    until("the screen to be kept on", lambda: ours()["inhibit_idle"])

    for command, wanted in [(None, 1), ("fullscreen disable", 0), (None, 1), (None, 0)]:
        swaymsg(command) if command else window.keys("F11")
        until(f"fullscreen {wanted}", lambda mode=wanted: ours()["fullscreen_mode"] == mode)
        window.runs_on()

    swaymsg("workspace", "2")
    shown = window.runs_on()["age"]
    # Far more cycles than it has been shown for, so that frames painted meanwhile would stand out.
    for goal in range(shown + 120, 3 * shown + 480, 120):
        until("the hidden game to run on", lambda age=goal: window.state()["age"] > age)
    swaymsg("[app_id=flyers] kill")
    assert window.wait() == 0
    frames = int(re.search(r"(\d+) frames of", "\n".join(window.err))[1])
    assert frames < window.state()["age"] / 2, f"{frames} frames were painted, and it was hidden from cycle {shown}"


FOR_EACH_RENDERER = [it_plays_on_wayland_and_a_hidden_window_rests_and_closes]
FOR_ONE_RENDERER = [
    chords_reach_the_tools_unless_the_game_binds_their_keys,
    both_shift_keys_are_heard_while_the_other_is_held,
    the_pointer_is_in_the_games_own_pixels_at_any_size_and_scale,
    f11_works_after_the_window_manager_has_left_fullscreen,
    the_screen_stays_on_during_a_match_on_the_clock_and_only_then,
]
