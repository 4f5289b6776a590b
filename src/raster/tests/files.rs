use std::io::{self, Cursor};

use super::*;
use crate::raster::palette::distance;
use crate::raster::{GifWriter, icon};

fn ring(x: f32) -> Canvas {
    let list = with(Figure::Circle { at: [x, 45.0], radius: 8.0, filled: false }, Color([255, 160, 0, 255]));
    picture(&DisplayList { background: Color([10, 20, 43, 255]), ..list }, SIZE, Effects::ALL)
}

/// Each frame of the GIF that `canvases` make: as a viewer shows it, its delay, and how many pixels it stores.
fn through_a_gif(canvases: &[Canvas]) -> Vec<(Canvas, u16, usize)> {
    let mut file = Vec::new();
    let mut writer = GifWriter::new(&mut file, SIZE).unwrap();
    (2..).zip(canvases).for_each(|(delay, canvas)| writer.frame(canvas, delay).unwrap());
    writer.finish().unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&file[..]).unwrap();
    let (mut shown, mut frames) =
        (plain(&with(solid_box([0.0; 2], [999.0; 2]), Color([255, 0, 255, 255]))), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, rgba) in frame.buffer.chunks(4).enumerate().filter(|(_, rgba)| rgba[3] > 0) {
            let color = u32::from_be_bytes([0, rgba[0], rgba[1], rgba[2]]);
            shown.pixels[(top + index / width) * 120 + left + index % width] = color;
        }
        frames.push((shown.clone(), frame.delay, frame.buffer.len() / 4));
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    frames
}

fn worst_error(a: &Canvas, b: &Canvas) -> u8 {
    a.pixels.iter().zip(&b.pixels).map(|(&a, &b)| distance(a, b)).max().unwrap()
}

#[test]
fn a_png_holds_the_very_pixels() {
    let (canvas, mut file) = (ring(30.0), Vec::new());
    canvas.write_png(&mut file).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut rgb = vec![0; 120 * 90 * 3];
    let info = reader.next_frame(&mut rgb).unwrap();
    assert_eq!([info.width, info.height], SIZE);
    assert!(rgb.into_iter().eq(canvas.pixels.into_iter().flat_map(channels)));
}

#[test]
fn a_gif_follows_what_moves_stores_only_what_changed_and_leaves_no_stain() {
    let canvases = [ring(20.0), ring(23.0), ring(23.0), ring(-99.0)];
    let frames = through_a_gif(&canvases);
    assert_eq!(frames.iter().map(|frame| frame.1).collect::<Vec<_>>(), [2, 3, 4, 5]);
    assert!(frames.iter().zip(&canvases).all(|(frame, canvas)| worst_error(&frame.0, canvas) <= 9));
    assert!(frames[1].2 < 120 * 90 / 4);
    assert_eq!(frames[2].2, 1);
    assert_eq!(frames[3].0, canvases[3]);
}

#[test]
fn a_gif_approximates_a_frame_of_thousands_of_colours() {
    let pixels =
        (0..120 * 90).map(|index| (index % 120 * 2) << 16 | (index / 120 * 2) << 8 | (index % 7 * 40)).collect();
    let canvas = Canvas { width: 120, height: 90, pixels };
    assert!(worst_error(&through_a_gif(std::slice::from_ref(&canvas))[0].0, &canvas) <= 48);
}

#[test]
fn impossible_sizes_and_full_disks_are_errors() {
    assert!(Canvas::default().write_png(io::sink()).is_err());
    assert!(ring(30.0).write_png(&mut [0; 64][..]).is_err());
    assert!(GifWriter::new(io::sink(), [0, 9]).is_err());
    assert!(GifWriter::new(io::sink(), [70_000, 9]).is_err());
    let error = GifWriter::new(io::sink(), [9, 9]).unwrap().frame(&ring(30.0), 2).unwrap_err();
    assert_eq!(error.to_string(), "a frame of 120 x 90 in a GIF of 9 x 9");
    assert!(GifWriter::new(&mut [0; 64][..], SIZE).unwrap().frame(&ring(30.0), 2).is_err());
}

#[test]
fn the_icon_is_a_bright_figure_on_a_tile_with_clear_corners() {
    for side in [16, 64] {
        let image = icon(side as u32);
        let pixels = image.rgba.as_chunks::<4>().0;
        assert_eq!((image.width as usize, image.height as usize, pixels.len()), (side, side, side * side));
        assert_eq!([pixels[0][3], pixels[side / 2][3]], [0, 255]);
        assert!((side..side * side / 3).contains(&pixels.iter().filter(|pixel| pixel[1] > 128).count()));
    }
    assert!(icon(0).rgba.is_empty());
}
