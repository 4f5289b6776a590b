//! Lua's allocator: quick for small blocks, limited, and it numbers what it makes.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::ptr;

use super::table::prefetch;

/// Every block is preceded by its serial number, which gives tables an order that addresses do not.
const HEADER: usize = 8;
/// Blocks up to this size, header included, come from a free list.
const SMALL: usize = 256;
/// Small sizes are rounded up to this, which puts a vector's two blocks on one list, and so side by side.
const GRAIN: usize = 16;
/// Free lists are filled this many bytes at a time.
const CHUNK: usize = 32 << 10;
/// Chunks are cut from regions. A small game needs only the first; the rest are each the size of a huge page.
const FIRST_REGION: usize = 1 << 20;
const REGION: usize = 2 << 20;

/// The memory of one Lua state.
pub struct Heap {
    /// The bytes that Lua holds.
    pub used: Cell<usize>,
    /// The serial number of the newest block.
    pub serial: Cell<u64>,
    /// For each size in grains, a list of free blocks linked through their first word.
    free: [Cell<*mut u8>; SMALL / GRAIN + 1],
    regions: RefCell<Vec<(*mut u8, Layout)>>,
    /// How many bytes at the end of the last region are still uncut.
    uncut: Cell<usize>,
}

impl Heap {
    pub fn new() -> Self {
        Self {
            used: Cell::new(0),
            serial: Cell::new(0),
            free: [const { Cell::new(ptr::null_mut()) }; SMALL / GRAIN + 1],
            regions: RefCell::default(),
            uncut: Cell::new(0),
        }
    }

    /// The serial number of a block.
    ///
    /// # Safety
    /// `block` is live, and came from [`Heap::resize`].
    pub unsafe fn serial_of(block: *const u8) -> u64 {
        // SAFETY: `take` wrote the header just before the block.
        unsafe { block.sub(HEADER).cast::<u64>().read() }
    }

    /// Allocates, moves or frees as `lua_Alloc` does. Returns null rather than grow past `limit`.
    ///
    /// # Safety
    /// `block` is null with `old` zero, or a live block of `old` bytes from this heap.
    #[inline]
    pub unsafe fn resize(&self, block: *mut u8, old: usize, new: usize, limit: usize) -> *mut u8 {
        let used = (self.used.get() - old).saturating_add(new);
        if new > old && used > limit {
            return ptr::null_mut();
        }
        let moved = if new == 0 { ptr::null_mut() } else { self.take(new, limit) };
        if new != 0 && moved.is_null() {
            return moved;
        }
        if !block.is_null() {
            // SAFETY: both blocks are live, distinct and at least this long; the old one is not used again.
            unsafe {
                if new != 0 {
                    ptr::copy_nonoverlapping(block, moved, old.min(new));
                }
                self.give_back(block, old);
            }
        }
        self.used.set(used);
        moved
    }

    #[inline]
    fn take(&self, size: usize, limit: usize) -> *mut u8 {
        let start = if size <= SMALL - HEADER {
            let class = class_of(size);
            if self.free[class].get().is_null() {
                self.carve(class, limit);
            }
            let start = self.free[class].get();
            if !start.is_null() {
                // SAFETY: the first word of a free block points to the next one.
                self.free[class].set(unsafe { start.cast::<*mut u8>().read() });
                // Blocks are freed in the reverse of the order that they were made, so lists mostly run upwards.
                prefetch(start.wrapping_add(512).cast(), 0);
            }
            start
        } else {
            // SAFETY: the layout is not empty.
            large(size).map_or(ptr::null_mut(), |layout| unsafe { alloc::alloc(layout) })
        };
        if start.is_null() {
            return start;
        }
        self.serial.set(self.serial.get() + 1);
        // SAFETY: `start` is aligned for a word, and has room for the header and `size` bytes.
        unsafe {
            start.cast::<u64>().write(self.serial.get());
            start.add(HEADER)
        }
    }

    #[inline]
    unsafe fn give_back(&self, block: *mut u8, size: usize) {
        // SAFETY: the caller passes a block of `size` bytes from `take`, which chose its home by the same test.
        unsafe {
            let start = block.sub(HEADER);
            if size <= SMALL - HEADER {
                let list = &self.free[class_of(size)];
                start.cast::<*mut u8>().write(list.replace(start));
            } else if let Some(layout) = large(size) {
                alloc::dealloc(start, layout);
            }
        }
    }

    /// Cuts a new chunk into free blocks of `class` grains.
    #[cold]
    fn carve(&self, class: usize, limit: usize) {
        let mut regions = self.regions.borrow_mut();
        // Regions are kept until the state closes, so filling and freeing each size in turn needs its own bound.
        if self.uncut.get() == 0 && regions.len() * REGION / 3 <= limit {
            let region = new_region(if regions.is_empty() { FIRST_REGION } else { REGION });
            self.uncut.set(region.map_or(0, |(_, layout)| layout.size()));
            regions.extend(region);
        }
        let Some((region, layout)) = regions.last().filter(|_| self.uncut.get() > 0) else { return };
        let chunk = layout.size() - self.uncut.replace(self.uncut.get() - CHUNK);
        for index in (0..CHUNK / (class * GRAIN)).rev() {
            // SAFETY: the block lies inside a chunk of the region that nothing else uses.
            unsafe {
                let start = region.add(chunk + index * class * GRAIN);
                start.cast::<*mut u8>().write(self.free[class].replace(start));
            }
        }
    }
}

#[inline]
fn class_of(size: usize) -> usize {
    (size + HEADER).div_ceil(GRAIN)
}

fn new_region(size: usize) -> Option<(*mut u8, Layout)> {
    let layout = Layout::from_size_align(size, if size == REGION { REGION } else { 64 }).ok()?;
    // SAFETY: the layout is not empty.
    let region = Some(unsafe { alloc::alloc(layout) }).filter(|region| !region.is_null())?;
    // Thousands of flyers span more small pages than the processor can keep track of.
    #[cfg(target_os = "linux")]
    if size == REGION {
        // SAFETY: the advice is about memory that we own, and changes none of it.
        unsafe { libc::madvise(region.cast(), size, libc::MADV_HUGEPAGE) };
    }
    Some((region, layout))
}

fn large(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(HEADER)?, 8).ok()
}

impl Drop for Heap {
    fn drop(&mut self) {
        for (region, layout) in self.regions.get_mut() {
            // SAFETY: it was allocated with this layout, and the state that used it is closed.
            unsafe { alloc::dealloc(*region, *layout) };
        }
    }
}
