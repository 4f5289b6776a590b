//! Joins the changes that two copies of a game have made to one store, knowing nothing of what it means.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::format::to_json;
use crate::model::data::{Data, Store, is_list};
use crate::model::limits::DATA_SIZE;
use crate::model::scores::LAST_SCORE;

type Pairs = [(Data, Data)];

/// `theirs` with the changes from `base` to `ours` made in it, and the keys where a change of theirs had to give way.
pub fn stores(base: &Store, ours: &Store, theirs: &Store) -> (Store, Vec<String>) {
    let (mut merged, mut overruled) = (Store::new(), Vec::new());
    for key in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
        let mut clash = false;
        merged
            .extend(values(base.get(key), ours.get(key), theirs.get(key), &mut clash).map(|data| (key.clone(), data)));
        // The last score only tells the host that a game has ended, so nothing is lost with it.
        overruled.extend((clash && key != LAST_SCORE).then(|| key.clone()));
    }
    // A store past the limit would refuse every `store.set` from then on.
    if merged != *ours && merged.iter().map(|(key, data)| key.len() + data.size()).sum::<usize>() > DATA_SIZE {
        return (ours.clone(), theirs.keys().filter(|key| theirs.get(*key) != base.get(*key)).cloned().collect());
    }
    (merged, overruled)
}

fn values(base: Option<&Data>, ours: Option<&Data>, theirs: Option<&Data>, clash: &mut bool) -> Option<Data> {
    if ours == base || ours == theirs {
        return theirs.cloned();
    }
    if theirs == base || theirs.is_none() {
        return ours.cloned();
    }
    if let (Some(Data::Table(ours)), Some(Data::Table(theirs))) = (ours, theirs) {
        let base = if let Some(Data::Table(base)) = base { &base[..] } else { &[] };
        let sides = [base, ours, theirs];
        let of_tables = |pairs: &&Pairs| pairs.iter().all(|(_, value)| matches!(value, Data::Table(_)));
        if !sides.iter().all(|pairs| is_list(pairs)) {
            return Some(Data::Table(fields(sides, clash)));
        } else if sides.iter().all(of_tables) {
            return Some(Data::Table(entries(sides)));
        }
        // A list of plain values may be a colour or a row of settings, which a mixture would spoil.
    }
    *clash = true;
    ours.cloned()
}

/// Text that is equal when the data is, since data cannot be hashed.
fn identity(data: &Data) -> String {
    to_json(data).to_string()
}

/// Merges tables key by key.
fn fields(sides: [&Pairs; 3], clash: &mut bool) -> Vec<(Data, Data)> {
    let [base, ours, theirs] =
        sides.map(|pairs| pairs.iter().map(|(key, value)| (identity(key), value)).collect::<HashMap<_, _>>());
    let mut seen = HashSet::new();
    let merged = |(key, _): &(Data, Data)| {
        let name = identity(key);
        let [base, ours, theirs] = [&base, &ours, &theirs].map(|side| side.get(&name).copied());
        seen.insert(name).then(|| Some((key.clone(), values(base, ours, theirs, clash)?)))?
    };
    sides[1].iter().chain(sides[2]).filter_map(merged).collect()
}

/// Merges lists of records: what either side added is in, and what either removed is out. Ours come first.
fn entries(sides: [&Pairs; 3]) -> Vec<(Data, Data)> {
    let mut counts: HashMap<String, [usize; 3]> = HashMap::new();
    for (side, pairs) in sides.iter().enumerate() {
        pairs.iter().for_each(|(_, entry)| counts.entry(identity(entry)).or_default()[side] += 1);
    }
    // The same change on both sides counts once, as when both fill an empty list with the same defaults.
    let wanted = |[base, ours, theirs]: [usize; 3]| ours + theirs - base.clamp(ours.min(theirs), ours.max(theirs));
    let mut left: HashMap<_, _> = counts.into_iter().map(|(entry, count)| (entry, wanted(count))).collect();
    let kept = |entry: &&Data| {
        let count = left.entry(identity(entry)).or_default();
        std::mem::replace(count, count.saturating_sub(1)) > 0
    };
    let merged = sides[1].iter().chain(sides[2]).map(|(_, entry)| entry).filter(kept);
    (1..).map(Data::Integer).zip(merged.cloned()).collect()
}
