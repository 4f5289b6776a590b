//! What `store.set` keeps, on disk: one file for each game and set of mods.

mod format;
mod identity;
mod merge;
mod name;
mod owners;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use self::format::Fault;
pub use self::identity::GameIdentity;
pub use self::name::SaveName;
#[cfg(desktop)]
pub use self::owners::Claim;
pub use self::owners::Owners;
use super::atomic::{self, Lock, with_suffix};
use super::home::{Home, file_name};
use crate::model::data::Store;
use crate::model::text::{printable, quoted};

/// One save file, as one running copy of a game sees it.
pub struct Saves {
    path: PathBuf,
    /// This copy's store when it last read or wrote. What differs from it is this copy's to write.
    base: Store,
    notices: Vec<String>,
    /// The keys whose clash with another copy has had its notice.
    clashes: BTreeSet<String>,
}

impl Saves {
    /// The save called `name`, its store, and lines for the player about anything wrong with it.
    pub fn open(home: &Home, name: &SaveName) -> (Self, Store, Vec<String>) {
        let (mut saves, mut notices) = Self::open_file(path(home, &name.current));
        if !saves.path.exists() {
            let exists = |name: &String| Some(path(home, name)).filter(|path| *path != saves.path && path.is_file());
            let mut groups = name.earlier.iter().map(|group| group.iter().filter_map(exists).collect::<Vec<_>>());
            // The earlier files stay as they are, since another folder of the same name may start from them too.
            for path in groups.find(|group| !group.is_empty()).unwrap_or_default() {
                let (earlier, damage) = Self::open_file(path);
                saves.base = merge::stores(&Store::new(), &saves.base, &earlier.base).0;
                notices.extend(damage);
            }
        }
        let store = saves.base.clone();
        (saves, store, notices)
    }

    fn open_file(path: PathBuf) -> (Self, Vec<String>) {
        let mut saves = Self { path, base: Store::new(), notices: Vec::new(), clashes: BTreeSet::new() };
        // A file is only ever replaced whole, so a sound one needs no lock, and can be read from a read-only folder.
        let found = match read(&saves.path) {
            Ok(Some(Err(Fault::Damaged(_)))) => Lock::beside(&saves.path).and_then(|lock| saves.read_or_mend(&lock)),
            other => other.and_then(|found| found.transpose().map_err(refusal)),
        };
        match found {
            Ok(store) => saves.base = store.unwrap_or_default(),
            Err(cause) => {
                saves.tell(format!("cannot be read, and is left as it is: {cause}"));
                saves.base = saves.backup().unwrap_or_default();
            }
        }
        let notices = saves.take_notices();
        (saves, notices)
    }

    /// Saves what has changed in `store`, beside whatever other copies of the game have saved meanwhile.
    /// After a failure the file is as it was, and the next call writes those changes too.
    pub fn write(&mut self, store: &Store) -> Result<(), String> {
        if *store != self.base {
            self.merge(store).map_err(|cause| printable(&format!("cannot save {}: {cause}", self.path.display())))?;
            self.base = store.clone();
        }
        Ok(())
    }

    /// What the file holds now, if it can be read as it is.
    #[cfg(not(desktop))]
    pub fn on_disk(&self) -> Option<Store> {
        read(&self.path).ok()??.ok()
    }

    /// Takes `store` as what this copy last read, so that only later changes to it are written.
    pub fn adopt(&mut self, store: Store) {
        self.base = store;
    }

    /// Sets aside a copy of the file as it is, unless there is none or it has one already.
    pub fn keep_copy(&self) -> Result<(), String> {
        let Ok(bytes) = fs::read(&self.path) else { return Ok(()) };
        let mut copies = self.names_aside("earlier").map_while(|path| fs::read(path).ok());
        let kept = if copies.any(|copy| copy == bytes) { Ok(()) } else { self.set_aside("earlier").map(drop) };
        kept.map_err(|cause| printable(&format!("cannot keep a copy of {}: {cause}", self.path.display())))
    }

