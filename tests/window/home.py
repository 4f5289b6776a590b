"""Checks of the home screen, and of what it keeps in the data folder."""

import json
import os
import shutil

from checks import GREEN, SUDDEN_DEATH, shows_error
from harness import HERE, PROJECT, until

GOLD = (255, 214, 96)
ACCENT = (96, 220, 255)
# From the games, the keys that open each page of Asteroids.
DAILY, MODS, SCORES, KEYS = (("Down", *["Right"] * place, "Return") for place in range(1, 5))
GO_HOME = ("Escape", "Up", "Up", "Return")
CONFIRM = ("Down", "Return")


def shows(window, title):
    until(f"the title {title}", lambda: window.title() == title)


def install_probe(folder):
    """Makes the probe one of the player's own mods, and ticks it."""
    shutil.copytree(folder.path / "probe", folder.home / "mods" / "probe")
    folder.write("home/selection.json", json.dumps({"version": 1, "mods": {"asteroids": ["probe"]}}))


def selection(folder):
    path = folder.home / "selection.json"
    return json.loads(path.read_text()) if path.exists() else {}


def home_shows_old_scores_and_enter_plays_the_last_game(folder, _):
    folder.write("home/saves/asteroids.json", (PROJECT / "tests/samples/save-1.json").read_text())
    window = folder.open()
    assert window.title() == "Flyers"
    until("the best score", lambda: window.picture().count(GOLD, 30) > 300)
    first = window.picture().rgb
    until("the attract modes to move", lambda: window.picture().rgb != first)
    window.keys("Right", "Return")
    shows(window, "Caverns - Flyers")
    window.keys(*GO_HOME)
    shows(window, "Flyers")
    window.quit("Escape", "Return")

    window = folder.open()
    window.keys("Return")
    shows(window, "Caverns - Flyers")
    window.quit()


def a_high_score_can_be_watched_after_many_other_games(folder, _):
    folder.write("probe/sudden_death.lua", SUDDEN_DEATH)
    install_probe(folder)
    window = folder.open()
    window.keys("Return")
    window.reaches(playing=0)
    window.keys("Return")
    began = window.reaches(playing=1)["coin"]
    window.keys("space")
    window.reaches(over=1, best="---:1230")
    window.keys(*GO_HOME, "Right")
    for _ in range(11):
        window.keys("Return")
        shows(window, "Caverns - Flyers")
        window.keys(*GO_HOME)
        shows(window, "Flyers")
    assert len(list(folder.home.glob("recordings/*"))) == 11

    window.out.clear()
    window.keys("Left", *SCORES, "Down", "Return")
    shows(window, "Asteroids - Flyers replay")
    window.reaches(coin=began, best="---:1230")
    window.keys("Escape")
    shows(window, "Flyers")
    window.quit("Escape", "Escape", "Return")

    window = folder.open("replay")
    until("the newest game to play", lambda: window.keys("Return") or window.title() == "Caverns - Flyers replay")


def the_daily_game_is_the_same_each_time_and_has_a_save_of_its_own(folder, _):
    folder.write(
        "scripts/asteroids/dice.lua",
        "return { resident = true, init = function() store.set('roll', 1); print('roll ' .. math.random(1e9)) end }",
    )
    window = folder.open()
    window.keys(*DAILY)
    until("the daily game", lambda: window.out)
    window.keys("F5")
    until("another attempt", lambda: len(window.out) >= 2)
    window.quit()
    (save,) = folder.home.glob("saves/*.json")
    date = save.stem.split("daily-")[1].replace("-", "")
    elsewhere = folder.run("run", "asteroids", "--coin", "quarter", "--seed", date, "--frames", "1")
    assert set(window.out) == {elsewhere.stdout.strip()}, (window.out, elsewhere)


