//! The memory of one Lua state. Every block lies in a [`Region`], so a copy of the regions is a copy of the state.

use std::alloc::{self, Layout};
use std::collections::BTreeMap;
use std::ptr::{self, NonNull};
use std::rc::Rc;

use super::layout::prefetch;

/// The bytes before each block, which are its owner's to use.
pub const HEADER: usize = 8;
/// Blocks up to this size, header included, come from a free list.
const SMALL: usize = 256;
/// Small sizes are rounded up to this, which puts a vector's two blocks on one list, and so side by side.
const GRAIN: usize = 16;
/// Free lists are filled from the pool, this many bytes at a time.
const CHUNK: usize = 16 << 10;
/// Blocks of this size get a region each, which is given back as soon as they are freed.
const LARGE: usize = 128 << 10;
/// A small game needs only the pool's first region. The rest are each the size of a huge page.
const FIRST_REGION: usize = 1 << 20;
const REGION: usize = 2 << 20;

/// With this variable set, every block gets a region of its own, so that valgrind can see a use after free.
const UNPOOLED_VARIABLE: &str = "FLYERS_UNPOOLED";

/// Serves the sizes between small and large, and joins free neighbours. It lives in its own first region.
type Pool = rlsf::Tlsf<'static, u32, u8, 18, 8>;

/// Memory from the system. It stays at its address for as long as a heap, or a snapshot of one, refers to it.
pub struct Region {
    pub start: NonNull<u8>,
    layout: Layout,
}

impl Region {
    fn new(size: usize) -> Option<Self> {
        let size = size.checked_next_multiple_of(8)?;
        let layout = Layout::from_size_align(size, if size == REGION { REGION } else { 16 }).ok()?;
        // A snapshot reads every byte of a region, so each must have a value.
        if size != REGION {
            // SAFETY: no caller asks for an empty region.
            return Some(Self { start: NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?, layout });
        }
        // SAFETY: the layout is not empty.
        let start = NonNull::new(unsafe { alloc::alloc(layout) })?;
        // Thousands of flyers span more small pages than the processor can keep track of.
        #[cfg(target_os = "linux")]
        // SAFETY: the advice is about memory that we own, and changes none of it.
        unsafe {
            libc::madvise(start.as_ptr().cast(), size, libc::MADV_HUGEPAGE)
        };
        // SAFETY: the region has this size.
        unsafe { start.write_bytes(0, size) };
        Some(Self { start, layout })
    }

    pub fn size(&self) -> usize {
        self.layout.size()
    }

    pub fn words(&self) -> *mut [u64] {
        ptr::slice_from_raw_parts_mut(self.start.as_ptr().cast(), self.size() / 8)
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        // SAFETY: it was allocated with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) };
    }
}

/// The allocator's own records. A clone is valid only with the regions' bytes as they were when it was made.
#[derive(Clone)]
pub struct Heap {
    /// The bytes that Lua holds.
    pub used: usize,
    /// For each size in grains, a list of free blocks linked through their first word.
    free: [*mut u8; SMALL / GRAIN + 1],
    /// [`SMALL`] and [`LARGE`], or both 0 under [`UNPOOLED_VARIABLE`].
    small: usize,
    large: usize,
    pool: *mut Pool,
    pooled_bytes: usize,
    /// By address.
    pub regions: BTreeMap<usize, Rc<Region>>,
}

impl Heap {
    pub fn new() -> Self {
        let first = Region::new(FIRST_REGION).expect("there is memory for a Lua state");
        let pool = first.start.cast::<Pool>();
        // SAFETY: the region is aligned for the pool and larger than it, and the rest of it is unused.
        unsafe {
            pool.write(Pool::new());
            let rest = NonNull::slice_from_raw_parts(pool.add(1).cast(), FIRST_REGION - size_of::<Pool>());
            (*pool.as_ptr()).insert_free_block_ptr(rest);
        }
        let (small, large) = if std::env::var_os(UNPOOLED_VARIABLE).is_some() { (0, 0) } else { (SMALL, LARGE) };
        let regions = BTreeMap::from([(first.start.addr().get(), Rc::new(first))]);
        Self { used: 0, free: [ptr::null_mut(); _], small, large, pool: pool.as_ptr(), pooled_bytes: 0, regions }
    }

