//! Which folder each save belongs to, in `owners.json`. With it a game finds its save after a move, and never gets
//! another's by having the same `id`.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::SaveName;
use super::identity::{GameIdentity, Traits, placed_name};
use crate::disk::home::Home;
use crate::disk::json_file::{self, Format};
use crate::model::text::{plain_name, quoted, shortened};

/// The folders that have been played, but for those that come with Flyers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Owners {
    owners: Vec<Owner>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Owner {
    /// Its part of the name of a save, and the name that its keys are kept under.
    save: String,
    keys: String,
    id: Option<String>,
    title: String,
    digest: u32,
    /// Each place that it has been played from, with its name there.
    places: Vec<(String, String)>,
}

/// What a game is given.
pub struct Claim {
    /// Its save.
    pub save: SaveName,
    /// The name that its keys are kept under.
    pub keys: String,
    /// Whether that save might be another game's, so that a copy of it should be kept.
    pub in_doubt: bool,
    /// A game that this one may be, though it has been kept apart. Only the player can tell.
    pub lookalike: Option<String>,
}

impl Format for Owners {}

impl Owners {
    /// Reads the file. With none, nothing has an owner.
    pub fn load(home: &Home) -> Result<Self, String> {
        json_file::read(&path(home)).map(Option::unwrap_or_default)
    }

    /// Notes in the file that `game` has its [`Claim`]. One that cannot be read is left as it is.
    pub fn register(home: &Home, game: &GameIdentity, is_lookalike: bool) -> Result<(), String> {
        let old = Self::load(home)?;
        let mut new = old.clone();
        new.claim(game, is_lookalike);
        if new == old { Ok(()) } else { json_file::write(&path(home), &new) }
    }

    /// Finds or makes an owner for each folder of `game`. If it `is_lookalike`, it takes that one's place.
    pub fn claim(&mut self, game: &GameIdentity, is_lookalike: bool) -> Claim {
        let (mut parts, mut keys, mut in_doubt, mut lookalike) = (Vec::new(), Vec::new(), false, None);
        for (name, traits) in game.names.iter().zip(&game.folders) {
            let Some(traits) = traits else {
                parts.push([name.clone(), name.clone()]);
                keys.push(name.clone());
                continue;
            };
            let place = (traits.place.clone(), name.clone());
            // A folder that gains an id goes on from what it saved without one.
            let before_id = self.owners.iter().find(|it| it.id.is_none() && it.places.contains(&place)).cloned();
            let placed_name = Some(traits.placed_name.clone()).filter(|name| !self.has_save(name));
            let (known, alike) = self.find(traits, &place);
            let owner = if let Some(index) = known.or(alike.filter(|_| is_lookalike)) {
                let owner = &mut self.owners[index];
                let is_new_place = !owner.places.contains(&place);
                in_doubt |= owner.title != traits.title || is_new_place && owner.digest != traits.digest;
                owner.places.extend(is_new_place.then_some(place));
                (owner.title, owner.digest) = (traits.title.clone(), traits.digest);
                owner
            } else {
                lookalike = lookalike.or(alike.map(|index| self.owners[index].description()));
                // A save that has no owner yet may have been written by any game with this id.
                in_doubt |= traits.id.is_some();
                self.add(traits, place, before_id.as_ref().map(|it| it.keys.clone()))
            };
            let earlier = before_id.map(|it| it.save).or(placed_name).unwrap_or_else(|| owner.save.clone());
            parts.push([owner.save.clone(), earlier]);
            keys.push(owner.keys.clone());
        }
        Claim { save: SaveName::of(game, &parts), keys: keys.swap_remove(0), in_doubt, lookalike }
    }

    /// The index of the owner that a folder with these `traits` surely is, and that of one which it may be.
    fn find(&self, traits: &Traits, place: &(String, String)) -> (Option<usize>, Option<usize>) {
        let first = |is_it: &dyn Fn(&Owner) -> bool| self.owners.iter().position(|it| it.id == traits.id && is_it(it));
        let here = first(&|it| it.places.contains(place));
        if traits.id.is_some() {
            return (here.or(first(&|it| it.title == traits.title)), first(&|_| true));
        }
        // With no id, a copy of a folder is another game. Only one that has left its place can have moved here.
        let is_gone = |it: &Owner| it.places.iter().all(|(place, _)| !Path::new(place).exists());
        let moved = first(&|it| it.digest == traits.digest && is_gone(it));
        (here.or(moved), first(&|it| it.title == traits.title && is_gone(it)))
    }

    fn add(&mut self, traits: &Traits, place: (String, String), keys: Option<String>) -> &mut Owner {
        let Traits { id, title, digest, .. } = traits.clone();
        let mut save = id.as_ref().map_or_else(|| traits.placed_name.clone(), |id| format!("id+{id}"));
        while self.has_save(&save) {
            save = placed_name(&save, &place.0);
        }
        let is_free = |keys: &String| self.owners.iter().all(|it| plain_name(&it.keys) != plain_name(keys));
        let numbered = (2..=self.owners.len() + 1).map(|number| format!("{number}-{}", place.1));
        let keys = keys.or(std::iter::once(place.1.clone()).chain(numbered).find(is_free)).unwrap_or_default();
        self.owners.push_mut(Owner { save, keys, id, title, digest, places: vec![place] })
    }

    fn has_save(&self, save: &str) -> bool {
        self.owners.iter().any(|it| it.save == save)
    }
}

impl Owner {
    /// Its title and the name of its folder, for the player.
    fn description(&self) -> String {
        let folder = self.places.last().map_or("", |(_, name)| name);
        format!("{} (from {})", quoted(&shortened(&self.title, 30)), shortened(folder, 30))
    }
}

fn path(home: &Home) -> PathBuf {
    home.path().join("owners.json")
}
