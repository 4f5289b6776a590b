//! Screenshots and GIFs, drawn and written in the background.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::reel::Reel;
use crate::disk::home::Home;
use crate::model::display::{DisplayList, Point};
use crate::raster::{Effects, GIF_CENTISECONDS, GIF_CYCLES, GifWriter, Raster, View};
use crate::window::desk::Desk;
use crate::window::overlay::Tone;

/// A GIF fits inside this many pixels.
const GIF_ROOM: [u32; 2] = [640, 640];

/// What has been on screen, and the files being made of it.
#[derive(Default)]
pub struct Captures {
    /// The last ten seconds.
    pub reel: Reel,
    /// Each with the ending of the file that it writes.
    jobs: Vec<(&'static str, JoinHandle<()>)>,
}

impl Captures {
    /// Saves the game's picture, without overlays, as large as it is in the window.
    pub fn screenshot(&mut self, home: Option<&Home>, game: &str, desk: &mut Desk) {
        let (scene, effects) = (desk.scene().clone(), desk.effects());
        let size = fitted(scene.size, desk.window.unwrap_or(GIF_ROOM));
        self.start(home, game, "png", desk, move |out| Raster::new().render(&scene, size, effects, 0).write_png(out));
    }

    /// Saves the reel as a GIF.
    pub fn gif(&mut self, home: Option<&Home>, game: &str, desk: &mut Desk) {
        let (frames, effects) = (self.reel.frames(), desk.effects());
        if frames.is_empty() {
            return desk.notices.add("there is nothing to make a GIF of yet", Tone::Caution);
        }
        let seconds = frames.len() as f32 * f32::from(GIF_CENTISECONDS) / 100.0;
        let size = fitted(desk.scene().size, GIF_ROOM);
        if self.start(home, game, "gif", desk, move |out| write_gif(out, frames, size, effects)) {
            desk.notices.add(&format!("saving the last {seconds:.0} s as a GIF..."), Tone::Plain);
        }
    }

    /// Waits for the files that are still being written.
    pub fn finish(self) {
        self.jobs.into_iter().for_each(|(_, job)| _ = job.join());
    }

    /// Whether it began. Only one file of a sort is made at a time, which bounds the memory and the threads.
    fn start(
        &mut self,
        home: Option<&Home>,
        game: &str,
        ending: &'static str,
        desk: &mut Desk,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()> + Send + 'static,
    ) -> bool {
        self.jobs.retain(|(_, job)| !job.is_finished());
        if self.jobs.iter().any(|(other, _)| *other == ending) {
            desk.notices.add(&format!("the last {} is still being saved", ending.to_uppercase()), Tone::Plain);
            return false;
        }
        let Some(home) = home.cloned() else {
            desk.notices.add("there is no folder to save it in; set FLYERS_HOME", Tone::Bad);
            return false;
        };
        let (game, inbox) = (game.to_owned(), desk.post.inbox.clone());
        let job = thread::spawn(move || {
            let saved = home.new_capture(&game, ending).and_then(|(path, file)| {
                let mut out = BufWriter::new(file);
                let written = write(&mut out).and_then(|()| out.flush());
                drop(out);
                written.inspect_err(|_| _ = fs::remove_file(&path)).map(|()| format!("saved {}", path.display()))
            });
            inbox.report(saved.map_err(|cause| format!("cannot save a picture in {}: {cause}", home.path().display())));
        });
        self.jobs.push((ending, job));
        true
    }
}

fn write_gif(out: impl Write, frames: Vec<Arc<DisplayList>>, size: [u32; 2], effects: Effects) -> io::Result<()> {
    let (mut gif, mut raster) = (GifWriter::new(out, size)?, Raster::new());
    for frame in frames {
        gif.frame(raster.render(&frame, size, effects, GIF_CYCLES as u32), GIF_CENTISECONDS)?;
    }
    gif.finish()
}

/// The pixels that a view takes up inside `room`, without the bars.
fn fitted(view: Point, room: [u32; 2]) -> [u32; 2] {
    let scale = View::fit(view, room).scale;
    [0, 1].map(|axis| ((view[axis] * scale).round() as u32).clamp(1, room[axis]))
}
