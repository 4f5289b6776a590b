//! Skipping the tiles that hold only the background must never show.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::*;

const VIEW: Point = [300.0, 200.0];

/// A few small figures of any kind. If `covered`, a box of the background's colour first touches every tile.
fn scattered(seed: u64, background: Color, covered: bool) -> DisplayList {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut list = DisplayList { wrap: seed.is_multiple_of(2), background, ..DisplayList::new(VIEW) };
    if covered {
        list.push(solid_box([0.0; 2], VIEW), background);
    }
    for _ in 0..random.random_range(0..4) {
        let [x, y] = VIEW.map(|side| random.random_range(-9.0..side + 9.0));
        let [a, b, c, d] = [(); 4].map(|()| random.random_range(1.0..50.0));
        let kind = random.random_range(0..18);
        let numbers = if [0, 5, 6].contains(&kind) { [x, y, x + a, y - b, x - c, y + d] } else { [x, y, a, b, c, d] };
        extremes::add(&mut list, kind, numbers, Color([255, random.random(), 99, 255]));
        if random.random_ratio(1, 4) {
            list.items.last_mut().unwrap().style = Style { line_width: c / 3.0, zoom: 1.0, angle: d };
        }
    }
    list
}

#[test]
fn a_sparse_frame_is_the_same_as_one_that_touches_every_tile_and_its_changes_rebuild_it() {
    let mut random = Pcg32::seed_from_u64(1);
    let (mut sparse, mut full, mut screen) = (Raster::new(), Raster::new(), Vec::new());
    for frame in 0..240 {
        let (size, pixel_art) = ([[300, 200], [347, 201], [610, 470]][frame / 80], frame % 80 >= 60);
        let background = [Color::BLACK, Color([20, 0, 60, 255])][frame / 25 % 2];
        let effects = Effects { glow: frame % 30 < 24, afterglow: frame % 20 < 17 };
        let (seed, cycles) = (random.random::<u64>(), random.random_range(0..3));
        let overlay = DisplayList { size: size.map(|side| side as f32), ..scattered(!seed, background, false) };
        for (raster, covered) in [(&mut sparse, false), (&mut full, true)] {
            if frame % 13 == 0 {
                raster.forget();
            }
            raster.render(&DisplayList { pixel_art, ..scattered(seed, background, covered) }, size, effects, cycles);
            if frame % 3 == 0 {
                raster.overlay(&overlay);
            }
        }
        let (canvas, changes) = sparse.take_changes();
        assert!(*canvas == full.canvas, "frame {frame}");
        screen.resize(canvas.pixels.len(), 1);
        for (change, y) in changes.iter().flat_map(|change| change.rows().map(move |y| (change, y))) {
            let start = y * size[0] as usize + change.left;
            screen[start..][..change.width].copy_from_slice(&canvas.pixels[start..][..change.width]);
        }
        assert!(screen == canvas.pixels, "the changes of frame {frame}");
    }
}

#[test]
fn only_the_surroundings_of_what_is_drawn_change_and_an_empty_frame_changes_nothing() {
    let mut raster = Raster::new();
    let mut changed_by = |list: &DisplayList| {
        raster.render(list, [1200, 900], Effects::ALL, 1);
        raster.take_changes().1.iter().map(|change| change.width * change.height).sum::<usize>()
    };
    assert_eq!(changed_by(&blank()), 1200 * 900);
    assert_eq!(changed_by(&blank()), 0);
    assert!((1..1200 * 900 / 8).contains(&changed_by(&with(line([50.0, 50.0], [55.0, 52.0]), Color::WHITE))));
    let fading: Vec<_> = (0..12).map(|_| changed_by(&blank())).collect();
    assert!(fading[1] > 0 && fading[11] == 0, "{fading:?}");
}
