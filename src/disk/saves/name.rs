//! Which file a game and its mods save to, and the files that they may have saved to before.

use super::GameIdentity;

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
    /// The save of `game`, with its mods in whatever order. For each folder, `parts` has what it adds to the name, and
    /// what it added before it had an id.
    pub(super) fn of(game: &GameIdentity, parts: &[[String; 2]]) -> Self {
        let [current, before_ids] = [0, 1].map(|which| {
            let mut parts: Vec<&str> = parts.iter().map(|part| part[which].as_str()).collect();
            parts[1..].sort_unstable();
            parts.join("+")
        });
        // Flyers 0.1 went by the folders' names alone, in the order given.
        let base = format!("{}{}", if game.folders[0].is_some() { "folder+" } else { "" }, game.names[0]);
        let mods: Vec<&str> = game.names[1..].iter().map(String::as_str).collect();
        Self { current, earlier: vec![vec![before_ids], in_every_order(&base, &mods)] }
    }

    /// The name that it is written under.
    pub fn as_str(&self) -> &str {
        &self.current
    }

    /// The save that the same game has when it is hosted, all of which guests are sent.
    pub fn online(&self) -> Self {
        self.with("online")
    }

    /// The save of the same game's daily table on `date`.
    pub fn daily(&self, date: &str) -> Self {
        self.with(&format!("daily-{date}"))
    }

    fn with(&self, ending: &str) -> Self {
        let longer = |name: &String| format!("{name}++{ending}");
        let earlier = self.earlier.iter().map(|group| group.iter().map(longer).collect()).collect();
        Self { current: longer(&self.current), earlier }
    }
}

#[cfg(test)]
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
