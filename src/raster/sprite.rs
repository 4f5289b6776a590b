//! Pictures, scaled and turned without smoothing: each pixel takes the colour of the texel under its centre.
//!
//! A *texel* is a pixel of the picture.

use std::ops::Range;

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

use super::budget;
use super::grid::{is_upright, snap_centred};
use super::paint::Paint;
use super::quad::Quad;
use super::target::{PixelPoint, Target, bounds};
use crate::model::display::{Image, ImagePart};

/// How far a turned sprite reaches past its edges, in pixels, so that rounding leaves no hole between two tiles.
const OVERLAP: f64 = 0.002;
/// The most bits after the point in a turned sprite's texel coordinates.
const FRACTION: u32 = 19;

/// The texels of part of a picture.
struct Texels<'a> {
    /// From the part's first texel on.
    rgba: &'a [[u8; 4]],
    stride: usize,
    size: [usize; 2],
}

/// Draws `part` of `image` in `paint`. The `corners` are its own top left, top right, bottom right and bottom left, and
/// its own x axis points along `turn`.
pub fn draw(
    target: &mut Target,
    image: &Image,
    part: ImagePart,
    corners: [PixelPoint; 4],
    turn: Option<PixelPoint>,
    paint: Paint,
) {
    let (stride, rgba) = (image.width as usize, image.rgba.as_chunks().0);
    let ([left, top], size) = (part.corner.map(usize::from), part.size.map(usize::from));
    if size.contains(&0) || left + size[0] > stride || (top + size[1]) * stride > rgba.len() {
        return;
    }
    let texels = Texels { rgba: &rgba[top * stride + left..], stride, size };
    let (ends, sideways) = ([corners[0], corners[2]], turn.is_some_and(|[x, _]| x == 0.0));
    match (is_upright(turn), paint.is_white() && !image.is_translucent()) {
        (true, true) => draw_upright::<true>(target, &texels, ends, sideways, paint),
        (true, false) => draw_upright::<false>(target, &texels, ends, sideways, paint),
        (false, true) => draw_turned::<true>(target, &texels, corners, paint),
        (false, false) => draw_turned::<false>(target, &texels, corners, paint),
    }
}

/// Draws a sprite whose first and last corners are `from` and `to`. Its edges go to whole pixels first, so at a whole
/// scale every texel is the same size. If it lies `sideways`, its rows run along the target's columns.
///
/// `PLAIN` says that texels replace pixels, with no tint or blending.
#[inline(never)]
fn draw_upright<const PLAIN: bool>(
    target: &mut Target,
    texels: &Texels,
    [from, to]: [PixelPoint; 2],
    sideways: bool,
    paint: Paint,
) {
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| snap_centred(from[axis], to[axis]));
    let (from, to) = ([left, top], [right, bottom]);
    let Some([columns, rows]) = begin(target, bounds(&[from, to]), paint) else { return };
    // How many texels lie along each of the target's axes, and how far apart in memory.
    let ([width, height], [apart, stride]) = match sideways {
        true => ([texels.size[1], texels.size[0]], [texels.stride, 1]),
        false => (texels.size, [1, texels.stride]),
    };
    let steps = [width as f64 / (to[0] - from[0]), height as f64 / (to[1] - from[1])];
    // Where a centre lies exactly between two texels it takes the later one, whatever the rounding errors.
    let source = |axis: usize, pixel: usize| (pixel as f64 + 0.5 - from[axis]) * steps[axis] + 1e-5;
    let fixed = |texels: f64| (texels * (1u64 << 32) as f64) as i64;
    let (first, step) = (fixed(source(0, columns.start)), fixed(steps[0]));
    // At its own size, the texels that a row needs lie side by side.
    let unscaled = !sideways && steps[0] == 1.0 && first >= 0 && (first >> 32) as usize + columns.len() <= width;
    for y in rows {
        let row = &texels.rgba[(source(1, y) as i32).clamp(0, height as i32 - 1) as usize * stride..];
        if unscaled && let Some(row) = row[(first >> 32) as usize..].get(..columns.len().next_multiple_of(4)) {
            let mut quads = row.as_chunks().0.iter().copied();
            cover::<PLAIN>(target.row(y), columns.clone(), paint, || quads.next().unwrap_or_default());
            continue;
        }
        let mut x = first;
        cover::<PLAIN>(target.row(y), columns.clone(), paint, || {
            let mut next = || {
                let rgba = row[((x.max(0) >> 32) as usize).min(width - 1) * apart];
                x = x.wrapping_add(step);
                rgba
            };
            [next(), next(), next(), next()]
        });
    }
}

