//! Changes to files that neither a crash, a full disk nor a second copy of the game can leave half made.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long to wait for another copy of the game, in pauses of [`PAUSE`].
const PAUSES: u32 = 400;
const PAUSE: Duration = Duration::from_millis(5);

/// The sole right to change the files of one folder. It ends on drop, or with the process.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Makes the folder of `path` if need be, and waits up to two seconds for its turn there.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let lock = path.with_file_name(".lock");
        lock.parent().map(fs::create_dir_all).transpose()?;
        let file = File::options().create(true).append(true).read(true).open(lock)?;
        for _ in 0..PAUSES {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
                // Some network drives have no locks, and saving without one beats never saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(Self { _file: file }),
            }
        }
        Err(io::Error::other("another copy of the game is holding it"))
    }

    /// Makes `path` hold `bytes`. Whatever happens, it holds all of them or all that it held before.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // People link these files into folders that they back up.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(&path).is_ok_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        // The lock makes one name enough, so a killed process leaves no litter to pile up.
        let draft = with_suffix(&path, ".new");
        let written = File::create(&draft).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
        if let Err(error) = written.and_then(|()| fs::rename(&draft, &path)) {
            let _ = fs::remove_file(&draft);
            return Err(error);
        }
        // This makes the rename outlast a power cut, where a folder can be opened at all.
        let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// What `path` holds, up to one byte more than `most`; or nothing if there is no such file.
pub fn read(path: &Path, most: usize) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error),
        // Opening a pipe would wait for ever.
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a file")),
        Ok(_) => {
            let mut bytes = Vec::new();
            File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        }
    }
}

/// `path` with `suffix` after its whole name.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
