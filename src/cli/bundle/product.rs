//! What `flyers bundle` writes, and putting that in its place whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ending::{Form, ending_of};
use crate::cli::{Stop, output};
use crate::disk::bundle::{App, Member, System, zip_of};

/// The file or the folder that is to be written.
pub struct Destination {
    pub path: PathBuf,
    form: Form,
}

/// What a game has been made into.
pub enum Product {
    File(Vec<u8>),
    /// The files in the folder of an app.
    App(Vec<Member>),
}

impl Destination {
    /// Refuses a `path` that does not suit `form`, cannot be written, or would cost one of `inputs`.
    pub fn new(path: &Path, form: Form, inputs: Vec<PathBuf>) -> Result<Self, Stop> {
        // That it would write over an input is the worse of two faults, and so the one to name.
        let worse = |fault| output::check_places([&Some(path.into())], || inputs.clone()).err().unwrap_or(fault);
        let place = Self { path: form.path_for(path).map_err(worse)?, form };
        let path = &place.path;
        let refuse = |fault| Err(Stop::WrongCall(format!("cannot write {}: {fault}", path.display())));
        if place.is_app() && App::is_at(path) {
            let whole = path.canonicalize().map_err(output::unwritten(path))?;
            if inputs.iter().flat_map(|input| input.canonicalize()).any(|input| input.starts_with(&whole)) {
                return refuse("this command reads a file in it, and would overwrite that; give another name");
            }
        } else {
            output::check_places([&Some(path.clone())], || inputs)?;
            if path.exists() && !path.is_file() {
                return refuse("it is not an ordinary file");
            }
        }
        Ok(place)
    }

    /// Whether it is an app for macOS, in a zip or not.
    pub fn is_app(&self) -> bool {
        self.form == Form::Program(System::MacOs) && ["app", "zip"].contains(&&*ending_of(&self.path))
    }

    /// The name of the file, without its ending, or both of those in `Comets.exe.zip`.
    pub fn name(&self) -> String {
        let stem = Path::new(self.path.file_stem().unwrap_or_default());
        let is_doubled = ["app", "exe"].contains(&&*ending_of(stem));
        (if is_doubled { stem.with_extension("") } else { stem.into() }).to_string_lossy().into_owned()
    }

    /// Writes `product`, and returns its size in bytes. If that fails, what was there stays as it was.
    pub fn write(&self, product: Product) -> io::Result<usize> {
        let runnable = matches!(self.form, Form::Program(_));
        let zipped = ending_of(&self.path) == "zip" && self.form != Form::Bundle;
        // A web host opens the file with this name.
        let inside = self.form.with_ending(&if self.form == Form::Page { "index".into() } else { self.name() });
        match product {
            Product::File(bytes) if zipped => {
                replace_file(&self.path, &zip_of("", &[Member { path: inside, bytes, runnable }])?, false)
            }
            Product::File(bytes) => replace_file(&self.path, &bytes, runnable),
            Product::App(members) if zipped => {
                replace_file(&self.path, &zip_of(&format!("{inside}/"), &members)?, false)
            }
            Product::App(members) => replace_folder(&self.path, &members),
        }
    }
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(path)?.parent().unwrap_or(Path::new(".")).into())
}

fn replace_file(path: &Path, bytes: &[u8], #[cfg_attr(not(unix), allow(unused))] runnable: bool) -> io::Result<usize> {
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if runnable { 0o777 } else { 0o666 }));
    let mut draft = builder.tempfile_in(folder_of(path)?)?;
    draft.write_all(bytes)?;
    draft.persist(path)?;
    Ok(bytes.len())
}

fn replace_folder(path: &Path, members: &[Member]) -> io::Result<usize> {
    let scratch = tempfile::tempdir_in(folder_of(path)?)?;
    let [new, old] = ["new", "old"].map(|name| scratch.path().join(name));
    let mut size = 0;
    for Member { path, bytes, runnable } in members {
        let file = new.join(path);
        fs::create_dir_all(folder_of(&file)?)?;
        size += replace_file(&file, bytes, *runnable)?;
    }
    // No signature of the old app may stay in the new one, so all of the old one goes.
    if path.exists() {
        fs::rename(path, &old)?;
    }
    fs::rename(&new, path).inspect_err(|_| drop(fs::rename(&old, path)))?;
    Ok(size)
}
