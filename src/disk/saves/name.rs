//! Which file a game and its mods save to, and the files that they may have saved to before.

use crate::disk::layer::Layer;
use crate::model::game_id::declared_id;

/// Folders over a game for which every order is looked for among the saves of Flyers 0.1.
const MOST_REORDERED: usize = 6;

/// What a save is known by.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveName {
    /// The name that it is written under.
    pub(super) current: String,
    /// Groups of names to start from while there is no such save, best first. The saves of one group are merged.
    pub(super) earlier: Vec<Vec<String>>,
}

impl SaveName {
    /// The save of the game in the first of `layers` with the others over it, in whatever order.
    pub(in crate::disk) fn of(layers: &[Layer]) -> Self {
        let ids: Vec<_> = layers.iter().map(|layer| declared_id(&layer.game_file()?.1)).collect();
        let name = |by_id: bool| {
            let part = |(layer, id): (&Layer, &Option<String>)| match (&layer.place, id) {
                (None, _) => layer.name.clone(),
                (Some(_), Some(id)) if by_id => format!("id+{id}"),
                (Some(place), _) => format!("{}-at-{:08x}", layer.name, crc32fast::hash(place.as_bytes())),
            };
            let mut parts: Vec<String> = layers.iter().zip(&ids).map(part).collect();
            parts[1..].sort();
            parts.join("+")
        };
        // Flyers 0.1 went by the folders' names alone, in the order given.
        let base = format!("{}{}", if layers[0].place.is_some() { "folder+" } else { "" }, layers[0].name);
        let mods: Vec<&str> = layers[1..].iter().map(|layer| layer.name.as_str()).collect();
        Self { current: name(true), earlier: vec![vec![name(false)], in_every_order(&base, &mods)] }
    }

    /// The name that it is written under.
    pub fn as_str(&self) -> &str {
        &self.current
    }

    /// Another save of the same game, such as its `daily` one.
    pub fn with_suffix(&self, suffix: &str) -> Self {
        let longer = |name: &String| format!("{name}++{suffix}");
        let earlier = self.earlier.iter().map(|group| group.iter().map(longer).collect()).collect();
        Self { current: longer(&self.current), earlier }
    }
}

impl From<&str> for SaveName {
    fn from(name: &str) -> Self {
        Self { current: name.into(), earlier: Vec::new() }
    }
}

/// `start` followed by `names` in each of their orders, the given one first.
fn in_every_order(start: &str, names: &[&str]) -> Vec<String> {
    if names.is_empty() || names.len() > MOST_REORDERED {
        return vec![[&[start], names].concat().join("+")];
    }
    let with_first = |index: usize| {
        in_every_order(&format!("{start}+{}", names[index]), &[&names[..index], &names[index + 1..]].concat())
    };
    (0..names.len()).flat_map(with_first).collect()
}
