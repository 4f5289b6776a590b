//! All that exists only to play recordings that were made under earlier rules. The rest of the host sees none of it but
//! a value of [`Rules`].

mod files;
mod modules;
mod names;
mod text;

use crate::model::rules::Rules;

const SANDBOX: &str = include_str!("sandbox.lua");

/// A version of the rules. A recording names the one that it was made under, and is played under that one for good, so
/// anything that could change the course of a released game needs a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Revision {
    /// Flyers 0.1.
    First,
    /// Flyers 0.2.
    Second,
    /// Today's.
    #[default]
    Third,
}

impl Revision {
    /// How it differs from today's rules.
    pub fn rules(self) -> Rules {
        match self {
            Self::First => first(),
            Self::Second => second(),
            Self::Third => Rules::default(),
        }
    }
}

/// What the third revision changed.
fn second() -> Rules {
    Rules {
        absent_names: &[names::SINCE_THE_THIRD],

        // The language.
        free_loops: true,
        counts_host_lua: true,
        sandbox: Some(&[SANDBOX, include_str!("second.lua")]),
        sort: Some(include_str!("sort.lua")),
        objects_before_scripts: Some(261),
        find_module: Some(modules::find),

        // Arguments and warnings.
        forgives_arguments: true,
        forgiven_settings: &["id", "icon", "description", "labels", "daily"],

        // Drawing.
        unshaped_text_width: Some(text::width),
        keeps_thin_fonts: true,

        // Sprites.
        gapless_sheets: true,
        decode_picture: Some(files::decode_picture),

        // Files.
        find_asset: Some(files::find_asset),
        decode_text: Some(files::decode_text),
        exact_accents: true,
        must_be_picture: Some(files::must_be_picture),
        lists_lose_nulls: true,

        // Maps.

        // Sound.
        ignores_intensity: true,

        // The store, checksums and rewinds.
        forgets_rewound_store: true,
        typing_outlasts_its_cycle: true,

        // What the second revision did as today's does.
        ..Rules::default()
    }
}

/// What the second revision changed.
fn first() -> Rules {
    Rules {
        absent_names: &[names::SINCE_THE_SECOND, names::SINCE_THE_THIRD],
        platform_numbers: true,
        unmetered_work: true,
        sandbox: Some(&[SANDBOX]),
        ignores_metatables: true,
        only_file_modules: true,
        fewer_warnings: true,
        ignores_zoom_and_angle: true,
        accents_cost_nothing: true,
        unshaped_text_width: Some(text::width_with_accents_apart),
        plain_sprites: true,
        pays_for_whole_store: true,
        narrow_checksum: true,
        rewind_always_reloads: true,
        ..second()
    }
}
