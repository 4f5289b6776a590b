//! Pictures, fonts and cameras, from a game's files to a screenshot.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

use crate::support::{Outcome, Scratch, has, project};

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// 16 x 8, red on the left and blue on the right.
fn flag() -> RgbImage {
    RgbImage::from_fn(16, 8, |x, _| Rgb(if x < 8 { [255, 0, 0] } else { [0, 0, 255] }))
}

fn screenshot(game: &Scratch, arguments: &str) -> RgbImage {
    game.flyers(&format!("run game --screenshot out.png {arguments}")).ok();
    image::load_from_memory(&game.read("out.png")).unwrap().into_rgb8()
}

/// Checks a game made by [`Scratch::probe`], without its coin that needs data.
fn check(game: &Scratch) -> Outcome {
    game.write("game/game.lua", "return { coins = { go = function(fleets) fleets:add('probe') end } }");
    game.flyers("check game --frames 2")
}

fn font() -> Vec<u8> {
    std::fs::read(project().join("tests/samples/fonts/blocks.ttf")).unwrap()
}

#[test]
fn a_picture_is_known_by_its_content_wherever_it_is_and_whatever_it_is_called() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png};
    let files =
        [("a.jpg", Jpeg), ("b.png", Jpeg), ("ships/c.PNG", Png), ("d.Gif", Gif), ("e.bmp", Bmp), ("f.dat", Png)];
    let game = Scratch::probe(
        "function K:draw(s) for i, name in ipairs { 'a', 'b', 'ships/c', 'd', 'e', 'f' } do s:sprite(sprite(name), vec(500, 100 * i), 10) end end",
    );
    files.iter().for_each(|(name, format)| game.write(&format!("game/images/{name}"), encoded(flag(), *format)));
    let shown = screenshot(&game, "--frames 1");
    for (y, (name, _)) in (100..).step_by(100).zip(files) {
        let [left, right, outside] = [430, 570, 590].map(|x| shown.get_pixel(x, y).0);
        assert!(left[0] > 240 && left[2] < 16 && right[2] > 240 && outside == [0; 3], "{name}: {left:?} {right:?}");
    }
}

#[test]
fn a_photograph_is_turned_as_its_camera_noted() {
    let jpeg = encoded(flag(), ImageFormat::Jpeg);
    let quarter_turn = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let game =
        Scratch::probe("local photo = sprite 'photo' print(photo.width, photo.height, photo:pixel(4, 1) > '#f0')");
    game.write("game/images/photo.jpg", [&jpeg[..2], quarter_turn, &jpeg[2..]].concat());
    assert_eq!(game.prints(1), "8\t16\ttrue");
}

#[test]
fn a_picture_that_cannot_be_read_is_named_with_the_cause() {
    let mut huge = encoded(flag(), ImageFormat::Bmp);
    huge[18..26].copy_from_slice(&[30_000u32.to_le_bytes(), 20_000u32.to_le_bytes()].concat());
    let save_as = "save it as PNG, JPEG, GIF or BMP";
    let cases: [(&[u8], &[&str]); 6] = [
        (b"RIFF\x10\0\0\0WEBPVP8 ", &["WebP", save_as]),
        (b"II*\0\x08\0\0\0", &["TIFF", save_as]),
        (b"<svg></svg>", &["SVG", save_as]),
        (b"", &["empty"]),
        (&encoded(flag(), ImageFormat::Png)[..50], &["not a PNG that can be read"]),
        (&huge, &["30000 x 20000; each side must be 1 to 16384"]),
    ];
    for (content, parts) in cases {
        let game = Scratch::probe("sprite 'odd'");
        game.write("game/images/odd.jpg", content);
        game.flyers("run game --frames 1").fails(1, parts).fails(1, &["images/odd.jpg"]);
    }
}

#[test]
fn a_picture_or_a_font_that_nothing_asks_for_stops_nothing_but_check_tells_of_it() {
    let game = Scratch::probe("");
    game.write("game/images/art/hero.webp", b"RIFF\x10\0\0\0WEBPVP8 ");
    game.write("game/fonts/title.ttf", &font()[..200]);
    game.write("game/fonts/OFL.txt", "A licence");
    game.flyers("run game --frames 1").ok();
    assert!(!check(&game).fails(0, &["hero.webp", "WebP", "title.ttf", "damaged"]).err.contains("OFL"));
}