def a_new_mod_is_written_and_shown_and_a_broken_one_locks_nobody_out(folder, _):
    folder.write("bin/xdg-open", '#!/bin/sh\necho "$1" > "$FLYERS_HOME/shown"\n')
    (folder.path / "bin/xdg-open").chmod(0o755)
    folder.env["PATH"] = f"{folder.path / 'bin'}{os.pathsep}{folder.env['PATH']}"
    folder.env.update(VISUAL="", EDITOR="")
    mod, shown = folder.home / "mods" / "wasd", folder.home / "shown"
    window = folder.open()
    window.keys(*MODS, "Up", "Up", "Return", *mod.name, "Return")
    until("the mod to be written", (mod / "gem.lua").exists)
    window.keys("Down", "Return")
    until("its flyer to be opened", lambda: shown.exists() and shown.read_text().strip() == str(mod / "gem.lua"))
    window.keys("Down", "Return")
    until("the folder to be shown", lambda: shown.read_text().strip() == str(mod))
    window.keys("Escape", "Return")
    shows(window, "Asteroids + wasd - Flyers")
    window.quit()
    assert folder.run("test", mod.name).returncode == 0, "a command did not find the mod by its name"

    (mod / "broken.lua").write_text("return {")
    window = folder.open()
    window.keys("Return")
    until("the error panel", lambda: shows_error(window))
    examples = [it.parent.name for it in folder.path.glob("scripts/mods/*/game.lua") if '"asteroids"' in it.read_text()]
    place = sorted([*examples, mod.name]).index(mod.name)
    window.keys(*GO_HOME, *MODS, *["Down"] * place, "Return", "Escape", "Up", "Return")
    shows(window, "Asteroids - Flyers")
    window.quit()
    assert selection(folder)["mods"] == {"asteroids": []}


def a_key_rebound_in_the_menu_works_at_once_and_in_the_next_run(folder, play):
    folder.write("probe/game.lua", 'return { keys = { aaa = "o" } }')
    ear = "return { resident = true, tick = function() if input.pressed('aaa') then print('heard') end end }"
    folder.write("probe/ear.lua", ear)
    window = play("--record", "game.flyrec")
    window.reaches()
    window.keys("Escape", "Down", "Down", "Down", "Return")
    # The mod's action comes last, above two other rows.
    window.keys("Up", "Up", "Up", "Return", "k", "Escape", "Escape", "o", "k")
    until("the new key", lambda: "heard" in window.out)
    window.runs_on()
    window.quit()
    assert window.out.count("heard") == 1 and folder.run("replay", "game.flyrec", "--verify").returncode == 0
    window = play()
    window.reaches()
    window.keys("k")
    until("the saved key", lambda: "heard" in window.out)
    window.quit()


def a_dropped_folder_or_recording_opens_and_a_game_in_progress_asks_first(folder, _):
    def drop(name):
        folder.display.run("/usr/bin/python3", HERE / "drop.py", window.id, folder.path / name)

    assert folder.run("run", "swarm", "--frames", "2", "--record", "game.flyrec").returncode == 0
    window = folder.open()
    (folder.path / "empty").mkdir()
    drop("empty")
    until("a refusal", lambda: window.told("holds no game or mod"))
    drop("probe")
    shows(window, "Asteroids + probe - Flyers")
    window.keys("Return")
    window.reaches(playing=1)
    drop("game.flyrec")
    window.comes_to_rest()
    assert window.title() == "Asteroids + probe - Flyers"
    window.keys(*CONFIRM)
    shows(window, "Swarm - Flyers replay")
    window.keys("Escape")
    until(
        "the dropped game on the home screen",
        lambda: window.title() == "Flyers" and window.picture().count(GREEN) > 500,
    )


def a_game_goes_on_from_the_home_screen_after_a_kill_and_from_the_command_line(folder, _):
    install_probe(folder)
    window = folder.open()
    window.keys("Return")
    window.reaches(playing=0)
    window.keys("Return")
    coin = window.reaches(playing=1)["coin"]
    until("two seconds of play", lambda: window.state()["age"] > 120)
    window.process.kill()
    window.wait()
    left = window.state()["age"]

    window = folder.open()
    window.keys("Return")
    until("the pause menu", lambda: window.picture().count(ACCENT, 10) > 2000 and window.title() != "Flyers")
    assert not window.out
    window.keys("Escape")
    assert window.reaches(coin=coin, playing=1)["age"] >= left - 60
    window.quit()
    left = window.state()["age"]

    window = folder.open("play", "--mod", "home/mods/probe", "--continue")
    until("the pause menu", lambda: window.picture().count(ACCENT, 10) > 2000)
    window.keys("Escape")
    assert window.reaches(coin=coin, playing=1)["age"] > left
    window.quit()
    (recording,) = folder.home.glob("recordings/*")
    assert folder.run("replay", recording, "--verify").returncode == 0


FOR_EACH_RENDERER = []
FOR_ONE_RENDERER = [
    home_shows_old_scores_and_enter_plays_the_last_game,
    a_high_score_can_be_watched_after_many_other_games,
    the_daily_game_is_the_same_each_time_and_has_a_save_of_its_own,
    a_new_mod_is_written_and_shown_and_a_broken_one_locks_nobody_out,
    a_key_rebound_in_the_menu_works_at_once_and_in_the_next_run,
    a_dropped_folder_or_recording_opens_and_a_game_in_progress_asks_first,
    a_game_goes_on_from_the_home_screen_after_a_kill_and_from_the_command_line,
]
