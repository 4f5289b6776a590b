//! The page of settings.

use super::{Cursor, Gesture, Outcome, Page, Row, Shape, Value};
use crate::app::context::Context;
use crate::app::overlay::{Overlay, draw_page};
use crate::app::preferences::{Switch, turned};
use crate::app::{SettingChange, ShellEvent};
use crate::model::resolution::Resolution;

/// What the page offers. The settings file takes any number of rows.
const RESOLUTIONS: [Resolution; 5] =
    [Resolution::Auto, Resolution::Rows(720), Resolution::Rows(1080), Resolution::Rows(1440), Resolution::Full];

enum Setting {
    Volume,
    Music,
    Switch(Switch),
    Resolution,
}

/// The page on which settings are changed.
#[derive(Default)]
pub struct SettingsPage(Cursor);

impl SettingsPage {
    /// Answers an event, and says whether the page stays open.
    pub fn update(&mut self, event: &ShellEvent, context: &mut Context) -> bool {
        let (setting, gesture) = match self.0.update(page(context), event, context) {
            Some(Outcome::Back) => return false,
            None | Some(Outcome::Row(_, Gesture::Reset)) => return true,
            Some(Outcome::Row(setting, gesture)) => (setting, gesture),
        };
        let (settings, steps) = (&context.settings, if gesture == Gesture::Left { -1 } else { 1 });
        let level = |old| {
            if let Gesture::Fill(percent) = gesture {
                turned(f32::from(percent) / 100.0, 0)
            } else {
                turned(old, steps)
            }
        };
        let change = match setting {
            Setting::Volume | Setting::Music if gesture == Gesture::Accept => return true,
            Setting::Volume => SettingChange::Volume(level(settings.volume)),
            Setting::Music => SettingChange::MusicVolume(level(settings.music_volume)),
            Setting::Switch(switch) => SettingChange::Switch(switch, !switch.is_on(settings)),
            Setting::Resolution => {
                let place = RESOLUTIONS.iter().position(|known| *known == settings.resolution).unwrap_or(0);
                let next = (place + RESOLUTIONS.len()).saturating_add_signed(steps.into()) % RESOLUTIONS.len();
                SettingChange::Resolution(RESOLUTIONS[next])
            }
        };
        context.change_setting(change);
        true
    }

    /// Draws it.
    pub fn draw(&self, overlay: &mut Overlay, context: &Context) {
        draw_page(overlay, &page(context), self.0);
    }
}

fn page(context: &Context) -> Page<Setting> {
    let settings = &context.settings;
    let note = match &context.settings_file {
        Some(file) => format!("These are kept in {file}"),
        None if context.browser.refuses_storage => "These last until the page is closed.".into(),
        None if context.is_in_page() => "These are kept in this browser, for this game.".into(),
        None => "These are not saved: there is no folder to save in. Set FLYERS_HOME to name one.".into(),
    };
    let row = |label: &str, detail: &str, setting, value| Row {
        detail: detail.into(),
        value,
        note: note.clone(),
        ..Row::new(label, setting)
    };
    let switch = |label, detail, switch: Switch| {
        row(
            label,
            detail,
            Setting::Switch(switch),
            Value::Adjustable(if switch.is_on(settings) { "on" } else { "off" }.into()),
        )
    };
    let resolution = match settings.resolution {
        Resolution::Auto => "automatic".into(),
        Resolution::Full => "full".into(),
        Resolution::Rows(rows) => format!("{rows} rows"),
    };
    let rows = vec![
        row("Volume", "", Setting::Volume, Value::Level(settings.volume)),
        row("Music", "its share of the volume", Setting::Music, Value::Level(settings.music_volume)),
        switch("Mute", "", Switch::Mute),
        switch("Glow", "a halo round bright lines", Switch::Glow),
        switch("Afterglow", "a trail behind what moves", Switch::Afterglow),
        switch("Fullscreen", "", Switch::Fullscreen),
        row("Resolution", "lower is quicker to draw", Setting::Resolution, Value::Adjustable(resolution)),
        Row::back("Back"),
    ];
    let hints = &[("↑ ↓", "move"), ("← →", "change"), ("Esc", "back")];
    Page { title: "Settings".into(), tag: "", shape: Shape::Wide, rows, hints }
}