    /// A block of `size` bytes, or null. The pool never shrinks, so it may grow only to three times `limit`.
    #[inline]
    pub fn take(&mut self, size: usize, limit: usize) -> *mut u8 {
        let whole = size.saturating_add(HEADER);
        let start = if whole <= self.small { self.take_small(whole, limit) } else { self.take_other(whole, limit) };
        if start.is_null() {
            return start;
        }
        self.used += size;
        start.wrapping_add(HEADER)
    }

    #[inline]
    fn take_small(&mut self, whole: usize, limit: usize) -> *mut u8 {
        let grains = whole.div_ceil(GRAIN);
        if self.free[grains].is_null() {
            self.fill_list(grains, limit);
        }
        let start = self.free[grains];
        if !start.is_null() {
            // SAFETY: the first word of a free block points to the next one.
            self.free[grains] = unsafe { start.cast::<*mut u8>().read() };
            // Blocks are freed in the reverse of the order that they were made, so lists mostly run upwards.
            prefetch(start.wrapping_add(512), 0);
        }
        start
    }

    #[inline(never)]
    fn take_other(&mut self, whole: usize, limit: usize) -> *mut u8 {
        if whole < self.large {
            return self.take_pooled(whole, HEADER, limit);
        }
        Region::new(whole).map_or(ptr::null_mut(), |region| self.keep(region).as_ptr())
    }

    fn take_pooled(&mut self, size: usize, align: usize, limit: usize) -> *mut u8 {
        let Ok(layout) = Layout::from_size_align(size, align) else { return ptr::null_mut() };
        // SAFETY: the pool lives in the first region, and only this heap uses it.
        let pool = unsafe { &mut *self.pool };
        let block = pool.allocate(layout).or_else(|| {
            let region = (self.pooled_bytes / 3 <= limit).then(|| Region::new(REGION))??;
            self.pooled_bytes += REGION;
            // SAFETY: the region is unused, and is kept for as long as the pool is.
            unsafe { pool.insert_free_block_ptr(NonNull::slice_from_raw_parts(self.keep(region), REGION)) };
            pool.allocate(layout)
        });
        block.map_or(ptr::null_mut(), NonNull::as_ptr)
    }

    fn keep(&mut self, region: Region) -> NonNull<u8> {
        let start = region.start;
        self.regions.insert(start.addr().get(), Rc::new(region));
        start
    }

    #[cold]
    fn fill_list(&mut self, grains: usize, limit: usize) {
        let chunk = self.take_pooled(CHUNK, 64, limit);
        for index in (0..CHUNK / (grains * GRAIN)).rev().filter(|_| !chunk.is_null()) {
            // SAFETY: the block lies inside the new chunk.
            unsafe {
                let start = chunk.add(index * grains * GRAIN);
                start.cast::<*mut u8>().write(std::mem::replace(&mut self.free[grains], start));
            }
        }
    }

    /// Frees a block.
    ///
    /// # Safety
    /// `block` came from [`Heap::take`] for this `size`, and is not used again.
    #[inline]
    pub unsafe fn give_back(&mut self, block: *mut u8, size: usize) {
        let (start, whole) = (block.wrapping_sub(HEADER), size + HEADER);
        self.used -= size;
        // SAFETY: `take` chose the block's home by the same tests.
        unsafe {
            if whole <= self.small {
                start.cast::<*mut u8>().write(std::mem::replace(&mut self.free[whole.div_ceil(GRAIN)], start));
            } else {
                self.give_back_other(start, whole);
            }
        }
    }

    #[inline(never)]
    unsafe fn give_back_other(&mut self, start: *mut u8, whole: usize) {
        if whole < self.large {
            // SAFETY: the caller passes a block that the pool gave with this alignment.
            unsafe { (*self.pool).deallocate(NonNull::new_unchecked(start), HEADER) };
        } else {
            self.regions.remove(&start.addr());
        }
    }
}
