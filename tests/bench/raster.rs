//! How fast display lists become pixels: `cargo bench --bench raster`.

#[path = "../../src/model/mod.rs"]
#[allow(unused, reason = "included whole, so that the crate need not make it public")]
mod model;
#[path = "../../src/raster/mod.rs"]
#[allow(unused, reason = "included whole, so that the crate need not make it public")]
mod raster;

use std::f32::consts::TAU;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use model::color::Color;
use model::display::{Align, DisplayList, Figure, Image, ImagePart, Point, Stroke, TextFlow};
use model::font::FileFont;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use raster::{Effects, Raster};

const VIEW: Point = [1024.0, 768.0];
const SIZE: [u32; 2] = [1024, 768];
const FRAME_MS: f64 = 1000.0 / 60.0;
const SAMPLES: usize = 41;

fn main() {
    println!("Medians of {SAMPLES} samples, with the least in brackets.\n");
    println!("5,000 small outlines at 1024 x 768, with no effects");
    against_tiny_skia("10 corners, radius 6 to 14", &outlines(5000, 10, 10.0, 0));
    against_tiny_skia("3 corners, radius 4 to 8", &outlines(5000, 3, 6.0, 0));

    println!("\nSprites of 16 x 16 at 1024 x 768, with every effect, as a share of {FRAME_MS:.1} ms");
    drawn("5,000 turned", |cycle| turned_sprites(cycle, Color::WHITE));
    drawn("the same, tinted and translucent", |cycle| turned_sprites(cycle, Color([255, 128, 64, 128])));
    drawn("a screen of tiles", tiles);
    drawn("4,000 filled triangles", filled_triangles);

    println!("\nWhat 32 lights and darkness add to that screen of tiles");
    added("radius 200", |cycle| lit_tiles(cycle, 200.0, false));
    added("radius 200, each cut to 48 rays", |cycle| lit_tiles(cycle, 200.0, true));
    added("each as large as the screen", |cycle| lit_tiles(cycle, 1280.0, false));

    println!("\nA page of text at 1024 x 768, with every effect");
    let font = Arc::new(FileFont::decode(include_bytes!("../samples/fonts/blocks.ttf")).expect("the sample is sound"));
    drawn("in the built-in font", |_| page_of_text());
    drawn("wrapped, in a font file", |_| page_in_file(&font, 0));
    drawn("the same, new in every frame", |cycle| page_in_file(&font, cycle));

    println!("\nScrolling pixel art of 320 x 180 with 8 lights, drawn as a window asks for it");
    for window in [[960, 540], [3840, 2160]] {
        let (mut raster, name) = (Raster::new(), format!("{} x {}", window[0], window[1]));
        report(&name, pixel_art, |list| {
            let divisor = raster::pixel_art_divisor(list, window, false, 1);
            black_box(raster.render(list, window.map(|side| side / divisor), Effects::NONE, 1));
        });
    }

    for (size, divisor) in [(SIZE, 1), ([1920, 1080], 1), ([3840, 2160], 1), ([3840, 2160], 2)] {
        let [width, height] = size;
        println!("\nEvery effect, {} rows drawn and copied to a window of {width} x {height}", height / divisor);
        frames("empty frame", size, divisor, |_| DisplayList::new(VIEW));
        frames("arcade frame", size, divisor, arcade_frame);
        frames("4,000 triangles", size, divisor, |cycle| outlines(4000, 3, 6.0, cycle));
        frames("page of text", size, divisor, |_| page_of_text());
    }

    println!("\nThe most that a script can draw, cut short by the budget, at 1024 x 768");
    for (name, list) in floods() {
        let mut raster = Raster::new();
        let times = (0..3).map(|_| milliseconds(|| raster.render(&list, SIZE, Effects::ALL, 1)));
        println!("  {name:<34}{:7.1} ms at least", times.fold(f64::INFINITY, f64::min));
    }
}

