//! The home screen: a row of arcade machines, each running its game's attract mode, and the pages behind its buttons.

mod attract;
mod drawing;
mod layout;
mod mods;
mod music;
mod replays;
mod scores;

use std::time::Instant;

use self::attract::Attract;
use self::layout::{Layout, Target};
use self::mods::ModsPage;
use self::replays::ReplaysPage;
use self::scores::ScoresPage;
use super::context::{Context, ShellState};
use super::menu::{Gesture, KeysPage, Move, SettingsPage};
use super::overlay::{Overlay, Tone};
use super::timing::Pacer;
use super::tool_keys::Tool;
use super::{
    Catalog, CatalogGame, Daily, Destination, GameChoice, HomePage, KeyPress, PlatformCommand, ShellEvent, Start,
    ViewSize, WindowCommand,
};
use crate::model::keys::Bindings;
use crate::model::manifest::Manifest;
use crate::net::Link;

/// How much of the way to its new size a machine grows or shrinks in each cycle.
const GROWTH: f32 = 0.25;

/// The first screen.
pub struct HomeScreen {
    machines: Vec<Machine>,
    selected: usize,
    /// The button that Enter presses. With none, Left and Right choose a game and Enter plays it.
    button: Option<Button>,
    page: Option<OpenPage>,
    today: String,
    mods_folder: Option<String>,
    pacer: Pacer,
    /// How many cycles it has been shown for.
    age: u64,
}

/// One game's arcade machine.
struct Machine {
    game: CatalogGame,
    /// None until it is loaded. One is loaded in each cycle, so that the screen is up at once.
    attract: Option<Attract>,
    /// From 0 at the back of the room to 1 when it is selected.
    prominence: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Continue,
    Play,
    Daily,
    Mods,
    Scores,
    Keys,
    Replays,
    Join,
    Settings,
    Quit,
}

enum OpenPage {
    Mods(ModsPage),
    Scores(ScoresPage),
    Keys(Box<KeysPage>),
    Replays(ReplaysPage),
    Settings(SettingsPage),
}

impl Machine {
    fn manifest(&self) -> Option<&Manifest> {
        self.attract.as_ref().map(Attract::manifest)
    }

    fn title(&self) -> &str {
        self.manifest()
            .map(|manifest| manifest.title.as_str())
            .filter(|title| *title != "Flyers")
            .unwrap_or(&self.game.name)
    }

    fn load(&mut self, context: &Context) {
        self.attract.get_or_insert_with(|| Attract::start(&self.game.setup, context.monitor.clone()));
    }

    /// The names of the mods that it is played with, lowest first.
    fn mod_names(&self) -> Vec<String> {
        self.choice().mods.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into())).collect()
    }

    /// The game with the mods that are ticked.
    fn choice(&self) -> GameChoice {
        let mut choice = self.game.choice.clone();
        let path =
            |name: &String| self.game.mods.iter().flatten().find(|it| it.name == *name).map(|it| it.path.clone());
        choice.mods.extend(self.game.ticked.iter().filter_map(path));
        choice
    }

    /// The button that Enter presses while none is selected.
    fn main_button(&self) -> Button {
        if self.game.saved.has_left_game || self.game.daily.has_left_game { Button::Continue } else { Button::Play }
    }

    /// The coin of the daily game. Only a built-in game is the same for everyone, so only that has one.
    fn daily_coin(&self) -> Option<&String> {
        self.manifest()?.daily.as_ref().filter(|_| self.game.mods.is_some())
    }
}

impl HomeScreen {
    /// Shows the games of `catalog`.
    pub fn new(catalog: Catalog, context: &mut Context) -> Self {
        let Catalog { games, selected, page, today, mods_folder } = catalog;
        let machine = |(index, game)| Machine { game, attract: None, prominence: f32::from(index == selected) };
        let machines = games.into_iter().enumerate().map(machine).collect();
        let pacer = Pacer::default();
        let mut screen = Self { machines, selected, button: None, page: None, today, mods_folder, pacer, age: 0 };
        screen.select(selected, context);
        match page {
            HomePage::Games => {}
            HomePage::Mods => screen.press(Button::Mods, context),
            HomePage::Scores { table } => screen.page = Some(OpenPage::Scores(ScoresPage::new(table))),
            HomePage::Replays => screen.press(Button::Replays, context),
        }
        screen.show(true, context);
        context.send(WindowCommand::SetIcon(None));
        music::load(context);
        screen
    }

