//! A copy of a Lua state that can be put back. Lua's memory is full of addresses, so it goes back to the same ones.

use std::rc::Rc;

use super::Vm;
use super::heap::{Heap, Region};
use super::page::{MemoryPage, PAGE_WORDS};
use super::roots::Roots;
use super::slots::Slots;

/// A Lua state as it was, with its coroutines, weak tables and collector.
pub struct VmSnapshot {
    vm: Vm,
    heap: Heap,
    /// For each of the heap's regions in order, its contents.
    pages: Vec<Vec<MemoryPage>>,
    slots: Slots,
    roots: Roots,
    serial: u64,
    allowance: usize,
    ceiling: usize,
    retrying: bool,
}

impl Vm {
    /// Copies the state, but for what `like` already holds. It panics during a visit.
    pub fn snapshot(&self, like: Option<&VmSnapshot>) -> VmSnapshot {
        let core = &self.core;
        assert!(!core.entered.get(), "the Lua state is busy");
        // SAFETY: cloning calls no Lua.
        let (heap, roots) = unsafe { (core.with_heap(|heap| heap.clone()), core.with_roots(|roots| roots.clone())) };
        let known = like.map(VmSnapshot::pages_by_region).unwrap_or_default();
        let copy = |region: &Rc<Region>| {
            // SAFETY: a region is a whole number of words that each have a value, and nothing writes between visits.
            let words = unsafe { std::slice::from_raw_parts(region.start.as_ptr().cast(), region.size() / 8) };
            let known = pages_of(&known, region);
            words.chunks(PAGE_WORDS).enumerate().map(|(index, words)| MemoryPage::of(words, known.get(index))).collect()
        };
        VmSnapshot {
            vm: self.share(),
            pages: heap.regions.values().map(copy).collect(),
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

type PagesByRegion<'a> = Vec<(*const Region, &'a [MemoryPage])>;

fn pages_of<'a>(known: &PagesByRegion<'a>, region: &Rc<Region>) -> &'a [MemoryPage] {
    known.binary_search_by_key(&Rc::as_ptr(region), |(region, _)| *region).map_or(&[], |index| known[index].1)
}

impl VmSnapshot {
    fn pages_by_region(&self) -> PagesByRegion<'_> {
        let mut all: Vec<_> =
            self.heap.regions.values().map(Rc::as_ptr).zip(self.pages.iter().map(Vec::as_slice)).collect();
        all.sort_unstable_by_key(|(region, _)| *region);
        all
    }

    /// Puts the state back as it was, and returns it. It panics during a visit to that state.
    pub fn restore(&self) -> Vm {
        let core = &self.vm.core;
        assert!(!core.entered.get(), "the Lua state is busy");
        for (region, pages) in self.heap.regions.values().zip(&self.pages) {
            // SAFETY: only this state uses the region, and nobody is visiting it.
            let words = unsafe { std::slice::from_raw_parts_mut(region.start.as_ptr().cast(), region.size() / 8) };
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
        self.vm.share()
    }

    /// The bytes that it keeps alive and `other` does not, counting the regions themselves.
    pub fn size_beyond(&self, other: Option<&Self>) -> usize {
        let known = other.map(Self::pages_by_region).unwrap_or_default();
        let size = |(region, pages): (&Rc<Region>, &Vec<MemoryPage>)| {
            let known = pages_of(&known, region);
            let own = pages.iter().enumerate().map(|(index, page)| page.size_beyond(known.get(index))).sum::<usize>();
            own + if known.is_empty() { region.size() } else { 0 }
        };
        self.heap.regions.values().zip(&self.pages).map(size).sum()
    }
}