#[test]
fn a_file_that_cut_up_a_sheet_runs_again_when_the_sheet_changes() {
    let game = Scratch::probe(
        "local frames = sprite('sheet'):frames(8, 8) function K:init() self.first = frames[2] end
         function K:draw(s) print(#frames) s:sprite(self.first, vec(9, 9)) end",
    );
    let save = |width| game.write("game/images/sheet.png", encoded(RgbImage::new(width, 8), ImageFormat::Png));
    save(16);
    let mut live = game.start(&[]);
    assert_eq!(live.run(1), "2");
    save(24);
    live.0.reload();
    assert_eq!(live.run(1), "3");
    save(8);
    live.0.reload();
    assert_eq!(live.run_on(1), "1");
    has(&live.errors(), &["this frame lies outside its sheet, which is now 8 x 8"]);
}

#[test]
fn a_font_lasts_for_one_draw_and_measures_its_own_text() {
    let game = Scratch::probe(
        "function K:draw(s) print(s:text_width('HI', 100) // 1) s:font 'Blocks' print(s:text_width('HI', 100) // 1) s:text('I', vec(100, 100), 100) end",
    );
    game.write("game/fonts/blocks.ttf", font());
    assert_eq!(game.prints(2), "179.0 160.0 179.0 160.0");
    let shown = screenshot(&game, "--frames 1");
    assert_eq!(
        [[101, 101], [118, 198], [125, 150]].map(|[x, y]| shown.get_pixel(x, y).0[0] > 200),
        [true, true, false]
    );

    game.write("game/fonts/blocks.ttf", &font()[..200]);
    game.flyers("run game --frames 1").fails(1, &["fonts/blocks.ttf: this font is damaged or cut short"]);
    game.delete("game/fonts/blocks.ttf");
    game.flyers("run game --frames 1").fails(1, &["unknown font", "fonts/"]);
}

#[test]
fn characters_that_cannot_be_drawn_give_one_warning_that_names_them() {
    let game = Scratch::probe("function K:draw(s) s:text('Счёт Año über Điểm', vec(9, 9)) end");
    assert_eq!(game.flyers("run game --frames 3").err, "");
    let game = Scratch::probe("function K:draw(s) s:text('得点 得', vec(9, 9)) s:text('한', vec(9, 9)) end");
    let err = game.flyers("run game --frames 3").fails(0, &["probe.lua:2", "得 (U+5F97), 点 (U+70B9);", "fonts/"]).err;
    assert_eq!(err.matches("fonts/").count(), 1);
    check(&game).ok();
}

#[test]
fn a_wrong_zoom_angle_or_colors_is_an_error_and_a_hitbox_that_is_no_box_gets_a_warning() {
    for (call, message) in [
        ("sprite { 'r', colors = { 'red' } }", "colors should"),
        ("s:camera(nil, 'near')", "the zoom should"),
        ("s:sprite(sprite { '#' }, vec(50, 50), 20, nil, 'left')", "the angle should"),
    ] {
        Scratch::probe(&format!("function K:draw(s) {call} end")).flyers("run game --frames 1").fails(1, &[message]);
    }
    check(&Scratch::probe("K.hitbox = { width = 4, height = 4 }")).fails(0, &["use space.box"]);
}

#[test]
fn a_changed_picture_is_drawn_as_it_was_at_each_call_and_is_rewound_and_verified() {
    let game = Scratch::probe(
        "local p, x = sprite({ ('#'):rep(40) }):copy(), 0
         function K:draw(s) s:sprite(p, vec(500, 100), 10) p:set(x, 0, p:pixel(x, 0) and 'red' or 'blue') p:set(x + 1, 0) x = x + 1 s:sprite(p, vec(500, 200), 10) end",
    );
    let straight = screenshot(&game, "--frames 30 --record out");
    let column = |y| [305, 585, 595, 605, 615].map(|x| straight.get_pixel(x, y).0);
    let ([red, blue], [black, white]) = ([[255, 0, 0], [0, 0, 255]], [[0; 3], [255; 3]]);
    assert_eq!(column(100), [red, blue, black, white, white]);
    assert_eq!(column(200), [red, blue, blue, black, white]);
    assert!(screenshot(&game, "--frames 30 --rewind 20@25") == straight);
    has(&game.flyers("replay out --verify").ok(), &["verified"]);
}

#[test]
fn redrawing_a_large_picture_again_and_again_is_stopped() {
    let game = Scratch::probe(
        "local rows = {} for y = 1, 1024 do rows[y] = ('#'):rep(1024) end local p = sprite(rows):copy()
         function K:draw(s) for x = 0, 99 do p:set(x, 0) s:sprite(p, vec(-9e3, 0), 0) end end",
    );
    game.flyers("run game --frames 1").fails(1, &["too much drawing", "128 MB"]);
}

#[test]
fn sounds_pan_through_the_look() {
    let loudness = |look: &str| {
        let game = Scratch::probe(&format!("function K:init() {look} sound.play('shot', vec(900, 400)) end"));
        game.flyers("run game --frames 10 --wav out.wav").ok();
        let mut sums = [0u64; 2];
        for (index, sample) in game.read("out.wav")[100..].as_chunks().0.iter().enumerate() {
            sums[index % 2] += u64::from(i16::from_le_bytes(*sample).unsigned_abs());
        }
        sums
    };
    let ([left, right], across_the_edge) = (loudness(""), loudness("space.look(vec(100, 400), 2)"));
    assert!(right > left && across_the_edge[0] > across_the_edge[1], "{left} {right} {across_the_edge:?}");
}

#[test]
fn pixel_art_has_no_grey_measures_its_own_font_and_makes_a_gif_at_a_whole_multiple() {
    let game = Scratch::probe(
        "function K:draw(s) s:circle(vec(40.3, 30), 20) print(s:text('one two', vec(9.5, 9), nil, nil, { width = 30 })) end",
    );
    let settings = "size = { 100, 60 }, pixel_art = true, coins = { go = function(fleets) fleets:add('probe') end }";
    game.write("game/game.lua", format!("return {{ {settings} }}"));
    assert_eq!(game.flyers("run game --frames 1").ok().trim(), "vec(18, 19)");
    let shown = screenshot(&game, "--frames 3 --record r.flyrec");
    assert!(shown.pixels().all(|pixel| [[0; 3], [255; 3]].contains(&pixel.0)));
    game.flyers("replay r.flyrec --gif r.gif").ok();
    let gif = image::load_from_memory(&game.read("r.gif")).unwrap().into_rgb8();
    assert_eq!(gif, RgbImage::from_fn(600, 360, |x, y| *shown.get_pixel(x / 6, y / 6)));
}
