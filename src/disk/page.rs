//! A game or a recording in one web page.
//!
//! The web player is a page that lacks only its content. A game travels in it as a recording of no cycles, since that
//! holds every file that the game starts from, the shared modules too.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use crate::disk::saves::GameIdentity;
#[cfg(desktop)]
use crate::{
    disk::GameFolders,
    model::sources::Sources,
    simulation::{MemoryFile, Recorder, Setup},
};

/// The name of the web player's file.
#[cfg(desktop)]
pub const WEB_PLAYER: &str = "flyers-web.html";
/// What the content replaces in the player. A player is of one version of Flyers, so that a game runs under the rules
/// that it was checked under.
#[cfg(desktop)]
const MARK: &str = concat!("<!-- the content, for Flyers ", env!("CARGO_PKG_VERSION"), " -->");
/// What each part of the player that only the editor needs lies between.
#[cfg(desktop)]
const EDITOR_MARKS: [&str; 2] = ["<!-- the editor -->", "<!-- the end of the editor -->"];

/// What a page holds besides the player.
#[derive(Serialize, Deserialize)]
pub struct PageContent {
    /// Some if the page is for playing, and None if it is for watching.
    pub game: Option<GameIdentity>,
    /// Whether it holds neither, and joins the online game at its own address.
    pub joins: bool,
    /// In Base64.
    recording: String,
}

#[cfg(desktop)]
impl PageContent {
    /// The game in `sources`, which were read from `folders`. Nothing in it tells where those are.
    pub fn of_game(folders: &GameFolders, mut sources: Sources, title: &str) -> Self {
        let game = Some(folders.identity(&sources).in_page(&super::bundle::place_of_program(title)));
        for (folder, layer) in sources.folders.iter_mut().zip(folders.layers()) {
            folder.files.retain(|_, content| content.is_ok());
            if layer.place.is_some() {
                folder.label.clone_from(&layer.name);
            }
        }
        let file = MemoryFile::default();
        Recorder::new(vec![Box::new(file.clone())], &Setup { sources, ..Setup::default() }).finish();
        Self { game, ..Self::of_recording(&file.bytes()) }
    }

    /// The recording whose file holds `bytes`.
    pub fn of_recording(bytes: &[u8]) -> Self {
        Self { game: None, joins: false, recording: BASE64.encode(bytes) }
    }

    /// The page that joins the game at its own address, if the web player is beside this program.
    pub fn page_for_guests() -> Option<Vec<u8>> {
        let player = std::fs::read(std::env::current_exe().ok()?.with_file_name(WEB_PLAYER)).ok()?;
        // Any other page may connect to nothing at all.
        let player = Self::check_player(player, false).ok()?.replacen(
            "default-src 'none';",
            "default-src 'none'; connect-src 'self';",
            1,
        );
        Some(Self { joins: true, ..Self::of_recording(&[]) }.page(&player, "Flyers"))
    }

    /// What goes into a page of `player`, with its editor or without, or why it cannot be made into one.
    pub fn check_player(player: Vec<u8>, with_editor: bool) -> Result<String, String> {
        let player = String::from_utf8(player).ok().filter(|player| player.contains(MARK));
        let player = player.ok_or_else(|| format!("is not the web player of Flyers {}", env!("CARGO_PKG_VERSION")))?;
        let [start, end] = EDITOR_MARKS;
        match with_editor {
            true if player.contains(start) => Ok(player),
            true => Err("has no editor in it".into()),
            false => Ok(player.split(start).map(|part| part.split_once(end).map_or(part, |(_, rest)| rest)).collect()),
        }
    }

    /// The page that `player` becomes with this in it.
    pub fn page(&self, player: &str, title: &str) -> Vec<u8> {
        let title = title.replace('&', "&amp;").replace('<', "&lt;");
        // With no `<`, nothing in it can end the element.
        let json = serde_json::to_string(self).expect("it holds only text").replace('<', "\\u003c");
        let content = format!(r#"<title>{title}</title><script id="content" type="application/json">{json}</script>"#);
        player.replacen(MARK, &content, 1).into_bytes()
    }
}

#[cfg(not(desktop))]
impl PageContent {
    /// Reads the recording.
    pub fn recording(&self) -> Result<crate::simulation::Recording, String> {
        let bytes = BASE64.decode(&self.recording).map_err(|cause| format!("the page is damaged: {cause}"))?;
        crate::simulation::Recording::read(&bytes[..]).map_err(|cause| cause.to_string())
    }
}
