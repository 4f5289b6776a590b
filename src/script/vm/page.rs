//! A piece of a snapshot. From one snapshot to the next most words stay the same, even where every flyer has moved,
//! so a page is kept as its differences from an earlier one.

use std::sync::Arc;

/// The size of a page.
pub const PAGE_WORDS: usize = 1024;
/// The differences begin with a bit for each word.
const MASK_WORDS: usize = PAGE_WORDS / 64;
/// With more words changed than this, a whole copy is a better start for the pages that follow.
const MOST_CHANGED: usize = PAGE_WORDS * 2 / 5;

/// A copy of up to [`PAGE_WORDS`] words.
#[derive(Clone)]
pub struct MemoryPage {
    whole: Arc<[u64]>,
    /// Which words differ from `whole`, and then their values.
    differences: Option<Arc<[u64]>>,
}

impl MemoryPage {
    /// A copy of `words` that shares what it can with `like`, a page of the same length.
    pub fn of(words: &[u64], like: Option<&Self>) -> Self {
        let whole_copy = || Self { whole: words.into(), differences: None };
        let Some(like) = like else { return whole_copy() };
        if *like.whole == *words {
            return Self { whole: like.whole.clone(), differences: None };
        }
        let (mut found, mut length) = ([0; MASK_WORDS + PAGE_WORDS], MASK_WORDS);
        for (group, (words, old)) in words.chunks(64).zip(like.whole.chunks(64)).enumerate() {
            let mut mask = 0;
            for (bit, (word, old)) in words.iter().zip(old).enumerate() {
                // Writing first and counting after leaves the processor nothing to guess.
                found[length] = *word;
                length += usize::from(word != old);
                mask |= u64::from(word != old) << bit;
            }
            if length > MASK_WORDS + MOST_CHANGED {
                return whole_copy();
            }
            found[group] = mask;
        }
        let same = like.differences.clone().filter(|known| **known == found[..length]);
        Self { whole: like.whole.clone(), differences: same.or_else(|| Some(found[..length].into())) }
    }

    /// Writes the words back.
    pub fn copy_to(&self, words: &mut [u64]) {
        words.copy_from_slice(&self.whole);
        let Some((masks, values)) = self.differences.as_ref().map(|found| found.split_at(MASK_WORDS)) else { return };
        let mut values = values.iter();
        for (words, mut mask) in words.chunks_mut(64).zip(masks.iter().copied()) {
            for value in values.by_ref().take(mask.count_ones() as usize) {
                words[mask.trailing_zeros() as usize] = *value;
                mask &= mask - 1;
            }
        }
    }

    /// The bytes that it keeps alive and `other` does not.
    pub fn size_beyond(&self, other: Option<&Self>) -> usize {
        let own = |part: Option<&Arc<[u64]>>, theirs: Option<&Arc<[u64]>>| {
            part.filter(|part| theirs.is_none_or(|theirs| !Arc::ptr_eq(part, theirs)))
                .map_or(0, |part| 32 + 8 * part.len())
        };
        size_of::<Self>()
            + own(Some(&self.whole), other.map(|other| &other.whole))
            + own(self.differences.as_ref(), other.and_then(|other| other.differences.as_ref()))
    }
}