/// Both sides clear the picture and draw the same list. They take turns, so other load falls on both alike.
fn against_tiny_skia(name: &str, list: &DisplayList) {
    let mut raster = Raster::new();
    let mut pixmap = tiny_skia::Pixmap::new(SIZE[0], SIZE[1]).expect("the size is not zero");
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..SAMPLES {
        ours.push(milliseconds(|| raster.render(list, SIZE, Effects::NONE, 1)));
        theirs.push(milliseconds(|| hairlines(list, &mut pixmap)));
    }
    let canvas = raster.render(list, SIZE, Effects::NONE, 1);
    let pairs = canvas.pixels.iter().zip(pixmap.pixels());
    let missed = pairs.filter(|(ours, theirs)| **ours == 0 && theirs.green() > 127).count();
    assert!(missed < canvas.pixels.len() / 1000, "{missed} pixels that tiny-skia lit are dark");

    let ([ours, our_least], [theirs, their_least]) = (summary(ours), summary(theirs));
    println!(
        "  {name:<34}{ours:7.2} ms ({our_least:.2}), tiny-skia {theirs:.2} ms ({their_least:.2}): {:.1}x ({:.1}x)",
        theirs / ours,
        their_least / our_least
    );
}

fn hairlines(list: &DisplayList, pixmap: &mut tiny_skia::Pixmap) {
    pixmap.fill(tiny_skia::Color::BLACK);
    let hairline = tiny_skia::Stroke { width: 0.0, ..Default::default() };
    let mut paint = tiny_skia::Paint { anti_alias: true, ..Default::default() };
    let mut builder = tiny_skia::PathBuilder::new();
    for item in &list.items {
        let Figure::Path { points, .. } = &item.figure else { unreachable!("the list is all outlines") };
        let points = list.points_of(points);
        builder.move_to(points[0][0], points[0][1]);
        points[1..].iter().for_each(|&[x, y]| builder.line_to(x, y));
        builder.close();
        let path = builder.finish().expect("the outline has corners");
        let Color([red, green, blue, alpha]) = item.color;
        paint.set_color_rgba8(red, green, blue, alpha);
        pixmap.stroke_path(&path, &paint, &hairline, tiny_skia::Transform::identity(), None);
        builder = path.clear();
    }
}

/// Times the drawing alone, at the default size.
fn drawn(name: &str, scene: impl Fn(usize) -> DisplayList) {
    let mut raster = Raster::new();
    report(name, scene, |list| _ = black_box(raster.render(list, SIZE, Effects::ALL, 1)));
}

/// Times how much longer a scene takes than the [`tiles`] alone. The two take turns.
fn added(name: &str, scene: impl Fn(usize) -> DisplayList) {
    let mut rasters = [Raster::new(), Raster::new()];
    let [[plain, plain_least], [lit, lit_least]] = {
        let mut times = [Vec::new(), Vec::new()];
        for (side, list) in (0..SAMPLES).flat_map(|cycle| [tiles(cycle), scene(cycle)].into_iter().enumerate()) {
            times[side].push(milliseconds(|| rasters[side].render(&list, SIZE, Effects::ALL, 1)));
        }
        times.map(summary)
    };
    println!("  {name:<34}{:7.2} ms ({:.2})", lit - plain, lit_least - plain_least);
}

/// Times what the software renderer does for each frame before the desktop takes over.
fn frames(name: &str, window: [u32; 2], divisor: u32, scene: impl Fn(usize) -> DisplayList) {
    let (mut raster, mut screen) = (Raster::new(), vec![0; (window[0] * window[1]) as usize]);
    report(name, scene, |list| {
        raster.render(list, window.map(|side| side / divisor), Effects::ALL, 1);
        let (canvas, changes) = raster.take_changes();
        changes.into_iter().for_each(|area| canvas.enlarge_into(area, divisor, black_box(&mut screen), window));
    });
}

fn report(name: &str, scene: impl Fn(usize) -> DisplayList, mut show: impl FnMut(&DisplayList)) {
    let [median, least] = summary((0..SAMPLES).map(scene).map(|list| milliseconds(|| show(&list))).collect());
    println!("  {name:<34}{median:7.2} ms ({least:.2}): {:.0}%", 100.0 * median / FRAME_MS);
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

/// The median and the least.
fn summary(mut times: Vec<f64>) -> [f64; 2] {
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[0]]
}

/// Where something that drifts at random has got to by `cycle`.
fn drifted(random: &mut Pcg32, cycle: usize) -> Point {
    VIEW.map(|side| (random.random_range(0.0..side) + random.random_range(-3.0..3.0) * cycle as f32).rem_euclid(side))
}

