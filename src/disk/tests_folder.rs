//! The recordings that tests play.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use super::{GameFolders, TestAim};

impl GameFolders {
    /// Writes `recording` and a test that plays it into the topmost folder's `tests`, under a name that is free.
    /// Returns the test's path.
    pub fn write_test(&self, recording: &[u8], aim: &TestAim) -> Result<PathBuf, String> {
        let top = self.layers().last().and_then(|layer| Some((layer.path()?, layer.links)));
        let (root, links) = top.ok_or("a test needs a folder to go in: start a mod with flyers new")?;
        let folder = root.join("tests");
        links.check(root, &folder).map_err(|cause| format!("{} {cause}", folder.display()))?;
        let paths = |name: &str| ["flyrec", "lua"].map(|ending| folder.join(format!("{name}.{ending}")));
        let is_free = |name: &String| paths(name).iter().all(|path| path.symlink_metadata().is_err());
        let name = (1u64..).map(|number| format!("bug_{number}")).find(is_free).expect("some number is free");
        let [recording_path, test_path] = paths(&name);
        let write = |path: &Path, bytes: &[u8]| File::create_new(path)?.write_all(bytes);
        let written: io::Result<()> = fs::create_dir_all(&folder)
            .and_then(|()| write(&recording_path, recording))
            .and_then(|()| write(&test_path, aim.text(&format!("tests/{name}.flyrec")).as_bytes()));
        written.map(|()| test_path).map_err(|error| format!("cannot write in {}: {error}", folder.display()))
    }

    /// Opens the file at `path` inside the folder with this index among the sources' folders.
    pub fn open_inside(&self, folder: usize, path: &str) -> Result<File, String> {
        let layer = &self.layers()[folder];
        if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(format!("the path must lie inside {}, as tests/crash.flyrec does", layer.label));
        }
        let root = layer.path().ok_or_else(|| format!("{} is not a folder on disk", layer.label))?;
        let whole = root.join(path);
        layer.links.check(root, &whole).map_err(|cause| format!("{} {cause}", whole.display()))?;
        match whole.is_file() {
            true => File::open(&whole).map_err(|error| format!("cannot open {}: {error}", whole.display())),
            false => Err(format!("there is no file {}", whole.display())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::error::ScriptError;

    #[test]
    fn a_test_goes_into_the_topmost_mod_and_overwrites_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let tests = folder.path().join("tests");
        fs::create_dir(&tests).unwrap();
        fs::write(tests.join("bug_1.lua"), "mine").unwrap();
        let folders = GameFolders::open("asteroids", &[folder.path().into()]).unwrap();
        let path = folders
            .write_test(b"bytes", &TestAim::NoError(ScriptError::in_file("a.lua", "two\nlines").into()))
            .unwrap();
        let text = fs::read_to_string(path).unwrap();
        assert!(text.contains("-- a.lua: two lines\n") && text.contains("t:replay(\"tests/bug_2.flyrec\")"));
        assert_eq!(fs::read(tests.join("bug_1.lua")).unwrap(), b"mine");
        assert_eq!(fs::read(tests.join("bug_2.flyrec")).unwrap(), b"bytes");
    }
}
