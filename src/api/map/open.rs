//! The levels that one coin has loaded. Each follows its files as they are saved.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use super::solids::Chosen;
use super::{LOOKING_WORK, OPEN};
use crate::api::args::Args;
use crate::api::{Host, files};
use crate::maps::{self, Project, Unread};
use crate::model::error::ScriptError;
use crate::model::limits::MAP_MEMORY;
use crate::model::map::Level;
use crate::model::sources::{FileId, Sources};
use crate::model::text::{quoted, unknown};
use crate::script::vm::{Lua, Refusal, Slot, Table};

/// The work of reading a map, for each byte of its weight. A coin pays it once, even if the map was on the shelf.
const READING_WORK: i64 = 3;

/// One level of one file, which any number of maps may show.
#[derive(Clone)]
struct Open {
    project: Arc<Project>,
    /// The name that was asked for. None is the first level, whatever its name.
    name: Option<String>,
    level: Arc<Level>,
}

/// The part of the host's state that is about editors' maps.
#[derive(Clone, Default)]
pub struct OpenMaps {
    /// How many cycles the coin has run, which animates tiles.
    pub cycles: Cell<u64>,
    open: RefCell<Rc<Vec<Open>>>,
    /// The latest choices of solid ground.
    pub(super) chosen: RefCell<Vec<Rc<Chosen>>>,
    /// A table with weak keys: each map, and whatever else a script wants told of a reload.
    followers: Cell<Option<Slot>>,
}

impl OpenMaps {
    /// Whether no script has loaded one.
    pub fn is_empty(&self) -> bool {
        self.open.borrow().is_empty()
    }

    /// The place among the open levels of the one that `map` shows, and that level.
    #[inline]
    pub(super) fn shown_by(&self, map: Table) -> Option<(usize, Arc<Level>)> {
        let index = usize::try_from(map.get(OPEN).as_integer()?).ok()?;
        Some((index, self.open.borrow().get(index)?.level.clone()))
    }

    pub(super) fn project_of(&self, index: usize) -> Arc<Project> {
        self.open.borrow()[index].project.clone()
    }

    pub(super) fn any_followers<'a>(&self, lua: &'a Lua) -> Option<Table<'a>> {
        self.followers.get().map(|slot| lua.held_table(slot))
    }

    pub(super) fn followers<'a>(&self, lua: &'a Lua) -> Table<'a> {
        self.any_followers(lua).unwrap_or_else(|| {
            let followers = lua.weak_keyed_table();
            self.followers.set(Some(lua.hold(followers)));
            followers
        })
    }

    /// What the file at `path` inside `data/` holds.
    pub(super) fn project(&self, args: Args, path: &str) -> Result<Arc<Project>, Refusal> {
        let (sources, whole_path) = (args.host().modules.sources(), format!("data/{path}"));
        let files = sources.folders.iter().map(|folder| folder.files.len()).sum::<usize>();
        args.call.pay_work((self.open.borrow().len() + files) as i64 * LOOKING_WORK)?;
        if sources.data(path).is_none() {
            return Err(format!("{}: {}", args.function, files::missing(&sources, path)).into());
        } else if !maps::is_map(&whole_path) {
            let sorts = "a .tmx or .tmj file from Tiled, or an .ldtk file from LDtk";
            return Err(format!("{}: {} should be {sorts}", args.function, quoted(path)).into());
        }
        let is_it = |open: &&Open| open.project.path == whole_path && open.project.is_current(&sources);
        if let Some(open) = self.open.borrow().iter().find(is_it) {
            return Ok(open.project.clone());
        }
        let read = args.host().carried.borrow().maps.read(&sources, &whole_path);
        let weight = read.as_ref().map_or_else(|unread| unread.weight, |project| project.weight);
        args.call.pay_work(weight as i64 * READING_WORK)?;
        read.map_err(|Unread { fault, .. }| format!("{}: {}: {}", args.function, fault.file, fault.cause).into())
    }

    /// The place among the open levels of the one called `name` in the file at `path`, which it opens if need be.
    pub(super) fn open(&self, args: Args, path: &str, name: Option<&str>) -> Result<usize, Refusal> {
        let project = self.project(args, path)?;
        args.call.pay_work(project.levels.len() as i64 * LOOKING_WORK)?;
        let Some(level) = project.level(name).cloned() else {
            let names = project.levels.iter().map(|level| level.name.as_str());
            return Err(
                format!("{}: data/{path}: {}", args.function, unknown("level", name.unwrap_or(""), names)).into()
            );
        };
        let mut open = self.open.borrow_mut();
        let is_it = |open: &Open| open.project.path == project.path && open.name.as_deref() == name;
        if let Some(index) = open.iter().position(is_it) {
            return Ok(index);
        } else if weight(open.iter().map(|open| &open.project).chain([&project])) > 2 * MAP_MEMORY {
            let most = (2 * MAP_MEMORY) >> 20;
            return Err(format!("{}: the maps of one coin may take {most} MB; insert a coin", args.function).into());
        }
        Rc::make_mut(&mut open).push(Open { project, name: name.map(String::from), level });
        Ok(open.len() - 1)
    }
}