#[inline(never)]
fn draw_turned<const PLAIN: bool>(target: &mut Target, texels: &Texels, corners: [PixelPoint; 4], paint: Paint) {
    let [low, high] = bounds(&corners);
    let Some([columns, rows]) = begin(target, [low.map(|x| x - OVERLAP), high.map(|x| x + OVERLAP)], paint) else {
        return;
    };
    let [across, down] = [1, 3].map(|index| [0, 1].map(|axis| corners[index][axis] - corners[0][axis]));
    let area = across[0] * down[1] - across[1] * down[0];
    if area.abs() < 1e-9 {
        return;
    }
    let size = texels.size.map(|side| side as f64);
    // How each texel coordinate changes from one column to the next, and from one row to the next.
    let per_column = [down[1] * size[0] / area, -across[1] * size[1] / area];
    let per_row = [-down[0] * size[0] / area, across[0] * size[1] / area];
    let first = [columns.start as f64 + 0.5 - corners[0][0], rows.start as f64 + 0.5 - corners[0][1]];
    let start = [0, 1].map(|axis| first[0] * per_column[axis] + first[1] * per_row[axis]);
    // Columns to each texel. It is finite even where a row runs along an edge.
    let inverse = per_column.map(|step| if step.abs() > 1e-12 { 1.0 / step } else { 1e12 });
    let slack = [0, 1].map(|axis| OVERLAP * (per_column[axis].abs() + per_row[axis].abs()));
    // A row is inside the sprite after it has crossed the nearer edge of both pairs, and before either further one.
    // These are the columns of the four crossings in the first row, and their change from row to row.
    let crossing = |axis: usize, nearer: bool| {
        let edge = if (inverse[axis] > 0.0) == nearer { -slack[axis] } else { size[axis] + slack[axis] };
        ((edge - start[axis]) * inverse[axis] + 0.5) as f32
    };
    let crossings = f32x4::from_array([crossing(0, true), crossing(1, true), crossing(0, false), crossing(1, false)]);
    let slopes = f32x4::from_array([0, 1, 0, 1].map(|axis| (-per_row[axis] * inverse[axis]) as f32));
    let widest = f32x4::splat(columns.len() as f32);

    // The bits before the point leave room for twice the longer side.
    let fraction = FRACTION.min(30 - texels.size[0].max(texels.size[1]).next_power_of_two().ilog2());
    // Outside the sprite these numbers may wrap, but inside it they come right again.
    let fixed = |texels: f64| (texels * f64::from(1 << fraction) + 0.5f64.copysign(texels)) as i64 as i32;
    let (steps, row_steps, mut start) = (per_column.map(fixed), per_row.map(fixed), start.map(fixed));
    let lanes = steps.map(|step| i32x4::from_array([0, step, step.wrapping_mul(2), step.wrapping_mul(3)]));
    let strides = steps.map(|step| i32x4::splat(step.wrapping_mul(4)));
    let last: i16x8 = cast([texels.size.map(|side| side as i16 - 1); 4]);
    let weights: i16x8 = cast([[1, texels.stride as i16]; 4]);
    for (row, y) in (0i32..).zip(rows) {
        let crossings = (crossings + slopes * row as f32).fast_max(f32x4::ZERO).fast_min(widest);
        let [a, b, c, d] = crossings.fast_round_int().to_array();
        let (from, to) = (a.max(b) as usize, c.min(d) as usize);
        let entry = |axis: usize| start[axis].wrapping_add(steps[axis].wrapping_mul(from as i32));
        let (mut u, mut v) = (i32x4::splat(entry(0)) + lanes[0], i32x4::splat(entry(1)) + lanes[1]);
        cover::<PLAIN>(target.row(y), columns.start + from..columns.start + to, paint, || {
            // Each lane holds a column and a row, and one instruction turns the pair into an index.
            let places: i32x4 = (u >> fraction) & i32x4::splat(0xffff) | (v >> fraction) << 16;
            let [a, b, c, d] = cast::<_, i16x8>(places).max(i16x8::splat(0)).min(last).dot(weights).to_array();
            (u, v) = (u + strides[0], v + strides[1]);
            let texel = |index: i32| texels.rgba[index as u32 as usize];
            [texel(a), texel(b), texel(c), texel(d)]
        });
        start = [0, 1].map(|axis| start[axis].wrapping_add(row_steps[axis]));
    }
}

/// The columns and rows whose centres lie between two corners. It pays for them and marks them.
#[inline(always)]
fn begin(target: &mut Target, [low, high]: [PixelPoint; 2], paint: Paint) -> Option<[Range<usize>; 2]> {
    let index = |at: f64, limit: usize| ((at + 0.5) as i32).clamp(0, limit as i32) as usize;
    let covered = |axis: usize, limit: usize| index(low[axis], limit)..index(high[axis], limit);
    let (columns, rows) = (covered(0, target.width), covered(1, target.height));
    if columns.is_empty() {
        return None;
    }
    target.mark(columns.clone(), rows.clone(), paint);
    target.prefetch(&columns, &rows);
    target.budget.spend(rows.len() * (budget::SETUP + columns.len() * budget::PLOTTED)).then_some([columns, rows])
}

/// Covers some `columns` of a row with the texels that `next` gives, four at a time.
#[inline(always)]
fn cover<const PLAIN: bool>(
    row: &mut [u32],
    columns: Range<usize>,
    paint: Paint,
    mut next: impl FnMut() -> [[u8; 4]; 4],
) {
    let mut left = i32x4::splat(columns.len() as i32);
    for x in (0..columns.len().div_ceil(4)).map(|index| columns.start + 4 * index) {
        let abgr = Quad::from_array(next().map(u32::from_le_bytes));
        let red_and_blue = abgr & Quad::splat(0x00ff_00ff);
        let argb: Quad = (abgr ^ red_and_blue) | red_and_blue << 16 | red_and_blue >> 16;
        let wanted: Quad = cast(left.simd_gt(i32x4::from_array([0, 1, 2, 3])));
        left -= i32x4::splat(4);
        match row[x..].first_chunk_mut() {
            Some(pixels) if PLAIN => paint.replace_with(pixels, argb, wanted),
            Some(pixels) => paint.cover_with(pixels, argb, wanted),
            None => cover_at_edge(&mut row[x..], paint, argb, wanted),
        }
    }
}

/// [`Paint::cover_with`] for the last few pixels of the target's row.
#[cold]
fn cover_at_edge(pixels: &mut [u32], paint: Paint, colors: Quad, wanted: Quad) {
    let mut four = [0; 4];
    four[..pixels.len()].copy_from_slice(pixels);
    paint.cover_with(&mut four, colors, wanted);
    pixels.copy_from_slice(&four[..pixels.len()]);
}
