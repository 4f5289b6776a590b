//! Who is in the game, and who is about to join or leave.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::KindId;

/// One flyer. `B` is how its owner reaches its body.
#[derive(Clone, Copy, Debug)]
pub struct Member<B> {
    /// What scripts know it by; older flyers have smaller ones.
    pub id: u64,
    /// What the owner recognises its body by; older flyers have smaller ones.
    pub serial: u64,
    /// Its own kind.
    pub kind: KindId,
    /// The flyer itself.
    pub body: B,
}

/// The mix as a cycle began. It never changes, so a step can walk it while scripts add and remove.
#[derive(Clone, Debug)]
pub struct Roster<B> {
    /// Oldest first.
    pub members: Vec<Member<B>>,
    /// For each kind, the places of its members in `members`.
    pub by_kind: Vec<Vec<u32>>,
}

impl<B> Roster<B> {
    /// The flyer at `place`, if there is one.
    #[inline]
    pub fn body(&self, place: usize) -> Option<B>
    where
        B: Copy,
    {
        self.members.get(place).map(|member| member.body)
    }

    /// The places of the members of exactly this kind, oldest first.
    pub fn of_kind(&self, kind: KindId) -> &[u32] {
        self.by_kind.get(kind).map_or(&[], Vec::as_slice)
    }
}

/// The roster, and the changes that wait for the end of the cycle.
#[derive(Clone, Debug)]
pub struct Mix<B> {
    roster: Rc<Roster<B>>,
    arriving: Vec<Member<B>>,
    /// Serial numbers, of members and of arrivals.
    leaving: BTreeSet<u64>,
    last_id: u64,
}

fn holds<B>(members: &[Member<B>], serial: u64) -> bool {
    members.binary_search_by_key(&serial, |member| member.serial).is_ok()
}

impl<B: Copy> Mix<B> {
    /// An empty mix.
    pub fn new() -> Self {
        let roster = Rc::new(Roster { members: Vec::new(), by_kind: Vec::new() });
        Self { roster, arriving: Vec::new(), leaving: BTreeSet::new(), last_id: 0 }
    }

    /// The members.
    pub fn roster(&self) -> &Rc<Roster<B>> {
        &self.roster
    }

    /// The members and the arrivals together.
    pub fn population(&self) -> usize {
        self.roster.members.len() + self.arriving.len()
    }

    /// The id of the newest flyer.
    pub fn last_id(&self) -> u64 {
        self.last_id
    }

    /// Takes in a flyer at the next [`Mix::apply`], and returns its id.
    pub fn add(&mut self, kind: KindId, serial: u64, body: B) -> u64 {
        self.last_id += 1;
        self.arriving.push(Member { id: self.last_id, serial, kind, body });
        self.last_id
    }

    /// Lets a member or an arrival go at the next [`Mix::apply`]. True the first time only.
    pub fn remove(&mut self, serial: u64) -> bool {
        (self.has(serial) || holds(&self.arriving, serial)) && self.leaving.insert(serial)
    }

    /// Lets go every member and arrival that is `unwanted`.
    pub fn remove_where(&mut self, unwanted: impl Fn(&Member<B>) -> bool) {
        let everyone = self.roster.members.iter().chain(&self.arriving);
        self.leaving.extend(everyone.filter(|member| unwanted(member)).map(|member| member.serial));
    }

    /// Forgets at once the arrivals made since `serial`, to make room for others, and returns their bodies.
    pub fn turn_away_since(&mut self, serial: u64) -> Vec<B> {
        let kept = self.arriving.partition_point(|member| member.serial <= serial);
        self.arriving.drain(kept..).map(|member| member.body).collect()
    }

    /// Whether it is a member.
    pub fn has(&self, serial: u64) -> bool {
        holds(&self.roster.members, serial)
    }

    /// The member or the arrival with this id.
    pub fn find(&self, id: u64) -> Option<Member<B>> {
        let among = |all: &[Member<B>]| Some(all[all.binary_search_by_key(&id, |member| member.id).ok()?]);
        among(&self.roster.members).or_else(|| among(&self.arriving))
    }

    /// Whether it goes at the next [`Mix::apply`].
    pub fn is_leaving(&self, serial: u64) -> bool {
        self.leaving.contains(&serial)
    }

    /// Makes the waiting changes, and hands each body that leaves to `release`.
    pub fn apply(&mut self, mut release: impl FnMut(B)) {
        if self.arriving.is_empty() && self.leaving.is_empty() {
            return;
        }
        let Roster { members, by_kind } = Rc::make_mut(&mut self.roster);
        members.append(&mut self.arriving);
        let mut leaving = std::mem::take(&mut self.leaving).into_iter().peekable();
        members.retain(|member| {
            while leaving.next_if(|serial| *serial < member.serial).is_some() {}
            let leaves = leaving.peek() == Some(&member.serial);
            if leaves {
                release(member.body);
            }
            !leaves
        });
        by_kind.iter_mut().for_each(Vec::clear);
        for (member, place) in members.iter().zip(0..) {
            if by_kind.len() <= member.kind {
                by_kind.resize(member.kind + 1, Vec::new());
            }
            by_kind[member.kind].push(place);
        }
    }
}
