//! The app, driven as a shell drives it, with a made-up clock and no window.

mod code;
mod home;
mod menu;
mod online;
mod page;
mod players;
mod playing;
mod scores;
mod timeline;
mod watching;

use std::sync::Arc;
use std::time::Instant;

use super::PlatformCommand::{Arcade, Window};
use super::ShellCommand::Platform;
use super::timing::CYCLE;
use super::*;
use crate::model::display::{DisplayList, Figure};
use crate::model::sources::{Folder, Sources};
use crate::simulation::{MemoryFile, Recorder, Recording, Setup};

const GAME: &str = r#"return {
  title = "Probe", size = { 400, 300 }, start = "play",
  keys = { fire = { "space", "mouse_left", "pad_south" }, zap = "z", turn = "wheel_up" },
  coins = { play = function() end },
}"#;

/// Prints what it is given, and draws its age.
const PROBE: &str = r#"return {
  resident = true,
  init = function(self) self.age = 0 end,
  tick = function(self)
    self.age = self.age + 1
    for _, action in ipairs { "fire", "zap", "turn" } do
      if input.pressed(action) then print(action) end
    end
    if input.typed() ~= "" then print("typed " .. input.typed()) end
  end,
  draw = function(self, screen) screen:text(tostring(self.age), vec(0, 0)) end,
}"#;

/// A game with a title screen and levels. Zap goes on to the next level, and turn ends the game with a score.
const ARCADE: &[(&str, &str)] = &[
    (
        "game.lua",
        r#"return {
          title = "Arcade", description = "A line about it.", start = "title", daily = "play",
          keys = { fire = { "space", "pad_south" }, zap = "z", turn = "t" }, labels = { zap = "Next level" },
          coins = { title = function(fleets) fleets:add("rules", { title = true }) end, play = function(fleets) fleets:add("rules") end },
        }"#,
    ),
    (
        "rules.lua",
        r#"return { tick = function(self, _, fleets)
          if input.pressed("fire") and (self.title or self.over) then fleets:insert_coin("play") end
          if input.pressed("zap") then fleets:insert_coin("play", { level = 2 }) end
          if input.pressed("turn") then
            self.over = true
            store.set("last_score", { score = 70, at = input.now() })
            if store.ranked() then store.set("high_scores", { { score = 70, name = "ADA" } }) end
          end
        end }"#,
    ),
];

struct TestShell {
    app: App,
    now: Instant,
    commands: Vec<ShellCommand>,
    recorded: MemoryFile,
}

/// The probe's game, with `files` added to it or in place of its own.
fn sources(files: &[(&str, &str)]) -> Sources {
    let files = [("game.lua", GAME), ("probe.lua", PROBE)].into_iter().chain(files.iter().copied());
    let files = files.map(|(path, text)| (path.to_owned(), Ok(text.as_bytes().into()))).collect();
    Sources { folders: vec![Folder { label: "probe".into(), files }] }
}

fn texts(list: &DisplayList) -> Vec<&str> {
    let ranges = list
        .items
        .iter()
        .filter_map(|item| if let Figure::Text { text, .. } = &item.figure { Some(text) } else { None });
    ranges.map(|range| list.text_of(range)).collect()
}

impl TestShell {
    fn new(setup: AppSetup) -> Self {
        let mut shell =
            Self { app: App::new(setup), now: Instant::now(), commands: Vec::new(), recorded: MemoryFile::default() };
        shell.send(ShellEvent::Resized([1024, 768]));
        shell
    }

    fn playing(files: &[(&str, &str)]) -> Self {
        let mut shell = Self::new(AppSetup::default());
        shell.load(GameChoice::default(), sources(files));
        shell
    }

    fn load(&mut self, choice: GameChoice, sources: Sources) {
        let setup = Setup { sources, coin: choice.daily.as_ref().map(|daily| daily.coin.clone()), ..Setup::default() };
        let recorder = Some(Recorder::new(vec![Box::new(self.recorded.clone())], &setup));
        let (name, keys_name) = ("probe".into(), "probe".into());
        let game = LoadedGame { choice, name, keys_name, setup, recorder, ..LoadedGame::default() };
        self.send(ShellEvent::GameLoaded(Box::new(game)));
    }

    fn into_recording(mut self) -> Recording {
        self.send(ShellEvent::Closing);
        Recording::read(&self.recorded.bytes()[..]).unwrap()
    }

    fn send(&mut self, event: ShellEvent) {
        self.commands.extend(self.app.update(event, self.now));
    }

    /// Lets the time of `cycles` pass.
    fn wait(&mut self, cycles: u32) {
        for _ in 0..cycles {
            self.now += CYCLE;
            self.send(ShellEvent::Tick { frames: 0 });
        }
    }

    /// Taps each of `keys`, with a cycle's time after each.
    fn tap(&mut self, keys: &'static str) {
        keys.split(' ').for_each(|name| self.tap_key(KeyPress::button(name)));
    }

    fn tap_key(&mut self, key: KeyPress) {
        let name = key.name;
        self.send(ShellEvent::KeyDown(key));
        self.send(ShellEvent::KeyUp(name));
        self.wait(1);
    }

    fn click(&mut self, pixel: [f32; 2]) {
        self.send(ShellEvent::PointerMoved(pixel));
        self.tap("mouse_left");
    }

    /// What `pick` finds in the newest command in which it finds anything.
    fn last<'a, T>(&'a self, pick: impl Fn(&'a ShellCommand) -> Option<T>) -> Option<T> {
        self.commands.iter().rev().find_map(pick)
    }

    fn picture(&self) -> &Picture {
        self.last(|command| if let Platform(PlatformCommand::Paint(picture)) = command { Some(picture) } else { None })
            .unwrap()
    }

    /// The probe's age, as it is on the screen.
    fn age(&self) -> u32 {
        texts(&self.picture().game)[0].parse().unwrap()
    }

    fn shows(&self, text: &str) -> bool {
        let Picture { game, overlay, .. } = self.picture();
        texts(game).into_iter().chain(texts(overlay)).any(|shown| shown.contains(text))
    }

    fn printed(&self) -> Vec<&str> {
        self.commands
            .iter()
            .filter_map(|it| if let Platform(PlatformCommand::Print(line)) = it { Some(line.as_str()) } else { None })
            .collect()
    }

    /// Clicks on the words `text`, wherever they are drawn.
    fn click_on(&mut self, text: &str) {
        let Picture { game, overlay, .. } = self.picture();
        let place = |list: &DisplayList| {
            let scale = crate::raster::View::of(list, self.app.context.window.unwrap()).scale;
            list.items.iter().find_map(|item| match &item.figure {
                Figure::Text { text: range, at, .. } if list.text_of(range) == text => {
                    Some(at.map(|part| (part + 2.0) * scale))
                }
                _ => None,
            })
        };
        self.click(place(overlay).or_else(|| place(game)).unwrap_or_else(|| panic!("{text} is not on the screen")));
    }

    fn opened(&self) -> Option<Destination> {
        self.last(|command| {
            if let Platform(PlatformCommand::Open(destination)) = command { Some(destination.clone()) } else { None }
        })
    }

    fn has_quit(&self) -> bool {
        self.commands.iter().any(|command| matches!(command, Platform(PlatformCommand::Quit)))
    }
}
