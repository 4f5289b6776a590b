//! Blending a colour into pixels.
//!
//! A scene's pixel is `0xLLRRGGBB`. The top seven bits are the share of its colour that is light, and are blended
//! like any channel, so whatever covers a line also covers its glow. The eighth is [`NO_AFTERGLOW`].

use bytemuck::cast;
use wide::i32x4;

use super::quad::{Channels, Quad, Shares, added};
use crate::model::color::Color;
use crate::model::display::Blend;

/// The colour of a pixel, without its light.
pub const RGB: u32 = 0x00ff_ffff;
/// Marks light that glows but leaves no afterglow: that of text, which must stay legible as it changes.
pub const NO_AFTERGLOW: u32 = 0x0100_0000;
/// Complete coverage, or complete opacity.
pub const FULL: u32 = 256;

/// Every other byte, so that one multiplication scales two channels.
const LANES: u32 = 0x00ff_00ff;

/// What a figure is drawn in.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pixel: u32,
    /// Up to [`FULL`].
    alpha: u32,
    blend: Option<Blend>,
    /// What a picture's colours are mixed towards, once the paint has multiplied them.
    tint: Option<Color>,
}

impl Paint {
    /// Paint that gives off no light.
    pub fn matte(Color([red, green, blue, alpha]): Color) -> Self {
        Self { pixel: u32::from_be_bytes([0, red, green, blue]), alpha: widened(alpha), blend: None, tint: None }
    }

    /// Paint of which a `share`, from 0 to 1, is light. Dim colours give off less, and black none.
    pub fn lit(color: Color, share: f64) -> Self {
        let Color([red, green, blue, _]) = color;
        let light = (f64::from(red.max(green).max(blue)) * share) as u8;
        let matte = Self::matte(color);
        Self { pixel: (matte.pixel | u32::from(light) << 24) & !NO_AFTERGLOW, ..matte }
    }

    pub fn blended(self, blend: Option<Blend>) -> Self {
        Self { blend, ..self }
    }

    pub fn tinted(self, tint: Option<Color>) -> Self {
        Self { tint, ..self }
    }

    /// Whether it hides what is under it.
    pub fn is_opaque(self) -> bool {
        self.alpha == FULL && self.blend.is_none()
    }

    pub fn is_lit(self) -> bool {
        self.pixel > RGB
    }

    /// The pixel that results from covering `coverage` 256ths of `under`.
    #[inline(always)]
    pub fn over(self, under: u32, coverage: u32) -> u32 {
        let share = (coverage * self.alpha) >> 8;
        if self.blend.is_some() {
            return self.blended_over(under, share);
        }
        // The subtraction may borrow from the next lane. The addition undoes that, as neither lane ends below zero.
        let mix = |paint: u32, under: u32| paint.wrapping_sub(under).wrapping_mul(share).wrapping_add(under << 8);
        let low = mix(self.pixel & LANES, under & LANES);
        let high = mix((self.pixel >> 8) & LANES, (under >> 8) & LANES);
        (low >> 8) & LANES | high & !(LANES | NO_AFTERGLOW)
    }

    #[inline(never)]
    fn blended_over(self, under: u32, share: u32) -> u32 {
        let mut pixels = [under; 4];
        self.lay(&mut pixels, Shares::all(share));
        pixels[0]
    }

    /// Covers a row of pixels evenly.
    pub fn cover(self, span: &mut [u32], coverage: u32) {
        let share = (coverage * self.alpha) >> 8;
        if share == FULL && self.blend.is_none() {
            return span.fill(self.pixel);
        }
        let (quads, rest) = span.as_chunks_mut::<4>();
        quads.iter_mut().for_each(|quad| self.lay(quad, Shares::all(share)));
        rest.iter_mut().for_each(|pixel| *pixel = self.over(*pixel, coverage));
    }

    /// Covers each pixel of a row by its own share, in 255ths.
    #[inline(always)]
    pub fn cover_through(self, span: &mut [u32], mask: &[u8]) {
        let (eights, rest) = span.as_chunks_mut::<8>();
        for (pixels, &mask) in eights.iter_mut().zip(mask.as_chunks().0) {
            let (quads, shares) = (pixels.as_chunks_mut().0, Shares::of_bytes(mask, self.alpha));
            self.lay(&mut quads[0], shares[0]);
            self.lay(&mut quads[1], shares[1]);
        }
        if !rest.is_empty() {
            self.cover_rest(rest, &mask[8 * eights.len()..]);
        }
    }

    #[cold]
    fn cover_rest(self, span: &mut [u32], mask: &[u8]) {
        span.iter_mut().zip(mask).for_each(|(pixel, &share)| *pixel = self.over(*pixel, widened(share)));
    }

    /// Covers four pixels with `0xAARRGGBB` colours multiplied by this paint. Those whose lane of `wanted` is zero stay.
    #[inline(always)]
    pub fn cover_with(self, pixels: &mut [u32; 4], colors: Quad, wanted: Quad) {
        let mut own = Channels::of(colors | Quad::splat(!RGB)).times(self.channels());
        if let Some(tint) = self.tint.map(Self::matte) {
            let towards = Channels::of(Quad::splat(tint.pixel | self.pixel & !RGB));
            own = Channels::of(towards.over(own.quad(), Shares::all(tint.alpha)));
        }
        let covered = self.combined(own, cast(*pixels), Shares::of_top_bytes(colors & wanted, self.alpha));
        *pixels = cast(covered & !(wanted & Quad::splat(NO_AFTERGLOW)));
    }

    /// Whether it leaves the colours of a picture as they are.
    pub fn is_white(self) -> bool {
        self.is_opaque() && self.pixel & RGB == RGB && self.tint.is_none()
    }

    /// A quicker [`Paint::cover_with`], for white paint and colours that are each opaque or clear.
    #[inline(always)]
    pub fn replace_with(self, pixels: &mut [u32; 4], colors: Quad, wanted: Quad) {
        let opaque: Quad = cast(cast::<_, i32x4>(colors & wanted) >> 31);
        *pixels = cast(colors & Quad::splat(self.pixel) & opaque | cast::<_, Quad>(*pixels) & !opaque);
    }

    /// Covers four pixels, each by its share.
    #[inline(always)]
    fn lay(self, pixels: &mut [u32; 4], shares: Shares) {
        *pixels = cast(self.combined(self.channels(), cast(*pixels), shares) & Quad::splat(!NO_AFTERGLOW));
    }

    #[inline(always)]
    fn combined(self, colors: Channels, under: Quad, shares: Shares) -> Quad {
        match self.blend {
            None => colors.over(under, shares),
            Some(Blend::Add) => added(under, colors.scaled(shares)),
            Some(Blend::Multiply) => {
                let darkened = colors.times(Channels::of(under)).over(under, shares);
                darkened & Quad::splat(RGB) | under & Quad::splat(!RGB)
            }
        }
    }

    #[inline(always)]
    fn channels(self) -> Channels {
        Channels::of(Quad::splat(self.pixel))
    }
}

/// From 255ths to 256ths.
#[inline(always)]
pub fn widened(share: u8) -> u32 {
    u32::from(share) + u32::from(share >> 7)
}
