//! Lua's allocator: quick for small blocks, limited, and it numbers what it makes.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::ptr;

/// Every block is preceded by its serial number, which gives tables an order that addresses do not.
const HEADER: usize = 8;
/// Blocks up to this size, header included, come from a free list.
const SMALL: usize = 256;
const CHUNK: Layout = match Layout::from_size_align(64 << 10, 64) {
    Ok(layout) => layout,
    Err(_) => panic!("the size and alignment are valid"),
};

/// The memory of one Lua state.
pub struct Heap {
    /// The bytes that Lua holds.
    pub used: Cell<usize>,
    /// The serial number of the newest block.
    pub serial: Cell<u64>,
    /// For each size in words, a list of free blocks linked through their first word.
    free: [Cell<*mut u8>; SMALL / 8 + 1],
    chunks: RefCell<Vec<*mut u8>>,
}

impl Heap {
    pub fn new() -> Self {
        Self {
            used: Cell::new(0),
            serial: Cell::new(0),
            free: [const { Cell::new(ptr::null_mut()) }; SMALL / 8 + 1],
            chunks: RefCell::default(),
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
            let words = (size + HEADER).div_ceil(8);
            if self.free[words].get().is_null() {
                self.carve(words, limit);
            }
            let start = self.free[words].get();
            if !start.is_null() {
                // SAFETY: the first word of a free block points to the next one.
                self.free[words].set(unsafe { start.cast::<*mut u8>().read() });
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
                let list = &self.free[(size + HEADER).div_ceil(8)];
                start.cast::<*mut u8>().write(list.replace(start));
            } else if let Some(layout) = large(size) {
                alloc::dealloc(start, layout);
            }
        }
    }

    /// Cuts a new chunk into free blocks of `words` words.
    #[cold]
    fn carve(&self, words: usize, limit: usize) {
        let mut chunks = self.chunks.borrow_mut();
        // Chunks are kept until the state closes, so filling and freeing each size in turn needs its own bound.
        if chunks.len() * CHUNK.size() / 3 > limit {
            return;
        }
        // SAFETY: the layout is not empty, and every block written lies inside the new chunk.
        unsafe {
            let chunk = alloc::alloc(CHUNK);
            if chunk.is_null() {
                return;
            }
            chunks.push(chunk);
            for index in (0..CHUNK.size() / (words * 8)).rev() {
                let start = chunk.add(index * words * 8);
                start.cast::<*mut u8>().write(self.free[words].replace(start));
            }
        }
    }
}

fn large(size: usize) -> Option<Layout> {
    Layout::from_size_align(size.checked_add(HEADER)?, 8).ok()
}

impl Drop for Heap {
    fn drop(&mut self) {
        for chunk in self.chunks.get_mut() {
            // SAFETY: `carve` allocated it with this layout, and the state that used it is closed.
            unsafe { alloc::dealloc(*chunk, CHUNK) };
        }
    }
}
