//! The shell with a real data folder, driven as a platform drives it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::*;
use crate::app::{Destination, GameChoice, KeyPress, Picture, Start};
use crate::disk::GameFolders;
use crate::model::display::{DisplayList, Figure};
use crate::simulation::{Recording, Replay};

/// Space starts a game, N goes to the next level, G stores gold and E ends the game. It prints all that it knows.
const GAME: &str = r#"return {
  title = "Probe", start = "title", keys = { fire = "space", next = "n", gold = "g", stop = "e" },
  coins = {
    title = function(fleets) fleets:add("hero", { title = true }) end,
    play = function(fleets, data) fleets:add("hero", data or { level = 1 }) end,
  },
}"#;
const HERO: &str = r#"return {
  init = function(self) self.luck = math.random(1000000) sound.music(nil) end,
  tick = function(self, _, fleets)
    self.age, self.luck = (self.age or 0) + 1, self.luck + math.random(10)
    if input.pressed("fire") then fleets:insert_coin("play") end
    if input.pressed("next") then fleets:insert_coin("play", { level = self.level + 1 }) end
    if input.pressed("gold") then store.set("gold", (store.get("gold") or 0) + 10) end
    if input.pressed("stop") then require("lib.scores").add(self.age, "ADA") end
    print(("level %s age %d luck %d gold %s now %d %s"):format(
      self.level, self.age, self.luck, store.get("gold"), input.now(), store.ranked() and "ranked" or "unranked"))
  end,
}"#;

struct Machine(tempfile::TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(tempfile::tempdir().unwrap());
        machine.write_game("probe", GAME);
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write_game(&self, name: &str, game: &str) {
        fs::create_dir_all(self.path(name)).unwrap();
        fs::write(self.path(name).join("game.lua"), game).unwrap();
        fs::write(self.path(name).join("hero.lua"), HERO).unwrap();
    }

    fn open(&self, game: &str, start: Start) -> Window {
        let shell = Shell::new(Some(Home::at(self.path("home"))), AppSetup::default(), |_| ());
        let folders = GameFolders::open(self.path(game).to_str().unwrap(), &[]).unwrap();
        let mut window = Window { shell, folders, now: Instant::now(), printed: Vec::new(), picture: None };
        window.shell.tell([ShellEvent::Resized([1024, 768])]);
        window.play(start);
        window
    }

    fn recordings(&self) -> Vec<PathBuf> {
        recordings::list(&Home::at(self.path("home"))).into_iter().map(|it| it.path).collect()
    }

    fn saves(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("home/saves")).unwrap().map(|file| file.unwrap().path());
        files.filter(|path| path.extension().is_some_and(|it| it == "json")).flat_map(fs::read_to_string).collect()
    }
}

struct Window {
    shell: Shell,
    folders: GameFolders,
    now: Instant,
    printed: Vec<String>,
    picture: Option<Picture>,
}

impl Window {
    fn play(&mut self, start: Start) {
        self.launch(GameLaunch { start, ..GameLaunch::default() });
    }

    fn launch(&mut self, launch: GameLaunch) {
        let sources = self.folders.read();
        let identity = self.folders.identity(&sources);
        self.shell.play(GameLaunch { identity, sources, seed: Some(7), ..launch });
        self.now = self.now.max(Instant::now());
        self.wait(1);
        while self.shows("CONTINUING") {
            self.wait(1);
        }
    }

    fn wait(&mut self, cycles: u32) {
        for _ in 0..cycles {
            self.now += Duration::from_millis(17);
            self.shell.send(ShellEvent::Tick { frames: 0 }, self.now);
            while let Some(command) = self.shell.commands.pop_front() {
                match command {
                    PlatformCommand::Print(line) => self.printed.push(line),
                    PlatformCommand::Paint(picture) => self.picture = Some(picture),
                    PlatformCommand::Open(Destination::Game(_, start)) => self.play(start),
                    _ => {}
                }
            }
        }
    }

