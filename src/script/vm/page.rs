//! A piece of a snapshot. From one snapshot to the next most words stay the same, even where every flyer has moved,
//! so a page is kept as its differences from an earlier one.

use std::sync::Arc;

/// The size of a page.
pub const PAGE_WORDS: usize = 1024;
/// The differences begin with a bit for each word.
const MASK_BYTES: usize = PAGE_WORDS / 8;
/// With more bytes of differences than this, a whole copy is a better start for the pages that follow.
const MOST_BYTES: usize = PAGE_WORDS * 4;

/// A copy of up to [`PAGE_WORDS`] words.
#[derive(Clone)]
pub struct MemoryPage {
    whole: Arc<[u64]>,
    /// Which words differ from `whole`. Then, for each, the bits that do: a count of bytes, and that many from the
    /// lowest up. An address or a number seldom changes in its high bytes.
    differences: Option<Arc<[u8]>>,
}

impl MemoryPage {
    /// A copy of `words` that shares what it can with `like`, a page of the same length.
    pub fn of(words: &[u64], like: Option<&Self>) -> Self {
        let whole_copy = || Self { whole: words.into(), differences: None };
        let Some(like) = like else { return whole_copy() };
        if *like.whole == *words {
            return Self { whole: like.whole.clone(), differences: None };
        }
        let (mut found, mut length) = ([0; MOST_BYTES + 9], MASK_BYTES);
        for (index, (word, old)) in words.iter().zip(like.whole.iter()).enumerate().filter(|(_, (new, old))| new != old)
        {
            let count = 8 - (word ^ old).leading_zeros() / 8;
            found[index / 8] |= 1 << (index % 8);
            found[length] = count as u8;
            found[length + 1..length + 9].copy_from_slice(&(word ^ old).to_le_bytes());
            length += 1 + count as usize;
            if length > MOST_BYTES {
                return whole_copy();
            }
        }
        let same = like.differences.clone().filter(|known| **known == found[..length]);
        Self { whole: like.whole.clone(), differences: same.or_else(|| Some(found[..length].into())) }
    }

    /// Writes the words back.
    pub fn copy_to(&self, words: &mut [u64]) {
        words.copy_from_slice(&self.whole);
        let Some((masks, mut rest)) = self.differences.as_ref().map(|found| found.split_at(MASK_BYTES)) else { return };
        for (words, mut mask) in words.chunks_mut(64).zip(masks.as_chunks().0.iter().copied().map(u64::from_le_bytes)) {
            while mask != 0 {
                let bytes;
                (bytes, rest) = rest[1..].split_at(rest[0].into());
                words[mask.trailing_zeros() as usize] ^=
                    bytes.iter().rfold(0, |bits, byte| bits << 8 | u64::from(*byte));
                mask &= mask - 1;
            }
        }
    }

    /// The bytes that it keeps alive and `other` does not.
    pub fn size_beyond(&self, other: Option<&Self>) -> usize {
        fn own<T>(part: Option<&Arc<[T]>>, theirs: Option<&Arc<[T]>>) -> usize {
            part.filter(|part| theirs.is_none_or(|theirs| !Arc::ptr_eq(part, theirs)))
                .map_or(0, |part| 32 + size_of_val(&**part))
        }
        size_of::<Self>()
            + own(Some(&self.whole), other.map(|other| &other.whole))
            + own(self.differences.as_ref(), other.and_then(|other| other.differences.as_ref()))
    }
}
