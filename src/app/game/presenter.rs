//! Shows and plays what a game has drawn and cued, and keeps its last seconds for a GIF.

use crate::app::context::Context;
use crate::app::gif_buffer::GifBuffer;
use crate::app::overlay::Tone;
use crate::app::playhead::{Moved, Playhead};
use crate::app::{Capture, ShellCommand, WindowCommand};
use crate::model::cue::{Cue, Music};
use crate::model::display::DisplayList;
use crate::model::image::Image;
use crate::model::sources::Sources;
use crate::simulation::Simulation;

/// The picture and the sound of one game.
#[derive(Default)]
pub struct Presenter {
    gif: GifBuffer,
    /// The files that the sounds and the icon were last taken from.
    loaded: Sources,
}

impl Presenter {
    /// Catches up with what has `moved`, and names the new sounds that failed to load. A game that is not
    /// `running` is drawn again after a change.
    pub fn follow(
        &mut self,
        moved: &Moved,
        playhead: &mut Playhead,
        running: bool,
        context: &mut Context,
    ) -> Vec<String> {
        if !(moved.jumped || moved.changed || moved.stepped) {
            return Vec::new();
        }
        let redrawn = (!running && !moved.stepped).then(|| playhead.redraw()).flatten();
        let simulation = playhead.simulation();
        let (bad_sounds, effects) = (self.load(simulation, context), simulation.manifest().effects);
        if moved.jumped {
            context.send(ShellCommand::StopSounds);
        }
        if moved.jumped || redrawn.is_some() {
            context.picture.cut_to(redrawn.as_ref().unwrap_or(simulation.display()), effects);
        }
        if moved.stepped {
            self.present(simulation.display(), simulation.cues().to_vec(), simulation.music(), effects, context);
        }
        bad_sounds
    }

    /// Shows what a cycle has `drawn`, with `effects` or without, and plays its sounds.
    pub fn present(
        &mut self,
        drawn: &DisplayList,
        cues: Vec<Cue>,
        music: Option<Music>,
        effects: bool,
        context: &mut Context,
    ) {
        context.send(ShellCommand::PlayCues(cues));
        context.send(ShellCommand::PlayMusic(music));
        context.picture.advance(drawn, effects);
        self.gif.add(context.picture.game());
    }

    /// Has the last seconds saved as a GIF.
    pub fn save_gif(&self, context: &mut Context) {
        let Some(gif) = Capture::gif(self.gif.frames(), context.picture.effects(&context.settings)) else {
            return context.notices.add("there is nothing to make a GIF of yet", Tone::Caution);
        };
        context.notices.add(&format!("saving the last {:.0} s as a GIF...", gif.seconds()), Tone::Plain);
        context.send(ShellCommand::SaveCapture(gif));
    }

    /// Has the picture saved.
    pub fn save_screenshot(context: &mut Context) {
        let (frame, effects) = (context.picture.game().clone(), context.picture.effects(&context.settings));
        if let Some(window) = context.window {
            context.send(ShellCommand::SaveCapture(Capture::screenshot(frame, window, effects)));
        }
    }

    /// Takes on the sounds and the icon, if the files have changed. Without an icon, the window has that of Flyers.
    pub fn load(&mut self, simulation: &Simulation, context: &mut Context) -> Vec<String> {
        let sources = simulation.sources();
        if share_files(&self.loaded, sources) {
            return Vec::new();
        }
        self.loaded = sources.clone();
        let icon = simulation.manifest().icon.as_ref().and_then(|name| sources.image(simulation.world().rules(), name));
        context.send(WindowCommand::SetIcon(icon.and_then(|file| Image::decode(&file.content.ok()?).ok())));
        let mistakes = context.sounds.update(sources);
        context.sounds.take_warnings().iter().chain(&mistakes).for_each(|warning| context.warn(warning));
        mistakes.into_iter().map(|mistake| mistake.file).collect()
    }
}

/// Whether both hold the very same files, which is far quicker to tell than whether their bytes are equal.
fn share_files(old: &Sources, new: &Sources) -> bool {
    fn addresses(sources: &Sources) -> impl Iterator<Item = (&String, Option<*const u8>)> {
        let files = sources.folders.iter().flat_map(|folder| &folder.files);
        files.map(|(path, content)| (path, content.as_ref().ok().map(|bytes| bytes.as_ptr())))
    }
    addresses(old).eq(addresses(new))
}
