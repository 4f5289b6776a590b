//! A game as an app for macOS.
//!
//! `codesign` refuses a program with anything at its end, so an app is a folder with the program as it was, and the
//! bundle among its resources.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbaImage};
use quick_xml::escape::escape;

use super::{Member, Packed, Program};
use crate::model::display::Image;

/// Where the bundle lies in an app's `Contents`.
const GAME: &str = "Resources/game.flyers";
/// The folder of the program in an app's `Contents`.
const PROGRAMS: &str = "MacOS";
/// The oldest macOS that has all that the sound library calls.
const OLDEST_SYSTEM: &str = "14.2";

/// What an app says about itself.
pub struct App<'a> {
    /// The name of its folder, without the ending.
    pub name: &'a str,
    /// The game's `id`, or else its name.
    pub id: &'a str,
    /// What the Finder and the Dock show.
    pub icon: Image,
}

impl App<'_> {
    /// The side of an app's icon in pixels, to which a picture of any other size is scaled.
    pub const ICON_SIDE: u32 = 512;

    /// Whether `folder` is an app that holds a game, and so one that Flyers wrote.
    pub fn is_at(folder: &Path) -> bool {
        folder.join("Contents").join(GAME).is_file()
    }

    /// Whether `program` would look for its game in an app.
    pub fn can_use(program: &Program) -> bool {
        program.has_text(GAME)
    }

    /// The files in the app's folder.
    pub fn members(&self, program: Program, game: &Packed) -> io::Result<Vec<Member>> {
        let member = |path: &str, bytes, runnable| Member { path: format!("Contents/{path}"), bytes, runnable };
        Ok(vec![
            member("Info.plist", self.property_list().into_bytes(), false),
            member(&format!("{PROGRAMS}/{}", self.program_name()), program.bytes, true),
            member(GAME, game.indexed_zip()?, false),
            member("Resources/icon.icns", self.icon_file().map_err(io::Error::other)?, false),
        ])
    }

    /// The app's name, less what XML cannot hold.
    fn program_name(&self) -> String {
        self.name.replace(char::is_control, "_")
    }

    fn property_list(&self) -> String {
        let name = self.program_name();
        let id = self.id.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.', "-");
        let properties = [
            ("CFBundleName", &*name),
            ("CFBundleExecutable", &name),
            ("CFBundleIdentifier", &format!("flyers.{id}")),
            ("CFBundleIconFile", "icon.icns"),
            ("CFBundlePackageType", "APPL"),
            ("CFBundleShortVersionString", "1.0"),
            ("CFBundleVersion", "1"),
            ("LSApplicationCategoryType", "public.app-category.games"),
            ("LSMinimumSystemVersion", OLDEST_SYSTEM),
        ]
        .map(|(key, value)| format!("  <key>{key}</key><string>{}</string>\n", escape(value)));
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{}  \
             <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n",
            properties.concat()
        )
    }

    /// The icon in Apple's format, as one PNG.
    fn icon_file(&self) -> image::ImageResult<Vec<u8>> {
        let Image { width, height, ref rgba, .. } = self.icon;
        let picture = RgbaImage::from_raw(width, height, rgba.clone()).unwrap_or_default();
        let (side, longest) = (Self::ICON_SIDE, width.max(height));
        let [width, height] = [width, height].map(|length| (length * side / longest).max(1));
        // Enlarged pixel art stays sharp.
        let filter = if longest < side { FilterType::Nearest } else { FilterType::Triangle };
        let [left, top] = [width, height].map(|length| i64::from(side - length) / 2);
        let (mut square, mut png) = (RgbaImage::new(side, side), Cursor::new(Vec::new()));
        imageops::replace(&mut square, &imageops::resize(&picture, width, height, filter), left, top);
        square.write_to(&mut png, ImageFormat::Png)?;
        let part = |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
        Ok(part(b"icns", &part(b"ic09", png.get_ref())))
    }
}

/// The bundle of the app that `program` is part of, if there is one.
pub(super) fn game_beside(program: &Path) -> Option<PathBuf> {
    let programs = program.parent().filter(|folder| folder.ends_with(PROGRAMS))?;
    Some(programs.parent()?.join(GAME)).filter(|game| game.is_file())
}