/// Ragged outlines of about `radius`, all over the view.
fn outlines(count: usize, corners: usize, radius: f32, cycle: usize) -> DisplayList {
    let mut random = Pcg32::seed_from_u64(1);
    let mut list = DisplayList::new(VIEW);
    for _ in 0..count {
        let ([x, y], turn) = (drifted(&mut random, cycle), random.random_range(0.0..TAU));
        let color = Color([random.random(), 255, random.random(), 255]);
        let points = (0..corners).map(|corner| {
            let (sine, cosine) = (turn + TAU * corner as f32 / corners as f32).sin_cos();
            let reach = radius * random.random_range(0.6..1.4);
            [x + reach * cosine, y + reach * sine]
        });
        list.push_path(points, Stroke::Closed, color);
    }
    list
}

/// A busy moment in a game that wraps: 30 large outlines, 200 fading sparks, shots, a ring, a score and a title.
fn arcade_frame(cycle: usize) -> DisplayList {
    let mut random = Pcg32::seed_from_u64(2);
    let mut list = DisplayList { wrap: true, ..outlines(30, 12, 36.0, cycle) };
    for _ in 0..200 {
        let [x, y] = drifted(&mut random, cycle);
        list.push(Figure::Line { from: [x, y], to: [x + 4.0, y + 3.0] }, Color([255, 200, 90, random.random()]));
    }
    for _ in 0..8 {
        list.push(Figure::Circle { at: drifted(&mut random, cycle), radius: 2.0, filled: true }, Color::WHITE);
    }
    list.push(Figure::Circle { at: [300.0, 400.0], radius: 4.0 * cycle as f32, filled: false }, Color::WHITE);
    list.push_text(&format!("{:06}", 10 * cycle), [40.0, 20.0], 24.0, Color::WHITE, Align::Left);
    list.push_text("GAME OVER", [512.0, 250.0], 56.0, Color::WHITE, Align::Center);
    list.push_text("Press Enter to play again", [512.0, 700.0], 14.0, Color::WHITE, Align::Center);
    list
}

/// A sheet of 8 x 8 frames of noise. Unless it is `opaque`, a quarter of its pixels are clear.
fn sheet(opaque: bool) -> Arc<Image> {
    let mut random = Pcg32::seed_from_u64(3);
    let mut pixel =
        |_| [random.random(), random.random(), 200, if opaque || random.random_ratio(3, 4) { 255 } else { 0 }];
    Image::new(128, 128, (0..128 * 128).flat_map(&mut pixel).collect()).into()
}

/// Frame number `index` of a [`sheet`].
fn sprite(sheet: &Arc<Image>, index: u16, at: Point, angle: f32) -> Figure {
    let part = ImagePart { corner: [index % 8 * 16, index / 8 % 8 * 16], size: [16; 2] };
    Figure::Sprite { image: sheet.clone(), part, at, scale: [1.0; 2], angle }
}

fn turned_sprites(cycle: usize, tint: Color) -> DisplayList {
    let (mut random, mut list, sheet) = (Pcg32::seed_from_u64(4), DisplayList::new(VIEW), sheet(false));
    for index in 0..5000 {
        let (at, angle) = (drifted(&mut random, cycle), random.random_range(0.0..TAU) + cycle as f32 / 20.0);
        list.push(sprite(&sheet, index, at, angle), tint);
    }
    list
}

/// A map that covers the view and scrolls.
fn tiles(cycle: usize) -> DisplayList {
    let (mut list, sheet, scrolled) = (DisplayList::new(VIEW), sheet(true), cycle as f32 * 1.3 % 16.0);
    for index in 0..65 * 49 {
        let at = [index % 65, index / 65].map(|cell| f32::from(cell) * 16.0 + 8.0 - scrolled);
        list.push(sprite(&sheet, index * 7, at, 0.0), Color::WHITE);
    }
    list
}

fn filled_triangles(cycle: usize) -> DisplayList {
    let mut list = outlines(4000, 3, 6.0, cycle);
    for item in &mut list.items {
        if let Figure::Path { stroke, .. } = &mut item.figure {
            *stroke = Stroke::Filled;
        }
    }
    list
}

fn lit_tiles(cycle: usize, radius: f32, cut: bool) -> DisplayList {
    let mut list = tiles(cycle);
    add_lights(&mut list, 32, radius, if cut { 48 } else { 0 }, cycle);
    list
}