    /// Answers an event.
    pub fn update(&mut self, event: ShellEvent, context: &mut Context) {
        if let ShellEvent::KeyDown(key) = &event
            && let Some(tool) = Tool::of(key, context, &Bindings::new())
        {
            return if !key.repeat {
                context.use_window_tool(tool)
            };
        }
        match event {
            ShellEvent::Tick { .. } => self.tick(context),
            ShellEvent::Resized(_) => self.show(true, context),
            ShellEvent::Dropped(path) => {
                let over = self.machines[self.selected].choice();
                context.send(PlatformCommand::Open(Destination::Path { path, over }));
            }
            event if self.page.is_some() => self.page_event(event, context),
            ShellEvent::KeyDown(key) if key.asks_to_paste() => self.press(Button::Join, context),
            ShellEvent::KeyDown(key) => self.key_down(&key, context),
            ShellEvent::Pasted(text) => match Link::parse(&text) {
                Ok(link) => context.send(PlatformCommand::Open(Destination::Online(link))),
                Err(_) => context.notices.replace(
                    "join",
                    "copy the link that the host sent you, and try again",
                    Tone::Caution,
                ),
            },
            ShellEvent::PointerMoved(_) => {
                self.button = if let Some(Target::Button(button)) = self.target(context) { Some(button) } else { None };
            }
            _ => {}
        }
    }

    /// When the next cycle is due.
    pub fn next_tick(&self) -> Option<Instant> {
        self.pacer.next()
    }

    /// How the window and the sound should be.
    pub fn shell_state(&self, context: &Context) -> ShellState {
        ShellState {
            title: "Flyers".into(),
            view: ViewSize { size: layout::SIZE, pixel_art: false },
            cursor: context.using_mouse,
            awake: false,
            sound_paused: !context.focused,
            typing: matches!(&self.page, Some(OpenPage::Mods(page)) if page.is_naming()),
        }
    }

    /// Draws the page that is open, if any.
    pub fn draw(&self, overlay: &mut Overlay, context: &Context) {
        let machine = &self.machines[self.selected];
        match &self.page {
            None => {}
            Some(OpenPage::Mods(page)) => page.draw(overlay, machine),
            Some(OpenPage::Scores(page)) => page.draw(overlay, machine),
            Some(OpenPage::Keys(page)) => page.draw(overlay),
            Some(OpenPage::Replays(page)) => page.draw(overlay),
            Some(OpenPage::Settings(page)) => page.draw(overlay, context),
        }
    }

    fn tick(&mut self, context: &mut Context) {
        music::play(context);
        let unloaded = self.machines.iter().position(|machine| machine.attract.is_none());
        // Nobody is watching the games behind a page or another window, so they cost no power there.
        if context.window.is_none() || unloaded.is_none() && (self.page.is_some() || !context.focused) {
            return self.pacer.rest();
        } else if !self.pacer.take(context.now, 1.0) {
            return;
        }
        if let Some(index) = unloaded.filter(|_| self.age > 0) {
            self.machines[index].load(context);
        }
        self.age += 1;
        for (index, machine) in self.machines.iter_mut().enumerate() {
            machine.prominence += (f32::from(index == self.selected) - machine.prominence) * GROWTH;
            machine.attract.iter_mut().for_each(Attract::cycle_in_its_share);
        }
        self.show(false, context);
    }

    fn show(&self, cut: bool, context: &mut Context) {
        let Some(window) = context.window else { return };
        let room = self.draw_room(window);
        if cut { context.picture.cut_to(&room, true) } else { context.picture.advance(&room, true) }
    }

    fn buttons(&self) -> Vec<Button> {
        let machine = &self.machines[self.selected];
        let offered = |button: &Button| match button {
            Button::Continue => machine.main_button() == Button::Continue,
            Button::Daily => machine.daily_coin().is_some(),
            Button::Mods => machine.game.mods.is_some(),
            Button::Scores => !machine.game.saved.tables.is_empty() || machine.daily_coin().is_some(),
            _ => true,
        };
        use Button::{Continue, Daily, Join, Keys, Mods, Play, Quit, Replays, Scores, Settings};
        [Continue, Play, Daily, Mods, Scores, Keys, Replays, Join, Settings, Quit].into_iter().filter(offered).collect()
    }

