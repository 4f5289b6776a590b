//! Writes screenshots and GIFs in the background.

use std::fs;
use std::io::{BufWriter, Write};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use super::link::Inbox;
use crate::app::{Capture, ShellEvent};
use crate::disk::home::Home;

/// The threads that are writing captures, each with the ending of its file.
#[derive(Default)]
pub struct Captures(Vec<(&'static str, JoinHandle<()>)>);

impl Captures {
    /// Starts writing a capture of `game`. Only one of a sort is made at a time, which bounds the memory.
    pub fn save(&mut self, capture: Capture, home: Option<&Home>, game: String, inbox: &Inbox) {
        let ending = capture.ending();
        self.0.retain(|(_, job)| !job.is_finished());
        if self.0.iter().any(|(other, _)| *other == ending) {
            let remark = format!("the last {} is still being saved", ending.to_uppercase());
            return inbox.send(Instant::now(), ShellEvent::Remark(remark));
        }
        let Some(home) = home.cloned() else {
            return inbox.report(Err("there is no folder to save it in; set FLYERS_HOME".into()));
        };
        let inbox = inbox.clone();
        let job = thread::spawn(move || {
            let saved = home.new_capture(&game, ending).and_then(|(path, file)| {
                let mut out = BufWriter::new(file);
                let written = capture.write(&mut out).and_then(|()| out.flush());
                drop(out);
                written.inspect_err(|_| _ = fs::remove_file(&path)).map(|()| format!("saved {}", path.display()))
            });
            inbox.report(saved.map_err(|cause| format!("cannot save a picture in {}: {cause}", home.path().display())));
        });
        self.0.push((ending, job));
    }

    /// Waits for the files that are still being written.
    pub fn finish(&mut self) {
        self.0.drain(..).for_each(|(_, job)| _ = job.join());
    }
}