    /// Taps each of `keys`, and waits for `cycles` after each.
    fn tap(&mut self, keys: &'static str, cycles: u32) {
        for name in keys.split(' ') {
            self.shell.send(ShellEvent::KeyDown(KeyPress::button(name)), self.now);
            self.shell.send(ShellEvent::KeyUp(name), self.now);
            self.wait(cycles);
        }
    }

    fn shows(&self, text: &str) -> bool {
        let has = |list: &DisplayList| {
            let is_it =
                |figure: &Figure| matches!(figure, Figure::Text { text: it, .. } if list.text_of(it).contains(text));
            list.items.iter().any(|item| is_it(&item.figure))
        };
        self.picture.as_ref().is_some_and(|picture| has(&picture.overlay))
    }

    /// The last line that the game printed, but for its clock.
    fn state(&self) -> String {
        let (start, end) = self.printed.last().unwrap().split_once(" now ").unwrap();
        format!("{start} {}", end.split_once(' ').unwrap().1)
    }

    fn clock(&self) -> u32 {
        self.printed.last().unwrap().split(' ').nth(9).unwrap().parse().unwrap()
    }

    fn close(mut self) {
        self.shell.finish();
    }

    /// Ends with no chance to write anything more.
    fn kill(mut self) {
        self.shell.wait_for_disk();
    }
}

#[track_caller]
fn assert_verifies(path: &Path) {
    let recording = Recording::read(fs::File::open(path).unwrap()).unwrap();
    let (mut replay, mut timeline) = Replay::start(Arc::new(recording), Arc::default());
    while replay.step(&mut timeline) {}
    assert_eq!(replay.divergence(), None);
}

#[test]
fn a_game_that_is_left_comes_back_paused_and_ranked_and_goes_on_as_if_it_had_not_been() {
    let play = |leaves: bool| {
        let machine = Machine::new();
        let mut window = machine.open("probe", Start::Afresh);
        let began = window.clock();
        for keys in ["space g", "n g", "n"] {
            window.tap(keys, 350);
            if leaves {
                window.close();
                window = machine.open("probe", Start::Continue);
                window.wait(100);
                assert!(window.shows("PAUSED") && window.printed.is_empty());
                window.tap("escape", 0);
            }
        }
        window.wait(1);
        let (state, clock) = (window.state(), window.clock() - began);
        window.close();
        assert!(clock.abs_diff(1751 * 17) < 100, "time away does not count: {clock}");
        let [recording] = &machine.recordings()[..] else { panic!("a game goes on in its own recording") };
        assert_verifies(recording);
        state
    };
    let straight = play(false);
    assert!(straight.starts_with("level 3 age 350 ") && straight.ends_with("gold 20 ranked"), "{straight}");
    assert_eq!(play(true), straight);
}

#[test]
fn continuing_starts_at_the_last_coin_that_no_rewind_has_undone() {
    let machine = Machine::new();
    let mut window = machine.open("probe", Start::Afresh);
    window.tap("space n n", 650);
    window.tap("f2 left left left t", 20);
    let state = window.state();
    assert!(state.starts_with("level 2 "), "{state}");
    window.close();
    let recording = Recording::read(fs::File::open(&machine.recordings()[0]).unwrap()).unwrap();
    let (mut replay, mut timeline) = Replay::start_at_last_coin(Arc::new(recording), Arc::default());
    assert_eq!(timeline.simulation().frame(), 652);
    while replay.step(&mut timeline) {}
    assert_eq!((replay.divergence(), timeline.listeners.cycles() < 1400), (None, true));
}

#[test]
fn the_sample_of_revision_3_continues_from_its_checkpoint() {
    let sample = include_bytes!("../../tests/samples/recording-v2-revision-3.flyrec");
    let recording = Arc::new(Recording::read(&sample[..]).unwrap());
    let (mut replay, mut timeline) = Replay::start_at_last_coin(recording, Arc::default());
    assert_eq!(timeline.simulation().frame(), 620);
    while replay.step(&mut timeline) {}
    assert_eq!((replay.divergence(), timeline.simulation().frame()), (None, 1000));
}

