//! The ways in which the rules of a game can differ from today's.

use super::font::FileFont;
use super::image::Image;
use super::sources::{FileId, Sources};

/// Says which file `require(name)` means in the file that asks.
pub type ModuleFinder = fn(&Sources, &FileId, &str) -> Option<FileId>;

/// Says which file in a directory, such as `images/`, a name means.
pub type AssetFinder = fn(&Sources, &str, &str) -> Option<FileId>;

/// Reads the bytes of a picture's file.
pub type PictureDecoder = fn(&[u8]) -> Result<Image, String>;

/// Gives the width of a text in a font, as a share of its size.
pub type TextMeasurer = fn(&str, Option<&FileFont>) -> f64;

/// What scripts can call, and what each call gives and costs. The default is today's rules, in which every field is
/// off. A recording is played under the rules that it was made with, and `crate::past` has the earlier ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// Lists of the names that scripts do not have, such as `space.box`, `screen:font` or a setting.
    pub absent_names: &'static [&'static [&'static str]],

    // The language.
    /// `^` and the spelling of NaN are the platform's own.
    pub platform_numbers: bool,
    /// Only instructions are limited, and searches pay a guess in advance.
    pub unmetered_work: bool,
    /// Only pattern matching and a few other loops in C pay as they go, a native may overspend, and a refusal of
    /// memory has no trace.
    pub free_loops: bool,
    /// Scripts pay for the instructions and the memory of the host's own Lua.
    pub counts_host_lua: bool,
    /// Takes the place of `sandbox.lua`. Each chunk after the first is given what that returns, and changes it.
    pub sandbox: Option<&'static [&'static str]>,
    /// Takes the place of `sort.lua`.
    pub sort: Option<&'static str>,
    /// How many tables and closures the host has made when the first script runs. The order of `next` follows it.
    pub objects_before_scripts: Option<u64>,
    /// Metatables are nothing to the host: a kind cannot be a class, and no message uses `__name` or `__tostring`.
    pub ignores_metatables: bool,
    /// Every module is a file, and the files in `vendor/` have no globals of their own.
    pub only_file_modules: bool,
    /// Takes the place of today's search for a module.
    pub find_module: Option<ModuleFinder>,

    // Arguments and warnings.
    /// Nothing warns of extra arguments, of a `hitbox` that is no box, or of a character that the font lacks.
    pub fewer_warnings: bool,
    /// A wrong zoom, angle or `colors` is ignored with a warning.
    pub forgives_arguments: bool,
    /// The settings of `game.lua` in which a mistake is ignored with a warning.
    pub forgiven_settings: &'static [&'static str],

    // Drawing.
    /// `screen:camera` takes no zoom or angle, and `screen:sprite` no angle.
    pub ignores_zoom_and_angle: bool,
    /// Text with accents costs no more than text without.
    pub accents_cost_nothing: bool,
    /// Takes the place of shaping in `screen:text_width`. `screen:text` then takes no options and returns nothing.
    pub unshaped_text_width: Option<TextMeasurer>,
    /// A variable font has its own default weight, however thin.
    pub keeps_thin_fonts: bool,

    // Sprites.
    /// A sprite has no methods, frames or `colors`, and one scale for both axes.
    pub plain_sprites: bool,
    /// `sprite:frames` needs a size, and takes no margin or spacing.
    pub gapless_sheets: bool,
    /// Takes the place of today's reader of pictures.
    pub decode_picture: Option<PictureDecoder>,

    // Files.
    /// Takes the place of today's search for a picture, a sound or a font.
    pub find_asset: Option<AssetFinder>,
    /// Takes the place of today's reading of a script or a data file as text, and refuses none.
    pub decode_text: Option<fn(&[u8]) -> String>,
    /// A path in `data/` is found only with its accents in the form that the disk had.
    pub exact_accents: bool,
    /// Says of a saved file whether a reload leaves it out if it is no picture, even where it is new.
    pub must_be_picture: Option<fn(&FileId) -> bool>,
    /// A `null` in a JSON list is nil.
    pub lists_lose_nulls: bool,

    // Maps.

    // Sound.
    /// `sound.music` takes no intensity.
    pub ignores_intensity: bool,

    // The store, checksums and rewinds.
    /// `store.set` pays for the size of the whole store.
    pub pays_for_whole_store: bool,
    /// A checksum covers only the flyers and the generator.
    pub narrow_checksum: bool,
    /// A rewind reloads the scripts even where none has changed.
    pub rewind_always_reloads: bool,
    /// What a rewound coin stores is forgotten at the next coin, and the host knows nothing of high scores.
    pub forgets_rewound_store: bool,
    /// `input.typed` still gives a cycle's text between that cycle and the next.
    pub typing_outlasts_its_cycle: bool,
}

impl Rules {
    /// Whether scripts have the function or setting that messages call `name`.
    pub fn has(&self, name: &str) -> bool {
        !self.absent_names.iter().any(|names| names.contains(&name))
    }
}
