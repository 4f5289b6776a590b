//! Adds up the codebooks of a Vorbis file before the decoder builds them. symphonia limits each one but not their
//! number, so a file of a few kilobytes could ask it for 4 GB.

/// Numbers in all of a file's codebooks. Real encoders use a small part of this.
const CODEBOOK_VALUES: u64 = 1 << 21;
/// Bytes before the codebooks: the identification header, and the signature of the setup header.
const START: usize = 30 + 7;

/// Walks the codebooks in `headers` (section 3.2.1 of the Vorbis specification), unless they are cut short or too large.
pub fn vet(headers: &[u8]) -> Option<()> {
    let mut bits = Bits { bytes: headers.get(START..)?, at: 0 };
    let width = |number: u64| u64::from(u64::BITS - number.leading_zeros());
    let mut room = CODEBOOK_VALUES;
    for _ in 0..=bits.take(8)? {
        let (_sync, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        room = room.checked_sub(entries * dimensions.max(1))?;
        let ordered = bits.take(1)? == 1;
        if ordered {
            let mut left = entries;
            for _length in bits.take(5)?..32 {
                left = left.checked_sub(bits.take(width(left))?)?;
            }
            (left == 0).then_some(())?;
        } else {
            let sparse = bits.take(1)? == 1;
            for _ in 0..entries {
                if !sparse || bits.take(1)? == 1 {
                    bits.take(5)?;
                }
            }
        }
        let fits = |root: &u64| root.checked_pow(dimensions as u32).is_some_and(|power| power <= entries);
        let values = match bits.take(4)? {
            0 => continue,
            1 if dimensions > 0 => (1..=entries).take_while(fits).count() as u64,
            2 => entries * dimensions,
            _ => return None,
        };
        let (_range, value_bits, _sequence) = (bits.take(64)?, bits.take(4)? + 1, bits.take(1)?);
        bits.at += values * value_bits;
    }
    Some(())
}

/// Reads numbers of any width, least significant bit first.
struct Bits<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Bits<'_> {
    fn take(&mut self, count: u64) -> Option<u64> {
        (0..count).try_fold(0, |number, place| {
            let bit = self.bytes.get((self.at / 8) as usize)? >> (self.at % 8) & 1;
            self.at += 1;
            Some(number | u64::from(bit) << place)
        })
    }
}
