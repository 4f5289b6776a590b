//! The endings of the files that `flyers bundle` writes. An ending never belies the content.

use std::path::{Path, PathBuf};

use crate::cli::Stop;
use crate::disk::bundle::System;

/// The endings of what `bundle` can write, and how to get each.
const OWN: [(&str, &str); 5] = [
    ("flyers", "a bundle, leave out --exe and --web"),
    ("html", "a page, use --web"),
    ("htm", "a page, use --web"),
    ("exe", "a Windows program, use --exe with --player flyers.exe"),
    ("app", "a macOS app, use --exe with the flyers program of macOS as --player"),
];
/// Endings that promise something that `bundle` never writes.
const FOREIGN: &str = "7z apk appimage bat bz2 cmd deb dll dmg flyrec gif gz ipa jar jpg js json love lua msi pkg png \
    rar rpm sh tar tgz txt wasm xz";

/// What a game is written as.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Bundle,
    Page,
    Program(System),
}

impl Form {
    /// The name of the file for the game `name`, unless the user gives one.
    pub fn usual_name(self, name: &str) -> String {
        match self {
            // A program with the very name of the game would be written over its folder.
            Self::Program(System::Linux) => format!("{name}-game"),
            _ => self.with_ending(name),
        }
    }

    /// `name`, with the ending that this form has.
    pub fn with_ending(self, name: &str) -> String {
        self.endings().first().map_or(name.into(), |ending| format!("{name}.{ending}"))
    }

    /// Where to write this when the user asks for `path`. Every form can go in a zip.
    pub fn path_for(self, path: &Path) -> Result<PathBuf, Stop> {
        let ending = ending_of(path);
        if ending == "zip" || self.endings().contains(&&*ending) {
            return Ok(path.into());
        }
        let other = OWN.iter().find(|(own, _)| *own == ending).map(|(_, way)| format!(". For {way}"));
        if other.is_some() || FOREIGN.split(' ').any(|foreign| foreign == ending) {
            let (path, what, other) = (path.display(), self.description(), other.unwrap_or_default());
            let right = self.endings().first().map_or("no ending".into(), |ending| format!("the ending .{ending}"));
            return Err(Stop::WrongCall(format!(
                "cannot write {path}: it would be {what}, which .{ending} belies; give it {right}, or .zip{other}"
            )));
        }
        // Windows starts a program by its ending alone.
        Ok(if self == Self::Program(System::Windows) { path.with_added_extension("exe") } else { path.into() })
    }

    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Bundle => &["flyers"],
            Self::Page => &["html", "htm"],
            Self::Program(System::Linux) => &[],
            Self::Program(System::MacOs) => &["app"],
            Self::Program(System::Windows) => &["exe"],
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Bundle => "a bundle that needs Flyers",
            Self::Page => "a web page",
            Self::Program(System::Linux) => "a Linux program",
            Self::Program(System::MacOs) => "a macOS program",
            Self::Program(System::Windows) => "a Windows program",
        }
    }
}

/// The ending of `path` in lower case, without its dot.
pub fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
