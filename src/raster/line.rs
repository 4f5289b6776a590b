//! Anti-aliased lines.
//!
//! A pixel is covered by as much as the line's half width, plus half a pixel, exceeds its distance from the line.

use super::budget;
use super::ink::{FULL, Ink};
use super::surface::{Spot, Surface, centred};

/// The two ends of a line.
pub type Segment = [Spot; 2];

/// Lines up to this wide are walked in fixed point. Their square ends are too small to see.
const THIN: f64 = 3.2;
/// The most pixels across a thin line, along either axis.
const THIN_PIXELS: usize = 6;
/// One, in fixed point.
const ONE: i32 = 1 << 16;

/// Draws outlines, and keeps the memory for doing so.
#[derive(Default)]
pub struct Pen {
    /// The visible parts of the outline in hand.
    segments: Vec<Segment>,
    /// A translucent outline's coverage of each pixel of the surface. All zero between outlines.
    mask: Vec<u16>,
}

impl Pen {
    /// Draws `segments` as one figure: where translucent ones meet or cross, no pixel is inked twice.
    pub fn stroke(&mut self, surface: &mut Surface, segments: impl Iterator<Item = Segment>, width: f64, ink: Ink) {
        let grid = Grid { width: surface.width, height: surface.height, stride: surface.stride };
        let thin = width <= THIN && grid.width.min(grid.height) >= THIN_PIXELS;
        let nib = Nib { grid, half: width / 2.0, thin };
        let passes = if ink.is_opaque() { 1 } else { 2 };
        self.segments.clear();
        for segment in segments {
            let visible = clipped(segment, surface.size(), nib.half + 1.0);
            if !surface.budget.spend(budget::SETUP + visible.map_or(0, |segment| passes * nib.cost(segment))) {
                break;
            }
            self.segments.extend(visible);
        }

        let pixels = &mut *surface.pixels;
        if ink.is_opaque() {
            return nib.trace(&self.segments, |at, coverage| pixels[at] = ink.mixed(pixels[at], coverage));
        }
        if let [_] = self.segments[..] {
            return nib.trace(&self.segments, |at, coverage| pixels[at] = ink.over(pixels[at], coverage));
        }
        if self.mask.len() < pixels.len() {
            self.mask.resize(pixels.len(), 0);
        }
        let mask = &mut self.mask[..pixels.len()];
        nib.trace(&self.segments, |at, coverage| mask[at] = mask[at].max(coverage as u16));
        nib.trace(&self.segments, |at, _| pixels[at] = ink.over(pixels[at], std::mem::take(&mut mask[at]).into()));
    }
}

/// The layout of the pixels that a line is traced over.
#[derive(Clone, Copy)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
}

#[derive(Clone, Copy)]
struct Nib {
    grid: Grid,
    half: f64,
    thin: bool,
}

impl Nib {
    fn cost(self, [from, to]: Segment) -> usize {
        let across = 2.0 * self.half + 2.0;
        let (wide, high) = ((to[0] - from[0]).abs(), (to[1] - from[1]).abs());
        if self.thin {
            ((wide.max(high) + 2.0) * across) as usize * budget::PLOTTED
        } else {
            let pixels = ((wide + high + across) * across) as usize;
            pixels.min(self.grid.width * self.grid.height) * budget::MEASURED
        }
    }

    /// Calls `plot` with the index and the coverage of each pixel near each segment.
    #[inline(always)]
    fn trace(self, segments: &[Segment], mut plot: impl FnMut(usize, u32)) {
        for &segment in segments {
            if !self.thin {
                trace_round(self.grid, segment, self.half, &mut plot);
                continue;
            }
            let walk = Walk::new(self.grid, segment, self.half);
            // A fixed count unrolls, and spares a mispredicted branch at every step.
            match walk.pixels_across {
                ..=3 => walk.trace::<3>(&mut plot),
                4 => walk.trace::<4>(&mut plot),
                _ => walk.trace::<THIN_PIXELS>(&mut plot),
            }
        }
    }
}

/// A thin line, as steps along the axis on which it is longer. Lengths are in fixed point.
struct Walk {
    /// Where it starts and ends along that axis.
    start: i32,
    end: i32,
    /// Where its middle is on the other axis at the first step, and how far that moves with each.
    middle: i32,
    slope: i32,
    /// How far from the middle, on the other axis, coverage ends.
    reach: i32,
    /// The coverage at the middle, which may be over one, and what it loses for each pixel on the other axis.
    peak: i32,
    falloff: i32,
    pixels_across: i32,
    /// The pixels on the other axis.
    room: i32,
    /// From one pixel's index to the next, along and across.
    strides: [usize; 2],
}