/// About how many bytes `projects` take, counting each file and each picture once.
fn weight<'a>(projects: impl Iterator<Item = &'a Arc<Project>>) -> usize {
    let mut files = BTreeMap::new();
    for project in projects {
        if files.insert(&project.path, project.weight - project.pictures.values().sum::<usize>()).is_none() {
            files.extend(project.pictures.iter().map(|(path, bytes)| (path, *bytes)));
        }
    }
    files.values().sum()
}

impl Host {
    /// Makes each open level what the sources now hold. One that they no longer have stays as it was.
    pub(in crate::api) fn follow_maps(&self) {
        let (sources, mut all) = (self.modules.sources(), self.maps.open.borrow_mut());
        self.maps.chosen.take();
        for open in Rc::make_mut(&mut all).iter_mut().filter(|open| !open.project.is_current(&sources)) {
            let project = self.carried.borrow().maps.read(&sources, &open.project.path).ok();
            match project.and_then(|project| Some((project.level(open.name.as_deref())?.clone(), project))) {
                Some(found) => (open.level, open.project) = found,
                None if self.warned.borrow_mut().insert(format!("{} {}", open.project.path, open.level.name)) => {
                    let level = quoted(&open.level.name);
                    let message = format!("the level {level} has gone, so it stays as it was until the next coin");
                    self.output.borrow_mut().warnings.push(ScriptError::in_file(&open.project.path, message));
                }
                None => {}
            }
        }
    }

    /// Takes out of `changed` the files that would leave a map unreadable. `wanted` has the changed files.
    /// Returns an error for each map that a file in `touched` has spoilt, since the others have been reported before.
    pub fn hold_back_maps(
        &self,
        wanted: &Sources,
        changed: &mut BTreeSet<FileId>,
        touched: &BTreeSet<FileId>,
    ) -> Vec<ScriptError> {
        let (running, shelf) = (self.modules.sources(), self.carried.borrow().maps.clone());
        // Any map may use a tileset. Reading them all is worth it only when one has been saved.
        let every_map = changed.iter().any(|file| maps::is_part_of_map(&file.path));
        let saved =
            running.under("data/").filter(|file| maps::is_map(&file.path) && (every_map || changed.contains(file)));
        let mut paths: BTreeSet<String> = saved.map(|file| file.path).collect();
        paths.extend(self.maps.open.borrow().iter().map(|open| open.project.path.clone()));

        let mut errors = BTreeMap::new();
        loop {
            let next = running.patched(&changed.iter().map(|file| (file.clone(), wanted.get(file).cloned())).collect());
            let spoilt = paths.iter().filter(|path| maps::find(&next, path).is_some()).find_map(|path| {
                let unread = shelf.read(&next, path).err()?;
                let is_blamed =
                    |file: &&FileId| unread.paths.iter().any(|asked| asked.eq_ignore_ascii_case(&file.path));
                let blamed: Vec<FileId> = changed.iter().filter(is_blamed).cloned().collect();
                // A map that could not be read before has no good version to keep.
                (!blamed.is_empty() && shelf.read(&running, path).is_ok()).then_some((path, unread.fault, blamed))
            });
            let Some((path, fault, blamed)) = spoilt else { return errors.into_values().collect() };
            changed.retain(|file| !blamed.contains(file));
            if blamed.iter().any(|file| touched.contains(file)) {
                errors.entry(path).or_insert(ScriptError::in_file(fault.file, fault.cause));
            }
        }
    }
}
