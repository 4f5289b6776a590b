//! What playing and replaying share: the scene on screen, the sound, the notices and the inspector.

use std::sync::Arc;

use super::Look;
use super::inspector::Inspector;
use super::overlay::{self, Notices, Tone};
use crate::audio::{Bank, Speaker};
use crate::console;
use crate::desktop::{Event, Link, Post, Request};
use crate::disk::settings::Settings;
use crate::model::display::{DisplayList, Point};
use crate::model::manifest::Manifest;
use crate::model::text::{printable, shortened};
use crate::raster::Effects;
use crate::simulation::Simulation;

/// The window's own state, whichever game is in it.
pub struct Desk {
    /// For talking to the main thread.
    pub post: Post,
    /// The window's size in pixels, once it is open.
    pub window: Option<[u32; 2]>,
    /// Whether the window is to close.
    pub closing: bool,
    /// As they are now, the command line's included. Call [`Desk::apply_settings`] after a change.
    pub settings: Settings,
    /// The game's sounds.
    pub bank: Bank,
    /// Short messages in the corner.
    pub notices: Notices,
    /// What F1 shows.
    pub inspector: Inspector,
    /// None until sound is first wanted, and then an error if there is no device.
    speaker: Option<Result<Speaker, ()>>,
    /// The title, once the window has been asked for.
    title: Option<String>,
    fullscreen: bool,
    game_allows_effects: bool,
    scene: Arc<DisplayList>,
    /// If the painter has yet to get the scene: the cycles since the last, and whether it is a cut.
    unshown: Option<(u32, bool)>,
}

impl Desk {
    /// A desk with the player's `settings`, as `look` overrides them.
    pub fn new(link: &Link, mut settings: Settings, look: Look) -> Self {
        settings.mute |= look.mute;
        settings.fullscreen |= look.fullscreen;
        let mut desk = Self {
            post: link.post.clone(),
            window: None,
            closing: false,
            fullscreen: settings.fullscreen,
            settings,
            bank: Bank::new(),
            notices: Notices::default(),
            inspector: Inspector::default(),
            speaker: None,
            title: None,
            game_allows_effects: true,
            scene: Arc::new(DisplayList::new([1.0; 2])),
            unshown: None,
        };
        desk.apply_settings();
        desk
    }

    /// Takes note of the events that mean the same in every show.
    pub fn hear(&mut self, event: &Event) {
        match event {
            Event::Resized(size) if !size.contains(&0) => self.window = Some(*size),
            Event::Outcome(Ok(news)) => self.notices.add(news, Tone::Good),
            Event::Outcome(Err(trouble)) => self.notices.add(trouble, Tone::Bad),
            Event::Close => self.closing = true,
            _ => {}
        }
    }

    /// Says something both in the window and in the terminal.
    pub fn announce(&mut self, message: &str, tone: Tone) {
        console::complain(message);
        self.notices.add(message, tone);
    }

    /// Opens the window for a game, or gives the open one its title. `mods` follow its name, and `role` ends it.
    pub fn dress(&mut self, manifest: &Manifest, mods: &str, role: &str) {
        let name = printable(&shortened(&format!("{}{mods}", manifest.title), 100)).replace(['\n', '\t'], " ");
        let title = format!("{name} - Flyers{role}");
        let size = [manifest.space.width as f32, manifest.space.height as f32];
        match self.title.replace(title.clone()) {
            None => self.post.ask(Request::Open { title, size, fullscreen: self.fullscreen }),
            Some(old) if old != title => self.post.ask(Request::Title(title)),
            Some(_) => {}
        }
        self.game_allows_effects = manifest.effects;
    }

    /// Makes the speaker and the window agree with the settings.
    pub fn apply_settings(&mut self) {
        if self.speaker.is_none() && !self.settings.mute {
            self.speaker = Some(Speaker::open().map_err(|why| self.announce(&why, Tone::Plain)));
        }
        if let Some(speaker) = self.speaker() {
            speaker.set_volume(if self.settings.mute { 0.0 } else { self.settings.volume });
        }
        if std::mem::replace(&mut self.fullscreen, self.settings.fullscreen) != self.fullscreen {
            self.post.ask(Request::Fullscreen(self.fullscreen));
        }
        self.unshown.get_or_insert((0, false));
    }

    /// The speaker, if there is one.
    pub fn speaker(&self) -> Option<&Speaker> {
        self.speaker.as_ref()?.as_ref().ok()
    }

    /// Shows and plays the cycle that `simulation` has just run.
    pub fn follow(&mut self, simulation: &mut Simulation) {
        if let Some(speaker) = self.speaker() {
            speaker.cycle(&self.bank, simulation.cues());
        }
        // With no afterglow to fade, a picture that holds still need not be painted again.
        if self.effects().afterglow || *self.scene != *simulation.display() {
            self.scene = Arc::new(simulation.display().clone());
            self.unshown.get_or_insert((0, false)).0 += 1;
        }
        self.inspector.observe(simulation);
    }

    /// Shows `simulation` after a jump in time or to another game, with no trace of what came before.
    pub fn cut_to(&mut self, simulation: &mut Simulation) {
        if let Some(speaker) = self.speaker() {
            speaker.stop_all();
        }
        self.scene = Arc::new(simulation.display().clone());
        self.unshown.get_or_insert((0, true)).1 = true;
        self.inspector.attach(simulation);
    }

    /// Passes a click at a pixel of the window to the inspector, if that is open.
    pub fn inspect_at(&mut self, simulation: &mut Simulation, pixel: Point) {
        let Some(window) = self.window.filter(|_| self.inspector.open) else { return };
        match overlay::kind_at(window, &self.inspector, pixel) {
            Some(kind) => self.inspector.click_kind(simulation, &kind),
            None => self.inspector.click(simulation, window, pixel),
        }
    }

    /// What the game last drew.
    pub fn scene(&self) -> &Arc<DisplayList> {
        &self.scene
    }

    /// Whether the painter has yet to get the scene.
    pub fn has_new_scene(&self) -> bool {
        self.unshown.is_some()
    }

    /// The scene, the cycles since it was last taken, and whether it is a cut.
    pub fn take_scene(&mut self) -> (Arc<DisplayList>, u32, bool) {
        let (cycles, cut) = self.unshown.take().unwrap_or_default();
        (self.scene.clone(), cycles, cut)
    }

    /// The effects that both the player and the game want.
    pub fn effects(&self) -> Effects {
        let allowed = self.game_allows_effects;
        Effects { glow: allowed && self.settings.glow, afterglow: allowed && self.settings.afterglow }
    }
}