impl Walk {
    #[inline(always)]
    fn new(grid: Grid, [from, to]: Segment, half: f64) -> Self {
        let steep = (to[1] - from[1]).abs() > (to[0] - from[0]).abs();
        let (along, across) = (usize::from(steep), usize::from(!steep));
        let (sides, strides) = ([grid.width, grid.height], [1, grid.stride]);
        let (low, high) = if from[along] < to[along] { (from[along], to[along]) } else { (to[along], from[along]) };
        let slope = if high > low { (to[across] - from[across]) / (to[along] - from[along]) } else { 0.0 };
        let secant = (1.0 + slope * slope).sqrt();
        let cosine = 1.0 / secant;
        let cap = half * cosine * cosine;
        let fixed = |length: f64| (length * f64::from(ONE)) as i32;
        let start = fixed(low - cap).max(0);
        let reach = fixed((half + 0.5) * secant);
        Self {
            start,
            end: fixed(high + cap).min(sides[along] as i32 * ONE),
            middle: fixed(from[across] + (f64::from(start >> 16) + 0.5 - from[along]) * slope - 0.5),
            slope: fixed(slope),
            reach,
            peak: fixed(half + 0.5),
            falloff: fixed(cosine),
            pixels_across: (2 * reach + ONE - 1) >> 16,
            room: sides[across] as i32,
            strides: [strides[along], strides[across]],
        }
    }

    #[inline(always)]
    fn trace<const ACROSS: usize>(&self, plot: &mut impl FnMut(usize, u32)) {
        let mut middle = self.middle;
        for step in self.start >> 16..(self.end + ONE - 1) >> 16 {
            // Only the first and last steps are partly covered.
            let most = ((self.end.min((step + 1) << 16) - self.start.max(step << 16)) >> 8).max(0);
            // Coverage goes by distance, so pixels pushed in from beyond an edge get what is theirs.
            let first = (((middle - self.reach) >> 16) + 1).min(self.room - ACROSS as i32).max(0);
            let mut distance = (((first << 16) - middle) >> 8) * (self.falloff >> 8);
            let mut at = step as usize * self.strides[0] + first as usize * self.strides[1];
            for _ in 0..ACROSS {
                plot(at, ((self.peak - distance.abs()) >> 8).min(most).max(0) as u32);
                distance += self.falloff;
                at += self.strides[1];
            }
            middle += self.slope;
        }
    }
}

/// Calls `plot` with the index and the coverage of each pixel of a line with round ends.
#[inline(always)]
pub fn trace_round(grid: Grid, [from, to]: Segment, half: f64, plot: &mut impl FnMut(usize, u32)) {
    let reach = half + 0.5;
    let (wide, high) = (to[0] - from[0], to[1] - from[1]);
    let squared = wide * wide + high * high;
    let inverse = if squared > 1e-12 { 1.0 / squared } else { 0.0 };
    let (left, right) = (from[0].min(to[0]) - reach, from[0].max(to[0]) + reach);
    // Where the endless line crosses a row, and how much of the row it covers to either side.
    let (lean, spread) =
        if high.abs() > 1e-6 { (wide / high, reach * squared.sqrt() / high.abs()) } else { (0.0, 1e9) };
    for y in centred(from[1].min(to[1]) - reach, from[1].max(to[1]) + reach, grid.height) {
        let down = y as f64 + 0.5 - from[1];
        let crossing = from[0] + down * lean;
        for x in centred(left.max(crossing - spread), right.min(crossing + spread), grid.width) {
            let over = f64::from(x as i32) + 0.5 - from[0];
            let share = ((over * wide + down * high) * inverse).clamp(0.0, 1.0);
            let (off_x, off_y) = (over - share * wide, down - share * high);
            plot(y * grid.stride + x, coverage(reach - (off_x * off_x + off_y * off_y).sqrt()));
        }
    }
}

/// A share of a pixel, in 256ths.
#[inline(always)]
pub fn coverage(share: f64) -> u32 {
    ((share * f64::from(FULL) + 0.5) as i32).clamp(0, FULL as i32) as u32
}

/// The part of a segment within `margin` of a surface of `size`.
#[inline(always)]
pub fn clipped(mut ends: Segment, size: Spot, margin: f64) -> Option<Segment> {
    let inside =
        |at: Spot| (at[0] >= -margin) & (at[0] <= size[0] + margin) & (at[1] >= -margin) & (at[1] <= size[1] + margin);
    if inside(ends[0]) & inside(ends[1]) {
        return Some(ends);
    }
    for (axis, other) in [(0, 1), (1, 0)] {
        let [from, to] = ends;
        let (low, high) = (-margin, size[axis] + margin);
        if from[axis].max(to[axis]) < low || from[axis].min(to[axis]) > high {
            return None;
        }
        // Measuring from the nearer end keeps the precision that a very far one would lose.
        let near = if from[axis].abs() < to[axis].abs() { from } else { to };
        let slope = (to[other] - from[other]) / (to[axis] - from[axis]);
        for end in ends.iter_mut().filter(|end| !(low..=high).contains(&end[axis])) {
            end[axis] = end[axis].clamp(low, high);
            end[other] = near[other] + (end[axis] - near[axis]) * slope;
        }
    }
    // Rounding can leave an end outside again.
    let ends = ends.map(|end| [0, 1].map(|axis| end[axis].clamp(-margin, size[axis] + margin)));
    (inside(ends[0]) && inside(ends[1])).then_some(ends)
}
