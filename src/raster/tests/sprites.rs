use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::model::display::{Image, ImagePart};

/// An opaque picture whose red and green are each pixel's column and row.
pub fn numbered(width: u8, height: u8) -> Arc<Image> {
    let rgba = (0..height).flat_map(|y| (0..width).flat_map(move |x| [x, y, 255, 255]));
    Image::new(width.into(), height.into(), rgba.collect()).into()
}

pub fn whole(image: &Arc<Image>, at: Point, scale: Point, angle: f32) -> Figure {
    Figure::Sprite { image: image.clone(), part: ImagePart::all_of(image), at, scale, angle }
}

#[test]
fn a_sprite_is_crisp_centred_tinted_and_see_through() {
    let rgba = [[255, 255, 255, 255], [255, 0, 0, 255], [9, 9, 9, 0], [255, 255, 0, 128]].concat();
    let mut list = with(Figure::sprite(Image::new(2, 2, rgba).into(), [20.0, 20.0], 5.0), Color([255, 128, 255, 255]));
    list.background = Color([0, 0, 64, 255]);
    let canvas = plain(&list);
    let row = |y| [14, 15, 19, 20, 24, 25].map(|x| canvas.at(x, y));
    assert_eq!(row(15), [0x40, 0xff_80ff, 0xff_80ff, 0xff_0000, 0xff_0000, 0x40]);
    assert_eq!(row(24), [0x40, 0x40, 0x40, 0x80_401f, 0x80_401f, 0x40]);
    assert_eq!([row(14), row(25)], [[0x40; 6]; 2]);
}

#[test]
fn each_pixel_of_a_scaled_flipped_and_freely_turned_part_is_the_texel_under_its_centre() {
    let (mut random, image) = (Pcg32::seed_from_u64(1), numbered(40, 30));
    for case in 0..120 {
        let part = ImagePart { corner: [7, 5], size: [random.random_range(1..=33), random.random_range(1..=25)] };
        let at = [random.random_range(-9.0..129.0), random.random_range(-9.0..99.0)];
        let scale = [(); 2].map(|()| random.random_range(0.2..6.0) * if random.random() { 1.0 } else { -1.0 });
        let angle = [random.random_range(-7.0..7.0), random.random_range(-1.0..1.0)][case % 2];
        let canvas = plain(&with(Figure::Sprite { image: image.clone(), part, at, scale, angle }, Color::WHITE));
        let (sine, cosine) = f32::sin_cos(angle);
        for (x, y) in canvas.places() {
            let [across, down] = [x as f32 + 0.5 - at[0], y as f32 + 0.5 - at[1]];
            let own = [across * cosine + down * sine, down * cosine - across * sine];
            let [u, v] = [0, 1].map(|axis| own[axis] / scale[axis] + f32::from(part.size[axis]) / 2.0);
            if [u, v].iter().all(|at| (at - at.round()).abs() > 0.02) {
                let inside = (0.0..part.size[0].into()).contains(&u) && (0.0..part.size[1].into()).contains(&v);
                let wanted = if inside { (u as u32 + 7) << 16 | (v as u32 + 5) << 8 | 0xff } else { 0 };
                assert_eq!(canvas.at(x, y), wanted, "case {case} at {x}, {y}");
            }
        }
    }
}

#[test]
fn a_sprite_whose_edges_fall_on_the_centres_of_pixels_shows_every_column_once() {
    for (scale, wanted) in [(1.0, [0, 1, 2, 3, 4]), (-1.0, [4, 3, 2, 1, 0])] {
        let canvas = plain(&with(whole(&numbered(5, 2), [20.0, 20.0], [scale, 1.0], 0.0), Color::WHITE));
        let shown = (0..120).map(|x| canvas.at(x, 20)).filter(|&pixel| pixel != 0);
        assert_eq!(shown.map(|pixel| pixel >> 16).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn sprite_tiles_leave_no_hole_at_any_scale_or_angle() {
    let image = numbered(16, 16);
    for (zoom, angle) in [(1.0, 0.0), (1.1, 0.0), (0.7, 0.4), (1.0, FRAC_PI_2), (1.3, PI / 4.0), (2.0, -2.0)] {
        let (mut list, (sine, cosine)) = (blank(), f32::sin_cos(angle));
        for [x, y] in (0..400).map(|tile| [tile % 20, tile / 20].map(|index| (index - 10) as f32 * 16.0 * zoom)) {
            let at = [60.0 + x * cosine - y * sine, 45.0 + x * sine + y * cosine];
            list.push(whole(&image, at, [zoom; 2], angle), Color::WHITE);
        }
        for size in [SIZE, [169, 127], [180, 135]] {
            assert!(!picture(&list, size, Effects::NONE).pixels.contains(&0), "{zoom}, {angle}, {size:?}");
        }
    }
}
