//! Opening a game: finding its save and its keys, and beginning or continuing its recording.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::saver::Saver;
use crate::app::{GameChoice, Invitation, LeftGame, LoadedGame, ShellEvent, Start};
use crate::disk::home::{Home, RECORDING_ENDING, seconds_now};
use crate::disk::recordings::{self, KeptRecording, OpenRecording};
use crate::disk::saves::{GameIdentity, Owners, Saves};
use crate::disk::settings::Settings;
use crate::model::sources::Sources;
use crate::model::summary::{Standing, Summary};
use crate::simulation::{LiveRecording, MemoryFile, Recorder, RecordingError, Setup};

/// What the files of a game that another machine hosts are named after.
const JOINED: &str = "online";

/// A game to play, and how it starts.
#[derive(Default)]
pub struct GameLaunch {
    /// The game and its mods, as they were named.
    pub choice: GameChoice,
    /// What its save and its keys are found by.
    pub identity: GameIdentity,
    /// Its files.
    pub sources: Sources,
    /// What becomes of a game that was left.
    pub start: Start,
    /// The first coin, if not the game's own.
    pub coin: Option<String>,
    /// The seed, if not a random one.
    pub seed: Option<u64>,
    /// Where to record, besides the data folder.
    pub record: Option<Box<dyn Write + Send>>,
    /// Some if it is hosted.
    pub invitation: Option<Invitation>,
}

/// What the shell keeps while a game is open. Copies share its files.
#[derive(Clone)]
pub struct OpenGame {
    /// What its save and its keys were found by.
    pub identity: GameIdentity,
    /// The name that its keys are kept under.
    pub keys_name: String,
    /// Its recording in the data folder.
    pub recording: Option<Arc<OpenRecording>>,
    /// What writes that.
    pub recorder: Recorder,
    /// What writes its save.
    pub saver: Option<Arc<Saver>>,
}

impl OpenGame {
    /// Opens the files of a game, and adds to `news` whatever the player should be told of them.
    pub fn open(
        launch: GameLaunch,
        home: Option<&Home>,
        in_page: bool,
        news: &mut Vec<ShellEvent>,
    ) -> (Self, LoadedGame) {
        let GameLaunch { choice, identity, sources, start, coin, seed, record, invitation } = launch;
        let (daily_coin, daily_seed) = choice.daily.as_ref().map(|daily| (daily.coin.clone(), daily.seed())).unzip();
        let seed = seed.or(daily_seed).unwrap_or_else(|| rand::random::<u32>().into());
        let setup = Setup { sources, seed, began: Some(seconds_now()), coin: coin.or(daily_coin), ..Setup::default() };
        let (name, mod_names) = (identity.names[0].clone(), identity.names[1..].to_vec());
        let mut game =
            LoadedGame { choice, keys_name: name.clone(), name, mod_names, setup, start, ..LoadedGame::default() };
        let (mut outs, mut recording, mut saver) = (Vec::from_iter(record), None, None);
        if let Some(home) = home {
            let (saves, save) = open_save(home, &identity, &mut game, news);
            saver = Some(Arc::new(Saver::new(saves)));
            let opened = continue_left_game(home, &save, &mut game, news).map(Ok).unwrap_or_else(|| {
                // Two tabs cannot see each other's files, and so could choose the same name.
                let tab = if in_page { format!("{:08x}.", rand::random::<u32>()) } else { String::new() };
                OpenRecording::create(home, &game.name, &(tab + RECORDING_ENDING), &save)
            });
            match opened {
                Ok((open, file)) => {
                    game.recording_note = Some(match in_page {
                        true => "the recording of it, which you can save and send to them".into(),
                        false => format!("the recording that reproduces it: {}", open.path.display()),
                    });
                    (game.is_kept, recording) = (true, Some(Arc::new(open)));
                    outs.push(Box::new(file));
                }
                Err(cause) => {
                    news.push(ShellEvent::trouble(format!("cannot record in {}: {cause}", home.path().display())))
                }
            }
        }
        let so_far = game.left.as_ref().filter(|_| invitation.is_some()).map(|left| left.recording.to_bytes());
        let shared = MemoryFile::holding(so_far.unwrap_or_default());
        outs.extend(invitation.is_some().then(|| Box::new(shared.clone()) as _));
        let recorder = if game.left.is_some() { Recorder::continuing(outs) } else { Recorder::new(outs, &game.setup) };
        game.recorder = Some(recorder.clone());
        game.hosted = invitation.map(|invitation| (invitation, LiveRecording::new(recorder.clone(), shared)));
        (Self { identity, keys_name: game.keys_name.clone(), recording, recorder, saver }, game)
    }