#[test]
fn a_kill_loses_at_most_a_second_even_in_the_middle_of_a_write() {
    let machine = Machine::new();
    let mut window = machine.open("probe", Start::Afresh);
    window.tap("space", 200);
    window.kill();
    let path = &machine.recordings()[0];
    fs::File::options().append(true).open(path).unwrap().write_all(b"half a").unwrap();
    let mut window = machine.open("probe", Start::Continue);
    window.tap("escape", 1);
    assert!(window.state().starts_with("level 1 age 181 "), "{}", window.state());
    window.close();
    assert_verifies(path);
}

#[test]
fn a_game_goes_on_under_the_scripts_as_they_are_now_and_is_then_unranked() {
    let machine = Machine::new();
    let mut window = machine.open("probe", Start::Afresh);
    window.tap("space", 20);
    window.close();
    fs::write(machine.path("probe/hero.lua"), HERO.replace("level %s", "floor %s")).unwrap();
    let mut window = machine.open("probe", Start::Continue);
    window.tap("escape", 1);
    assert!(window.state().starts_with("floor 1 age 20 ") && window.state().ends_with("unranked"));
    window.close();
    assert_verifies(&machine.recordings()[0]);
}

#[test]
fn only_the_players_own_answer_drops_a_game_that_was_left() {
    let machine = Machine::new();
    let mut window = machine.open("probe", Start::Continue);
    assert!(window.shows("no game to continue"));
    window.tap("space", 20);
    window.close();
    let window = machine.open("probe", Start::Afresh);
    assert!(window.shows("a game that you left is waiting") && window.state().starts_with("level nil"));
    window.close();
    let mut window = machine.open("probe", Start::Offer);
    window.tap("enter", 1);
    assert!(window.state().starts_with("level 1 age 20 "));
    window.close();
    let mut window = machine.open("probe", Start::Offer);
    assert!(window.shows("Go on with this game?"));
    window.tap("down enter", 1);
    assert!(window.state().starts_with("level nil"));
    window.tap("space e", 20);
    window.close();
    assert!(machine.open("probe", Start::Continue).shows("no game to continue"));
}

#[test]
fn two_copies_never_continue_the_same_game_and_a_damaged_one_locks_nobody_out() {
    let machine = Machine::new();
    let mut first = machine.open("probe", Start::Afresh);
    first.tap("space", 200);
    first.shell.wait_for_disk();
    let path = machine.recordings().remove(0);
    assert!(machine.open("probe", Start::Continue).shows("no game to continue"));
    first.close();
    let second = machine.open("probe", Start::Continue);
    assert!(second.shows("PAUSED") && machine.open("probe", Start::Continue).shows("no game to continue"));
    second.close();
    let mut bytes = fs::read(&path).unwrap();
    bytes[100] ^= 1;
    fs::write(&path, &bytes).unwrap();
    let window = machine.open("probe", Start::Offer);
    assert!(window.shows("cannot continue") && window.state().starts_with("level nil"));
    window.close();
    assert!(!machine.open("probe", Start::Offer).shows("cannot continue") && fs::read(&path).unwrap() == bytes);
}