    fn target(&self, context: &Context) -> Option<Target> {
        let overlay = Overlay::new(context.window?);
        Layout::of(self, overlay.area()).target(overlay.over(context.pointer?))
    }

    fn select(&mut self, index: usize, context: &Context) {
        (self.selected, self.button) = (index % self.machines.len(), None);
        self.machines[self.selected].load(context);
    }

    fn key_down(&mut self, key: &KeyPress, context: &mut Context) {
        let (next, previous) = (self.selected + 1, self.selected + self.machines.len() - 1);
        let buttons = self.buttons();
        let place = buttons.iter().position(|button| Some(*button) == self.button);
        match (key.name, Move::of(key.name, key.repeat), place) {
            ("mouse_left", ..) => match self.target(context) {
                Some(Target::Machine(index)) if index != self.selected => self.select(index, context),
                Some(Target::Machine(_)) => self.press(self.machines[self.selected].main_button(), context),
                Some(Target::Button(button)) => self.press(button, context),
                None => {}
            },
            ("wheel_down" | "tab" | "pad_right_bumper", ..) | (_, Some(Move::Row(Gesture::Right)), None) => {
                self.select(next, context)
            }
            ("wheel_up" | "pad_left_bumper", ..) | (_, Some(Move::Row(Gesture::Left)), None) => {
                self.select(previous, context)
            }
            (_, Some(Move::Row(Gesture::Right)), Some(place)) => {
                self.button = Some(buttons[(place + 1) % buttons.len()])
            }
            (_, Some(Move::Row(Gesture::Left)), Some(place)) => {
                self.button = Some(buttons[(place + buttons.len() - 1) % buttons.len()]);
            }
            ("pad_start", ..) | (_, Some(Move::Row(Gesture::Accept)), _) => {
                self.press(self.button.unwrap_or(self.machines[self.selected].main_button()), context)
            }
            (_, Some(Move::Down), None) => self.button = Some(Button::Play),
            ("escape", Some(Move::Back), None) => self.button = Some(Button::Quit),
            (_, Some(Move::Up | Move::Back), _) => self.button = None,
            _ => {}
        }
    }

    fn press(&mut self, button: Button, context: &mut Context) {
        let machine = &mut self.machines[self.selected];
        let daily = machine.daily_coin().map(|coin| Daily { date: self.today.clone(), coin: coin.clone() });
        let daily = GameChoice { daily, ..machine.game.choice.clone() };
        let mut open = |choice, start| context.send(PlatformCommand::Open(Destination::Game(choice, start)));
        self.page = Some(match button {
            Button::Continue if machine.game.saved.has_left_game => return open(machine.choice(), Start::Continue),
            Button::Continue => return open(daily, Start::Continue),
            Button::Play => return open(machine.choice(), Start::Offer),
            Button::Daily => return open(daily, Start::Offer),
            Button::Join => return context.send(PlatformCommand::Paste),
            Button::Quit => return context.send(PlatformCommand::Quit),
            Button::Mods => OpenPage::Mods(ModsPage::open(machine, self.mods_folder.clone(), context)),
            Button::Scores => OpenPage::Scores(ScoresPage::new(0)),
            Button::Keys => {
                let Some(manifest) = machine.manifest() else { return };
                OpenPage::Keys(Box::new(KeysPage::new(&machine.game.keys_name, manifest)))
            }
            Button::Replays => OpenPage::Replays(ReplaysPage::open(context)),
            Button::Settings => OpenPage::Settings(SettingsPage::default()),
        });
    }

    fn page_event(&mut self, event: ShellEvent, context: &mut Context) {
        let machine = &mut self.machines[self.selected];
        let stays = match &mut self.page {
            None => true,
            Some(OpenPage::Mods(page)) => page.update(event, machine, context),
            Some(OpenPage::Scores(page)) => page.update(&event, machine, context),
            Some(OpenPage::Replays(page)) => page.update(event, context),
            Some(OpenPage::Settings(page)) => page.update(&event, context),
            Some(OpenPage::Keys(page)) => {
                let stays = page.update(&event, context);
                if !stays && page.rebound() != machine.game.setup.bindings {
                    // An attract mode names the game's keys, so it starts again with the new ones.
                    (machine.game.setup.bindings, machine.attract) = (page.rebound(), None);
                    machine.load(context);
                }
                stays
            }
        };
        self.page.take_if(|_| !stays);
    }
}