    /// Lines for the player about what [`Saves::write`] found and dealt with: a damaged file, or a clash.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    fn merge(&mut self, ours: &Store) -> io::Result<()> {
        let lock = Lock::beside(&self.path)?;
        let theirs = self.read_or_mend(&lock)?.unwrap_or_else(|| self.base.clone());
        let (merged, overruled) = merge::stores(&self.base, ours, &theirs);
        let text = format::write(&merged);
        if let Err(fault) = format::read(text.as_bytes()) {
            return Err(io::Error::other(format!("it would not load again: {}", refusal(fault))));
        }
        if overruled.iter().any(|key| !self.clashes.contains(key)) {
            let kept = self.set_aside("replaced")?;
            let keys = overruled.iter().take(5).map(|key| quoted(key)).collect::<Vec<_>>().join(", ");
            self.tell(format!("had {keys} changed by another copy of the game; its version is in {kept}"));
            self.clashes.extend(overruled);
        }
        lock.replace(&self.path, text.as_bytes())?;
        // The save is safe by now. If this fails the backup is merely older.
        let _ = lock.replace(&with_suffix(&self.path, ".bak"), text.as_bytes());
        Ok(())
    }

    /// The store on disk, if any. A damaged file is set aside and the backup put in its place.
    fn read_or_mend(&mut self, lock: &Lock) -> io::Result<Option<Store>> {
        let cause = match read(&self.path)? {
            Some(Err(Fault::Damaged(cause))) => cause,
            other => return other.transpose().map_err(refusal),
        };
        let kept = self.set_aside("damaged")?;
        let backup = self.backup();
        let outcome = if backup.is_some() { "the backup takes its place" } else { "there is no good backup" };
        let store = backup.unwrap_or_else(|| self.base.clone());
        self.tell(format!("is damaged ({cause}); it is kept as {kept}, and {outcome}"));
        lock.replace(&self.path, format::write(&store).as_bytes())?;
        Ok(Some(store))
    }

    fn backup(&self) -> Option<Store> {
        read(&with_suffix(&self.path, ".bak")).ok()??.ok()
    }

    /// Copies the file to a name that is free, and gives that name. A move would leave a moment with no save.
    fn set_aside(&self, why: &str) -> io::Result<String> {
        let free = self.names_aside(why).find(|path| path.symlink_metadata().is_err());
        let free = free.ok_or(io::ErrorKind::AlreadyExists)?;
        let copy = |mut to: fs::File| io::copy(&mut fs::File::open(&self.path)?, &mut to).and_then(|_| to.sync_all());
        copy(fs::File::create_new(&free)?).inspect_err(|_| drop(fs::remove_file(&free)))?;
        Ok(free.file_name().unwrap_or_default().display().to_string())
    }

    fn names_aside(&self, why: &str) -> impl Iterator<Item = PathBuf> {
        (1..=u32::MAX).map(move |number| self.path.with_extension(format!("{why}-{number}.json")))
    }

    fn tell(&mut self, news: String) {
        self.notices.push(printable(&format!("{} {news}", self.path.display())));
    }
}

/// The store in the save that is written under `name`, if that can be read as it is. Nothing is mended or changed.
pub(super) fn peek(home: &Home, name: &str) -> Option<Store> {
    read(&path(home, name)).ok()?.map_or_else(|| Some(Store::new()), Result::ok)
}

fn path(home: &Home, name: &str) -> PathBuf {
    home.path().join("saves").join(format!("{}.json", file_name(name)))
}

fn read(path: &Path) -> io::Result<Option<Result<Store, Fault>>> {
    Ok(atomic::read(path, format::SIZE)?.map(|bytes| format::read(&bytes)))
}

fn refusal(fault: Fault) -> io::Error {
    io::Error::other(match fault {
        Fault::Damaged(cause) => cause,
        Fault::Newer(version) => format!("a newer Flyers wrote it (format {version}); update to save scores again"),
    })
}

#[cfg(test)]
mod tests;
