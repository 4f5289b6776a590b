//! Which kinds want to meet which, and the searches that this comes to in one cycle.
//!
//! A rule is about a *group*: a kind with all that extend it, or every kind. Nothing here grows with the square of the
//! number of kinds, unless the meetings themselves do.

use super::KindId;

/// A group with more kinds than this in play is searched as one, instead of kind by kind.
const FEW_KINDS: usize = 8;

/// That flyers of one kind want to meet those of a group.
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    /// The kind whose family is meant, or none for every flyer.
    pub family: Option<KindId>,
    /// The owner's number for the handler to call.
    pub handler: u32,
    /// The largest gap between the circles, if there is one.
    pub gap: Option<f64>,
}

/// The rules of every kind.
#[derive(Debug, Default)]
pub struct Rules {
    /// For each kind, its rules, sorted by family.
    pub of_kind: Vec<Vec<Rule>>,
    /// For each kind, itself and then its ancestors.
    pub lineages: Vec<Vec<KindId>>,
}

impl Rules {
    /// The handler with which `seeker` meets `other`: the one for its nearest ancestor, or else the one for all.
    pub fn handler(&self, seeker: KindId, other: KindId) -> Option<u32> {
        let rules = &self.of_kind[seeker];
        let mut families = self.lineages[other].iter().copied().map(Some).chain([None]);
        families.find_map(|family| Some(rules[rules.binary_search_by_key(&family, |rule| rule.family).ok()?].handler))
    }
}

/// One way in which a flyer looks for others.
#[derive(Clone, Copy, Debug)]
pub enum Search {
    /// Every flyer of exactly this kind.
    All(KindId),
    /// The flyers of a target that are within `gap`. If it is `mixed`, some of them may belong to another handler.
    Near { target: usize, gap: f64, mixed: bool },
}

/// Kinds whose flyers are indexed together.
#[derive(Debug)]
pub struct IndexedKinds {
    pub kinds: Vec<KindId>,
    /// The most numerous kind that searches it, and that kind's gap.
    pub usual_seeker: KindId,
    pub usual_gap: f64,
}

/// The searches among the kinds that are in play.
#[derive(Debug, Default)]
pub struct Searches {
    /// For each kind, its searches, each with its handler.
    pub of_kind: Vec<Vec<(u32, Search)>>,
    pub targets: Vec<IndexedKinds>,
    /// For each kind, whether any search needs its flyers' circles.
    pub measured: Vec<bool>,
    /// For each family, and last for all, the kinds that are in play.
    groups: Vec<Vec<KindId>>,
    /// The target of each kind alone, and then that of each group.
    target_numbers: Vec<Option<usize>>,
}

impl Searches {
    /// Works them out afresh. `population` says how many flyers a kind has.
    pub fn plan(&mut self, rules: &Rules, population: impl Fn(KindId) -> usize) {
        let count = rules.of_kind.len();
        let mut groups = std::mem::take(&mut self.groups);
        groups.resize(count + 1, Vec::new());
        groups.iter_mut().for_each(Vec::clear);
        for kind in (0..count).filter(|kind| population(*kind) > 0) {
            rules.lineages[kind].iter().chain([&count]).for_each(|group| groups[*group].push(kind));
        }
        self.of_kind.resize(count, Vec::new());
        self.of_kind.iter_mut().for_each(Vec::clear);
        self.targets.clear();
        self.measured.clear();
        self.measured.resize(count, false);
        self.target_numbers.clear();
        self.target_numbers.resize(2 * count + 1, None);
        // For each group that is searched as one, its kinds that no search has been found to need yet.
        let mut unclaimed: Vec<Option<Vec<KindId>>> = Vec::new();
        for (seeker, rule) in
            groups[count].iter().flat_map(|kind| rules.of_kind[*kind].iter().map(|rule| (*kind, rule)))
        {
            let group = rule.family.unwrap_or(count);
            let handles = |other: &KindId| rules.handler(seeker, *other) == Some(rule.handler);
            match rule.gap {
                Some(gap) if groups[group].len() > FEW_KINDS && groups[group].iter().any(handles) => {
                    let target = self.target(count + group, &groups[group], seeker, gap, &population);
                    let mixed = rules.of_kind[seeker].len() > 1;
                    self.of_kind[seeker].push((rule.handler, Search::Near { target, gap, mixed }));
                    unclaimed.resize(count + 1, None);
                    unclaimed[group].get_or_insert_with(|| groups[group].clone()).retain(|other| {
                        self.measured[*other] |= handles(other);
                        !self.measured[*other]
                    });
                }
                gap => {
                    for other in groups[group].iter().copied().filter(handles) {
                        let near = |gap| {
                            self.measured[other] = true;
                            Search::Near {
                                target: self.target(other, &[other], seeker, gap, &population),
                                gap,
                                mixed: false,
                            }
                        };
                        let search = gap.map_or(Search::All(other), near);
                        self.of_kind[seeker].push((rule.handler, search));
                    }
                }
            }
        }
        self.groups = groups;
    }

    /// The number of the target that has this place in `target_numbers`, which `seeker` searches.
    fn target(
        &mut self,
        place: usize,
        kinds: &[KindId],
        seeker: KindId,
        gap: f64,
        population: impl Fn(KindId) -> usize,
    ) -> usize {
        self.measured[seeker] = true;
        let number = *self.target_numbers[place].get_or_insert(self.targets.len());
        match self.targets.get_mut(number) {
            None => self.targets.push(IndexedKinds { kinds: kinds.to_vec(), usual_seeker: seeker, usual_gap: gap }),
            Some(target) if population(seeker) > population(target.usual_seeker) => {
                (target.usual_seeker, target.usual_gap) = (seeker, gap);
            }
            Some(_) => {}
        }
        number
    }
}
