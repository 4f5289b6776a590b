//! Colour as it is laid on a scene, and the light that it gives off.
//!
//! A scene's pixel is `0xLLRRGGBB`. The top seven bits are the share of its colour that is beam light, and are blended
//! like any channel, so whatever covers a line also covers its glow. The eighth is [`FLEETING`].

use crate::model::color::Color;

/// The colour of a pixel, without its light.
pub const RGB: u32 = 0x00ff_ffff;
/// Marks light that glows but leaves no afterglow: that of text, which must stay legible as it changes.
pub const FLEETING: u32 = 0x0100_0000;
/// Complete coverage, or complete opacity.
pub const FULL: u32 = 256;
/// The pixels that [`light_of`] takes at once.
pub const RUN: usize = 32;

/// Every other byte, so that one multiplication scales two channels.
const LANES: u32 = 0x00ff_00ff;

/// What a figure is drawn in.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pixel: u32,
    /// Up to [`FULL`].
    alpha: u32,
}

impl Ink {
    /// Ink that gives off no light.
    pub fn matte(Color([red, green, blue, alpha]): Color) -> Self {
        Self { pixel: u32::from_be_bytes([0, red, green, blue]), alpha: widened(alpha) }
    }

    /// Ink of which a `share`, from 0 to 1, is light. Dim colours give off less, and black none.
    pub fn lit(color: Color, share: f64) -> Self {
        let Color([red, green, blue, _]) = color;
        let light = (f64::from(red.max(green).max(blue)) * share) as u8;
        let matte = Self::matte(color);
        Self { pixel: (matte.pixel | u32::from(light) << 24) & !FLEETING, ..matte }
    }

    /// This ink multiplied by a colour.
    #[inline]
    pub fn tinted(self, [red, green, blue, alpha]: [u8; 4]) -> Self {
        let [light, own_red, own_green, own_blue] = self.pixel.to_be_bytes();
        let times = |own: u8, other: u8| ((u32::from(own) * widened(other)) >> 8) as u8;
        let pixel = u32::from_be_bytes([light, times(own_red, red), times(own_green, green), times(own_blue, blue)]);
        Self { pixel, alpha: (self.alpha * widened(alpha)) >> 8 }
    }

    pub fn is_opaque(self) -> bool {
        self.alpha == FULL
    }

    pub fn is_lit(self) -> bool {
        self.pixel > RGB
    }

    /// The pixel that results from covering `coverage` 256ths of `under`.
    #[inline(always)]
    pub fn over(self, under: u32, coverage: u32) -> u32 {
        self.mixed(under, (coverage * self.alpha) >> 8)
    }

    /// The same for ink that is known to be opaque.
    #[inline(always)]
    pub fn mixed(self, under: u32, share: u32) -> u32 {
        // A borrow between lanes is paid back by the addition, as neither lane ends below zero.
        let mix = |ink: u32, under: u32| ink.wrapping_sub(under).wrapping_mul(share).wrapping_add(under << 8);
        let low = mix(self.pixel & LANES, under & LANES);
        let high = mix((self.pixel >> 8) & LANES, (under >> 8) & LANES);
        (low >> 8) & LANES | high & !(LANES | FLEETING)
    }

    /// Covers a row of pixels evenly.
    pub fn cover(self, span: &mut [u32], coverage: u32) {
        match (coverage * self.alpha) >> 8 {
            0 => {}
            FULL => span.fill(self.pixel),
            share => span.iter_mut().for_each(|pixel| *pixel = self.mixed(*pixel, share)),
        }
    }
}

/// From 255ths to 256ths.
#[inline(always)]
pub fn widened(share: u8) -> u32 {
    u32::from(share) + u32::from(share >> 7)
}

/// The light of up to [`RUN`] pixels of a scene, leaving out those marked with a bit of `except`. `None` if all dark.
#[inline(always)]
pub fn light_of(run: &[u32], except: u32) -> Option<[u32; RUN]> {
    if run.iter().fold(0, |all, pixel| all | pixel) <= RGB {
        return None;
    }
    let mut light = [0; RUN];
    for (light, pixel) in light.iter_mut().zip(run) {
        let share = if pixel & except == 0 { pixel >> 24 } else { 0 };
        *light = share | share << 8 | share << 16;
    }
    for (light, &channel) in bytes_mut(&mut light).iter_mut().zip(bytes(run)) {
        *light = ((u16::from(*light) * u16::from(channel)) >> 8) as u8;
    }
    Some(light)
}

/// Pixels as channels: the compiler turns plain loops over these into vector instructions.
#[inline(always)]
pub fn bytes(pixels: &[u32]) -> &[u8] {
    bytemuck::cast_slice(pixels)
}

/// See [`bytes`].
#[inline(always)]
pub fn bytes_mut(pixels: &mut [u32]) -> &mut [u8] {
    bytemuck::cast_slice_mut(pixels)
}
