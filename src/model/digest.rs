//! The hash that recordings hold. It may never change.

/// Mixes `value` into a running hash.
#[inline]
pub fn stir(hash: u64, value: u64) -> u64 {
    let mixed = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed ^ (mixed >> 29)
}

/// Mixes `bytes`, and their number, into a running hash.
pub fn stir_bytes(hash: u64, bytes: &[u8]) -> u64 {
    let word = |bytes: &[u8]| bytes.iter().fold(0, |word, byte| word << 8 | u64::from(*byte));
    bytes.chunks(8).map(word).fold(stir(hash, bytes.len() as u64), stir)
}
