//! A copy of a Lua state that can be put back. Lua's memory is full of addresses, so it goes back to the same ones.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use super::Vm;
use super::heap::{Heap, Region};
use super::page::{MemoryPage, PAGE_WORDS};
use super::roots::Roots;
use super::slots::Slots;

/// Two regions of the pool.
const SPARE_WORDS: usize = (4 << 20) / 8;

thread_local! {
    /// The thread that compares the latest snapshot with the one before. It gives back its buffer, for the next. No Lua
    /// state owns that, since old snapshots keep the states of earlier coins alive.
    static COMPARER: Cell<Option<JoinHandle<Vec<u64>>>> = const { Cell::new(None) };
}

/// A Lua state as it was, with its coroutines, weak tables and collector.
pub struct VmSnapshot {
    vm: Vm,
    heap: Heap,
    /// For each of the heap's regions in order, its contents. Another thread may still be working them out.
    pages: Arc<OnceLock<Vec<Vec<MemoryPage>>>>,
    slots: Slots,
    roots: Roots,
    serial: u64,
    allowance: usize,
    ceiling: usize,
    retrying: bool,
}

impl Vm {
    /// Copies the state, but for what `like` already holds. It panics during a visit.
    ///
    /// Where there are threads, this one only copies the memory, and another compares the copy with any `like`. Whatever
    /// needs the snapshot's contents or its size waits for that.
    pub fn snapshot(&self, like: Option<&VmSnapshot>) -> VmSnapshot {
        let core = &self.core;
        assert!(!core.entered.get(), "the Lua state is busy");
        // SAFETY: cloning calls no Lua.
        let (heap, roots) = unsafe { (core.with_heap(|heap| heap.clone()), core.with_roots(|roots| roots.clone())) };
        // SAFETY: a region is a whole number of words that each have a value, and nothing writes between visits.
        let words = |region: &Rc<Region>| unsafe { &*region.words() };
        let (pages, known) = (Arc::new(OnceLock::new()), like.map(|like| like.pages.clone()));
        let places: Vec<_> = heap.regions.values().map(|region| like?.place_of(region)).collect();
        let result = pages.clone();
        let compare = move |regions: Vec<&[u64]>| {
            let pages = regions.into_iter().zip(places).map(|(words, place)| {
                let known = known.as_ref().zip(place).map_or(&[][..], |(known, place)| pages_at(known, place));
                let pages = words.chunks(PAGE_WORDS).enumerate();
                pages.map(|(index, words)| MemoryPage::of(words, known.get(index))).collect()
            });
            result.get_or_init(|| pages.collect());
        };
        if cfg!(not(desktop)) || like.is_none() {
            compare(heap.regions.values().map(words).collect());
        } else {
            let mut copy = COMPARER.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
            copy.clear();
            let mut add = |words: &[u64]| {
                copy.extend_from_slice(words);
                copy.len() - words.len()..copy.len()
            };
            let ranges: Vec<_> = heap.regions.values().map(words).map(&mut add).collect();
            COMPARER.set(Some(thread::spawn(move || {
                compare(ranges.into_iter().map(|range| &copy[range]).collect());
                // Memory is slow when it is first written, so this makes room for the heap to grow.
                copy.resize(copy.len() + SPARE_WORDS, 0);
                copy
            })));
        }
        VmSnapshot {
            vm: self.share(),
            pages,
            heap,
            roots,
            slots: core.slots.borrow().clone(),
            serial: core.serial.get(),
            allowance: core.allowance.get(),
            ceiling: core.ceiling.get(),
            retrying: core.retrying.get(),
        }
    }

    /// The bytes that a snapshot would have to look at.
    pub fn size(&self) -> usize {
        // SAFETY: adding calls no Lua.
        unsafe { self.core.with_heap(|heap| heap.regions.values().map(|region| region.size()).sum()) }
    }
}

fn pages_at(pages: &OnceLock<Vec<Vec<MemoryPage>>>, place: usize) -> &[MemoryPage] {
    &pages.wait()[place]
}

impl VmSnapshot {
    /// Where `region` comes among its own. A region keeps its address to itself for as long as a snapshot has it.
    fn place_of(&self, region: &Region) -> Option<usize> {
        let address = region.start.addr().get();
        self.heap.regions.contains_key(&address).then(|| self.heap.regions.range(..address).count())
    }

    /// Puts the state back as it was, and returns it. It panics during a visit to that state.
    pub fn restore(&self) -> Vm {
        let core = &self.vm.core;
        assert!(!core.entered.get(), "the Lua state is busy");
        for (region, pages) in self.heap.regions.values().zip(self.pages.wait()) {
            // SAFETY: only this state uses the region, and nobody is visiting it.
            let words = unsafe { &mut *region.words() };
            words.chunks_mut(PAGE_WORDS).zip(pages).for_each(|(words, page)| page.copy_to(words));
        }
        // SAFETY: cloning calls no Lua, and the records now match the bytes.
        unsafe {
            core.with_heap(|heap| heap.clone_from(&self.heap));
            core.with_roots(|roots| roots.clone_from(&self.roots));
        }
        core.slots.borrow_mut().clone_from(&self.slots);
        core.serial.set(self.serial);
        core.allowance.set(self.allowance);
        core.ceiling.set(self.ceiling);
        core.retrying.set(self.retrying);
        core.stride.set(super::link::STRIDE);
        core.observer.take();
        self.vm.share()
    }

    /// The bytes that it keeps alive and `other` does not, counting the regions themselves.
    pub fn size_beyond(&self, other: Option<&Self>) -> usize {
        let size = |(region, pages): (&Rc<Region>, &Vec<MemoryPage>)| {
            let known = other.and_then(|other| Some(pages_at(&other.pages, other.place_of(region)?))).unwrap_or(&[]);
            let own = pages.iter().enumerate().map(|(index, page)| page.size_beyond(known.get(index))).sum::<usize>();
            own + if known.is_empty() { region.size() } else { 0 }
        };
        self.heap.regions.values().zip(self.pages.wait()).map(size).sum()
    }
}