    /// Has `recorder` go on with the recording `so_far` of a game that another machine hosts, in the data folder and
    /// at `record`. Such a game has no save here, and the host has no say in any file's name.
    pub fn join(
        so_far: &[u8],
        recorder: Recorder,
        home: Option<&Home>,
        record: Option<&Path>,
        news: &mut Vec<ShellEvent>,
    ) -> Self {
        let mut write_to =
            |path: &Path, file: io::Result<File>| match file.and_then(|mut it| it.write_all(so_far).map(|()| it)) {
                Ok(file) => recorder.also_write_to(Box::new(file)),
                Err(cause) => news.push(ShellEvent::trouble(format!("cannot record in {}: {cause}", path.display()))),
            };
        let mut recording = None;
        if let Some(home) = home {
            let created = OpenRecording::create(home, JOINED, RECORDING_ENDING, &format!("++{JOINED}"));
            let file = created.map(|(open, file)| {
                recording = Some(Arc::new(open));
                file
            });
            write_to(home.path(), file);
        }
        record.into_iter().for_each(|path| write_to(path, File::create(path)));
        let mut identity = GameIdentity::default();
        identity.names.push(JOINED.into());
        Self { identity, keys_name: String::new(), recording, recorder, saver: None }
    }

    /// Ends the recording and writes the save, and returns lines for the player about anything that went wrong.
    pub fn finish(&self) -> Vec<String> {
        self.recorder.finish();
        self.saver.iter().flat_map(|saver| saver.write()).chain(self.recorder.take_failure()).collect()
    }

    /// The bytes of a whole recording of the game so far.
    pub fn recording_so_far(&self) -> Result<Vec<u8>, String> {
        let path = &self.recording.as_ref().ok_or("this game is not being recorded")?.path;
        let so_far = std::fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        Ok([so_far, Recorder::ending()].concat())
    }
}

/// Gives `game` its store and its keys, and returns its save with the name of that.
fn open_save(
    home: &Home,
    identity: &GameIdentity,
    game: &mut LoadedGame,
    news: &mut Vec<ShellEvent>,
) -> (Saves, String) {
    let claim = Owners::load(home).unwrap_or_default().claim(identity, false);
    let mut troubles = Vec::new();
    // With a lookalike, nothing is noted until the player has answered.
    if claim.lookalike.is_none() {
        troubles.extend(Owners::register(home, identity, false).err());
    }
    let save = game.choice.daily.as_ref().map_or_else(|| claim.save.clone(), |daily| claim.save.daily(&daily.date));
    let save = if game.choice.is_hosted { save.online() } else { save };
    let ((settings, mistakes), (saves, store, damage)) = (Settings::load(home), Saves::open(home, &save));
    troubles.extend(claim.in_doubt.then(|| saves.keep_copy().err()).flatten());
    news.extend(troubles.into_iter().chain(mistakes).chain(damage).map(ShellEvent::trouble));
    (game.setup.bindings, game.setup.store) = (settings.bindings(&claim.keys), store);
    (game.keys_name, game.same_game) = (claim.keys, claim.lookalike);
    (saves, save.as_str().into())
}

/// Gives `game` the newest game of `save` that was left, if that is how it starts, and returns its recording.
fn continue_left_game(
    home: &Home,
    save: &str,
    game: &mut LoadedGame,
    news: &mut Vec<ShellEvent>,
) -> Option<(OpenRecording, File)> {
    let kept = recordings::list(home);
    let newest = |standing| kept.iter().rfind(|it| it.is_left(home, save, standing));
    let left = newest(Standing::InProgress);
    let left = match (game.start, left) {
        (Start::Afresh, _) if game.choice.is_hosted => return None,
        (Start::Afresh, Some(_)) => {
            Err("a game that you left is waiting: Continue, or play --continue, goes on with it")
        }
        (Start::Continue, None) => {
            newest(Standing::Untouched).ok_or("there is no game to continue, so this one starts afresh")
        }
        (_, left) => Ok(left?),
    };
    let KeptRecording { path, .. } = left.map_err(|remark| news.push(ShellEvent::Remark(remark.into()))).ok()?;
    let summary = left.ok()?.summary()?.clone();
    let open = OpenRecording::claim(home, path, save).ok()?;
    let cause = match open.reopen() {
        Ok((recording, file)) if recording.can_go_on_with(&game.setup.sources) => {
            game.left = Some(LeftGame { recording, summary });
            return Some((open, file));
        }
        Ok(_) => "it was played under other rules".into(),
        // Another release, or another try, may still be able to read it.
        Err(
            cause
            @ (RecordingError::Unreadable(_) | RecordingError::NewerVersion(_) | RecordingError::NewerRevision(_)),
        ) => {
            news.push(ShellEvent::trouble(format!("cannot continue {}: {cause}", path.display())));
            return None;
        }
        Err(cause) => cause.to_string(),
    };
    news.push(ShellEvent::trouble(format!("cannot continue {}: {cause}; this game starts afresh", path.display())));
    news.extend(open.write_summary(Summary { standing: Standing::Over, ..summary }).err().map(ShellEvent::trouble));
    None
}