#[test]
fn a_continued_game_keeps_what_other_games_have_saved_meanwhile() {
    let machine = Machine::new();
    for keys in ["space", "space e"] {
        let mut window = machine.open("probe", Start::Afresh);
        window.tap(keys, 20);
        window.close();
    }
    let mut window = machine.open("probe", Start::Continue);
    window.tap("escape g e", 20);
    window.close();
    let [save] = &machine.saves()[..] else { panic!("no copy is needed") };
    assert!(save.matches("ADA").count() == 2 && save.contains(r#""gold": 10"#), "{save}");
}

#[test]
fn the_store_goes_back_with_a_rewind_and_is_saved_afterwards_but_high_scores_stay() {
    let machine = Machine::new();
    let mut window = machine.open("probe", Start::Afresh);
    window.tap("space g", 400);
    window.tap("g e", 20);
    window.tap("f6 g g e", 20);
    assert!(window.state().ends_with("gold 30 unranked"), "{}", window.state());
    window.close();
    let save = &machine.saves()[0];
    assert!(save.matches("ADA").count() == 1 && save.contains(r#""gold": 30"#), "{save}");
    assert_verifies(&machine.recordings()[0]);
}

#[test]
fn what_is_typed_is_recorded_only_in_a_cycle_in_which_a_script_reads_it() {
    let machine = Machine::new();
    let reader = "return { resident = true, tick = function() if input.down('gold') then input.typed() end end }";
    fs::write(machine.path("probe/reader.lua"), reader).unwrap();
    let mut window = machine.open("probe", Start::Afresh);
    window.wait(650);
    for (name, text) in [("other", "unread"), ("space", "with a coin"), ("g", "wanted")] {
        window.shell.send(ShellEvent::KeyDown(KeyPress { name, text: text.into(), ..KeyPress::default() }), window.now);
        window.wait(2);
    }
    window.close();
    let path = &machine.recordings()[0];
    let (file, mut unpacked) = (fs::read(path).unwrap(), Vec::new());
    let mut rest = &file[16..];
    while let Some((header, after)) = rest.split_first_chunk::<12>() {
        let (block, after) = after.split_at(u32::from_le_bytes(header[..4].try_into().unwrap()) as usize);
        (unpacked, rest) = ([unpacked, miniz_oxide::inflate::decompress_to_vec(block).unwrap()].concat(), after);
    }
    let holds = |text: &str| {
        unpacked.windows(text.len() + 1).any(|it| it[0] as usize == text.len() && it[1..] == *text.as_bytes())
    };
    assert_eq!(["unread", "with a coin", "wanted"].map(holds), [false, false, true]);
    assert_verifies(path);
}

#[test]
fn another_game_with_the_same_id_is_asked_about_once_and_gets_the_save_only_if_the_player_says_so() {
    for (answer, gold) in [("enter", "gold nil"), ("down enter", "gold 10")] {
        let machine = Machine::new();
        machine.write_game("mine", &GAME.replace("title = \"Probe\"", "id = 'quest', title = 'Mine'"));
        machine.write_game("theirs", &GAME.replace("title = \"Probe\"", "id = 'quest', title = 'Theirs'"));
        let mut window = machine.open("mine", Start::Afresh);
        window.tap("g", 1);
        window.close();
        let mut window = machine.open("theirs", Start::Afresh);
        assert!(window.shows("Whose save?") && window.shows("\"Mine\""));
        window.tap(answer, 1);
        assert!(window.state().contains(gold), "{}", window.state());
        window.tap("g g g", 1);
        window.close();
        assert!(!machine.open("theirs", Start::Afresh).shows("Whose save?"));
        assert!(machine.saves().iter().any(|save| save.contains(r#""gold": 10"#)), "the earlier file is kept");
        assert_eq!(machine.open("mine", Start::Afresh).state().contains("gold 10"), answer == "enter");
    }
}

#[test]
fn a_game_with_no_id_finds_its_save_after_a_move_and_a_copy_of_it_does_not() {
    let machine = Machine::new();
    let mut window = machine.open("probe", Start::Afresh);
    window.tap("g", 1);
    window.close();
    fs::rename(machine.path("probe"), machine.path("moved")).unwrap();
    let window = machine.open("moved", Start::Afresh);
    assert!(window.state().contains("gold 10"));
    window.close();
    machine.write_game("copy", GAME);
    assert!(machine.open("copy", Start::Afresh).state().contains("gold nil"));
}

#[test]
fn a_hosted_game_has_a_save_of_its_own_and_can_be_continued() {
    let machine = Machine::new();
    let mut window = machine.open("probe", Start::Afresh);
    window.tap("space g g", 5);
    let hosted = |start| {
        let choice = GameChoice { is_hosted: true, ..GameChoice::default() };
        GameLaunch { choice, start, invitation: Some(Default::default()), ..GameLaunch::default() }
    };
    window.launch(hosted(Start::Afresh));
    assert!(window.state().contains("gold nil"));
    window.tap("escape space g n", 5);
    window.launch(hosted(Start::Continue));
    window.wait(2);
    assert!(window.state().starts_with("level 2") && window.state().contains("gold 10"));
    window.play(Start::Afresh);
    assert!(window.state().contains("gold 20"));
    window.close();
    machine.recordings().iter().for_each(|path| assert_verifies(path));
}
