//! Arithmetic on four pixels at once.

use bytemuck::cast;
use wide::{u8x16, u16x8, u32x4};

/// Four pixels.
pub type Quad = u32x4;

/// Four pixels with room to multiply: blue and red in one vector, green and the top byte in the other.
#[derive(Clone, Copy)]
pub struct Channels([u16x8; 2]);

/// A share in 256ths for each of four pixels, laid out to multiply [`Channels`].
#[derive(Clone, Copy)]
pub struct Shares(u16x8);

impl Channels {
    #[inline(always)]
    pub fn of(quad: Quad) -> Self {
        let pairs: u16x8 = cast(quad);
        Self([pairs & u16x8::splat(0xff), pairs >> 8])
    }

    /// Each channel times that of `other`, taking 255 as one.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let times = |own: u16x8, other: u16x8| (own * other + own) >> 8;
        Self([times(self.0[0], other.0[0]), times(self.0[1], other.0[1])])
    }

    /// As pixels again.
    #[inline(always)]
    pub fn quad(self) -> Quad {
        cast(self.0[0] | (self.0[1] << 8))
    }

    /// Rounds down, so anything scaled again and again comes to nothing.
    #[inline(always)]
    pub fn scaled(self, Shares(shares): Shares) -> Quad {
        packed(self.0[0] * shares, self.0[1] * shares)
    }

    /// These colours laid on `under`, each by its share.
    #[inline(always)]
    pub fn over(self, under: Quad, Shares(shares): Shares) -> Quad {
        let under = Self::of(under);
        // The difference may wrap, but the sum cannot.
        let mix = |own: u16x8, under: u16x8| (own - under) * shares + (under << 8);
        packed(mix(self.0[0], under.0[0]), mix(self.0[1], under.0[1]))
    }
}

impl Shares {
    #[inline(always)]
    pub fn all(share: u32) -> Self {
        Self(u16x8::splat(share as u16))
    }

    #[inline(always)]
    pub fn each(shares: [u32; 4]) -> Self {
        Self(cast(shares.map(|share| [share as u16; 2])))
    }

    /// The top byte of each pixel, as a share of `most`.
    #[inline(always)]
    pub fn of_top_bytes(quad: Quad, most: u32) -> Self {
        let top: Quad = quad >> 24;
        Self(parts_of(most, cast(top | (top << 16))))
    }

    /// Eight bytes, each as a share of `most`.
    #[inline(always)]
    pub fn of_bytes(bytes: [u8; 8], most: u32) -> [Self; 2] {
        let [a, b, c, d, e, f, g, h] = parts_of(most, u16x8::from_u8x16_low(cast([bytes, [0; 8]]))).to_array();
        [Self(u16x8::from_array([a, a, b, b, c, c, d, d])), Self(u16x8::from_array([e, e, f, f, g, g, h, h]))]
    }
}

/// So many 255ths of `whole`, which is at most 256.
#[inline(always)]
fn parts_of(whole: u32, parts: u16x8) -> u16x8 {
    let shares: u16x8 = (parts * u16x8::splat(whole as u16)) >> 8;
    shares + (shares >> 7)
}

/// The greater of each pair of channels.
#[inline(always)]
pub fn brighter(a: Quad, b: Quad) -> Quad {
    cast(u8x16::max(cast(a), cast(b)))
}

/// The sum of each pair of channels, up to 255.
#[inline(always)]
pub fn added(a: Quad, b: Quad) -> Quad {
    cast(u8x16::saturating_add(cast(a), cast(b)))
}

/// Whether any bit is set.
#[inline(always)]
pub fn any_bits(quad: Quad) -> bool {
    !u8x16::simd_eq(cast(quad), u8x16::splat(0)).all()
}

/// The bytes of the first two pixels and of the last two, with room to add to them.
#[inline(always)]
pub fn halves(quad: Quad) -> [u16x8; 2] {
    [u16x8::from_u8x16_low(cast(quad)), u16x8::from_u8x16_high(cast(quad))]
}

/// The inverse of [`halves`].
#[inline(always)]
pub fn joined([first, last]: [u16x8; 2]) -> Quad {
    cast(u8x16::narrow_i16x8(cast(first), cast(last)))
}

/// Channels in 256ths, as pixels again.
#[inline(always)]
fn packed(low: u16x8, high: u16x8) -> Quad {
    cast((low >> 8) | (high & u16x8::splat(0xff00)))
}