/// Adds drifting lights, each cut to a ragged outline of so many `rays`, and the darkness that shows them.
fn add_lights(list: &mut DisplayList, count: usize, radius: f32, rays: usize, cycle: usize) {
    let mut random = Pcg32::seed_from_u64(5);
    for _ in 0..count {
        let at = drifted(&mut random, cycle).map(|at| at * list.size[0] / VIEW[0]);
        let color = Color([random.random(), random.random(), random.random(), 255]);
        let cut = list.add_points((0..rays).map(|ray| {
            let ((sine, cosine), reach) = ((TAU * ray as f32 / rays as f32).sin_cos(), random.random_range(0.5..1.0));
            [at[0] + radius * reach * cosine, at[1] + radius * reach * sine]
        }));
        list.push(Figure::Light { at, radius, cut }, color);
    }
    list.push(Figure::Darkness, Color([30, 30, 60, 255]));
}

fn pixel_art(cycle: usize) -> DisplayList {
    let mut list = DisplayList { size: [320.0, 180.0], pixel_art: true, ..tiles(cycle) };
    list.items.retain(|item| matches!(item.figure, Figure::Sprite { at: [..336.0, ..196.0], .. }));
    add_lights(&mut list, 8, 60.0, 0, cycle);
    list
}

/// About as many letters as [`page_of_text`] has, in one paragraph that begins with a `number`.
fn page_in_file(font: &Arc<FileFont>, number: usize) -> DisplayList {
    let mut list = DisplayList::new(VIEW);
    let text = list.add_text(&format!("{number} {}", "HOIIHIOIHIOH IOHIIOHIIHOI ".repeat(125)));
    let flow = TextFlow { width: 84.0, ..TextFlow::whole(Align::Left) };
    list.push(Figure::Text { text, at: [8.0; 2], size: 12.0, flow, font: Some(font.clone()) }, Color::WHITE);
    list
}

fn page_of_text() -> DisplayList {
    let mut list = DisplayList::new(VIEW);
    let line = "comet.lua:42: attempt to index a nil value (field 'velocity') in Comet:move, flyer 17 of 230\n";
    list.push_text(&line.repeat(36), [8.0, 8.0], 12.0, Color::WHITE, Align::Left);
    list
}

/// Lists of as many drawing calls as a script may make, each of them large.
fn floods() -> impl Iterator<Item = (&'static str, DisplayList)> {
    const TINT: Color = Color([255, 128, 64, 128]);
    const ZIGZAG: [Point; 4] = [[0.0, 0.0], [1024.0, 760.0], [1020.0, 0.0], [0.0, 768.0]];
    type Call = fn(&mut DisplayList);
    let calls: [(&str, Call); 9] = [
        ("opaque boxes", |list| list.push(Figure::Rect { at: [0.0; 2], size: VIEW, filled: true }, Color::WHITE)),
        ("translucent discs", |list| list.push(Figure::Circle { at: [512.0; 2], radius: 700.0, filled: true }, TINT)),
        ("rings", |list| list.push(Figure::Circle { at: [512.0, 384.0], radius: 380.0, filled: false }, TINT)),
        ("outlines", |list| list.push_path(ZIGZAG, Stroke::Closed, TINT)),
        ("polygons", |list| list.push_path(ZIGZAG, Stroke::Filled, TINT)),
        ("sprites", |list| {
            let image = Arc::new(Image::new(1, 1, vec![200; 4]));
            let part = ImagePart::all_of(&image);
            list.push(Figure::Sprite { image, part, at: [512.0, 384.0], scale: [1024.0; 2], angle: 0.0 }, TINT);
        }),
        ("lights and darkness", |list| {
            let light = Figure::Light { at: [512.0, 384.0], radius: 700.0, cut: list.add_points(ZIGZAG) };
            list.push(if list.items.len() % 2 == 0 { light } else { Figure::Darkness }, TINT);
        }),
        ("huge text", |list| list.push_text("@", [0.0; 2], 700.0, TINT, Align::Left)),
        ("text of every size", |list| {
            let size = 5.0 + (list.items.len() % 108) as f32 / 4.0;
            let text: String =
                (0..8).map(|index| char::from(33 + ((list.items.len() / 108 * 8 + index) % 94) as u8)).collect();
            list.push_text(&text, [9.0; 2], size, TINT, Align::Left);
        }),
    ];
    calls.into_iter().map(|(name, call)| {
        let mut list = DisplayList { wrap: true, ..DisplayList::new(VIEW) };
        (0..model::limits::DRAWING_CALLS).for_each(|_| call(&mut list));
        (name, list)
    })
}
