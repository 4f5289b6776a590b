use super::*;
use crate::model::display::Align;

const GLOW: Effects = Effects { glow: true, afterglow: false };
const AFTERGLOW: Effects = Effects { glow: false, afterglow: true };

fn dash() -> DisplayList {
    with(line([40.0, 40.5], [80.0, 40.5]), Color([0, 255, 255, 255]))
}

/// A raster that has just shown `list`.
fn after(list: &DisplayList) -> Raster {
    let mut raster = Raster::new();
    raster.render(list, SIZE, AFTERGLOW, 1);
    raster
}

#[test]
fn a_line_stays_crisp_inside_a_halo_of_its_own_colour_that_falls_away() {
    let canvas = picture(&dash(), SIZE, GLOW);
    assert_eq!(canvas.at(60, 40), 0x00_ffff);
    let halo = [43, 48, 56, 85].map(|y| canvas.green(60, y));
    assert!(halo[0] < 80 && halo.is_sorted_by(|near, far| near > far) && halo[3] == 0, "{halo:?}");
    assert!(canvas.pixels.iter().all(|pixel| pixel >> 16 == 0));
}

#[test]
fn the_halo_is_centred_on_its_line_and_does_not_leak_round_the_edges() {
    let canvas = picture(&with(solid_box([58.0, 38.0], [4.0; 2]), Color::WHITE), SIZE, GLOW);
    for gap in 3..12 {
        let around = [(60 + gap, 40), (59 - gap, 40), (60, 40 + gap), (60, 39 - gap)].map(|(x, y)| canvas.green(x, y));
        assert!(around[0] > 0 && around.iter().all(|side| side.abs_diff(around[0]) <= 1), "{around:?}");
    }
    let edge = picture(&with(line([119.0, 0.0], [119.0, 90.0]), Color::WHITE), SIZE, GLOW);
    assert!((0..90).all(|y| edge.at(0, y) == 0));
}

#[test]
fn backgrounds_large_fills_and_tiles_keep_their_colours() {
    let mut list = DisplayList { background: Color([90, 140, 220, 255]), ..blank() };
    list.push(Figure::Circle { at: [90.0, 60.0], radius: 25.0, filled: true }, Color([250, 200, 0, 255]));
    for tile in 0..25 {
        list.push(solid_box([(tile % 5 * 8) as f32, (tile / 5 * 8) as f32], [8.0; 2]), Color([200, 180, 160, 255]));
    }
    assert_eq!(after(&list).render(&list, SIZE, Effects::ALL, 1), &plain(&list));
}

#[test]
fn an_opaque_fill_hides_a_line_with_its_glow() {
    let mut list = dash();
    list.push(solid_box([30.0; 2], [60.0, 20.0]), Color::BLACK);
    assert_eq!(picture(&list, SIZE, Effects::ALL).ink(), 0.0);
}

#[test]
fn the_afterglow_fades_to_nothing_within_a_few_cycles() {
    let mut raster = after(&dash());
    let left: Vec<_> = (0..8).map(|_| raster.render(&blank(), SIZE, AFTERGLOW, 1).green(60, 40)).collect();
    assert!((50..128).contains(&left[0]) && left[..4].is_sorted_by(|early, late| early > late), "{left:?}");
    assert_eq!(raster.render(&blank(), SIZE, AFTERGLOW, 0), &plain(&blank()));
}

#[test]
fn the_afterglow_fades_by_cycles_and_not_by_renders() {
    let mut stepped = after(&dash());
    stepped.render(&blank(), SIZE, AFTERGLOW, 1);
    let second = stepped.render(&blank(), SIZE, AFTERGLOW, 1).clone();
    assert_eq!(stepped.render(&blank(), SIZE, AFTERGLOW, 0), &second);
    let jumped = after(&dash()).render(&blank(), SIZE, AFTERGLOW, 2).green(60, 40);
    assert!(jumped > 0 && jumped.abs_diff(second.green(60, 40)) <= 2);
    assert_eq!(after(&dash()).render(&blank(), SIZE, AFTERGLOW, u32::MAX).ink(), 0.0);
}

#[test]
fn what_stands_still_gets_no_brighter() {
    assert_eq!(after(&dash()).render(&dash(), SIZE, AFTERGLOW, 1), &plain(&dash()));
}

#[test]
fn forgetting_resizing_or_switching_it_off_drops_the_afterglow() {
    let mut raster = after(&dash());
    raster.forget();
    assert_eq!(raster.render(&blank(), SIZE, AFTERGLOW, 1).ink(), 0.0);
    assert_eq!(after(&dash()).render(&blank(), [124, 93], AFTERGLOW, 1).ink(), 0.0);
    assert_eq!(after(&dash()).render(&blank(), SIZE, Effects::NONE, 1).ink(), 0.0);
}

#[test]
fn text_glows_but_leaves_no_afterglow() {
    for size in [12.0, 50.0] {
        let mut list = blank();
        list.push_text("88", [10.0, 10.0], size, Color::WHITE, Align::Left);
        assert!(picture(&list, SIZE, GLOW).ink() > plain(&list).ink() * 1.2);
        assert_eq!(after(&list).render(&blank(), SIZE, AFTERGLOW, 1).ink(), 0.0);
    }
}

#[test]
fn a_scene_full_of_lines_does_not_smear_as_it_scrolls() {
    let grid = |shift: f32| {
        let mut list = blank();
        for x in (0..8).map(|column| column as f32 * 15.0 + shift) {
            list.push(line([x, 0.0], [x, 90.0]), Color::WHITE);
        }
        list
    };
    let scrolled = after(&grid(0.5)).render(&grid(4.5), SIZE, AFTERGLOW, 1).ink();
    assert_near(scrolled, plain(&grid(4.5)).ink(), 0.08);
}
