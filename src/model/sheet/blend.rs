//! Aseprite's blend modes. Most are those of the W3C's "Compositing and Blending".

type Rgb = [f32; 3];

/// The product of two shares of 255, rounded.
pub fn product(a: u8, b: u8) -> u8 {
    ((u32::from(a) * u32::from(b) + 127) / 255) as u8
}

/// The pixel `above`, laid over `below` with an `opacity`, in the mode that has this number in Aseprite's files.
#[inline]
pub fn blended(below: [u8; 4], above: [u8; 4], opacity: u8, mode: u16) -> [u8; 4] {
    let cover = product(above[3], opacity);
    if cover == 0 {
        return below;
    } else if below[3] == 0 || cover == u8::MAX && mode == 0 {
        return [above[0], above[1], above[2], cover];
    }
    let color = if mode == 0 { above } else { mixed(below, above, cover, mode) };
    let alpha = cover + (below[3] - product(below[3], cover));
    let channel = |index: usize| {
        let [from, to] = [below[index], color[index]].map(i32::from);
        (from + (to - from) * i32::from(cover) / i32::from(alpha)) as u8
    };
    [channel(0), channel(1), channel(2), alpha]
}

/// The colour that `above` takes in a mode. The less there is below it, the more it keeps its own.
fn mixed(below: [u8; 4], above: [u8; 4], cover: u8, mode: u16) -> [u8; 4] {
    let share = |channel: u8| f32::from(channel) / 255.0;
    let ([back @ .., backing], [front @ .., _]) = (below.map(share), above.map(share));
    let mix = match mode {
        12 => with_lightness(with_saturation(front, saturation(back)), lightness(back)),
        13 => with_lightness(with_saturation(back, saturation(front)), lightness(back)),
        14 => with_lightness(front, lightness(back)),
        15 => with_lightness(back, lightness(front)),
        _ => [0, 1, 2].map(|index| mixed_channel(back[index], front[index], mode).clamp(0.0, 1.0)),
    };
    let weight = backing + (1.0 - backing) * backing * share(cover);
    let channel = |index: usize| ((front[index] + (mix[index] - front[index]) * weight) * 255.0).round() as u8;
    [channel(0), channel(1), channel(2), cover]
}

fn mixed_channel(back: f32, front: f32, mode: u16) -> f32 {
    let screen = |a: f32, b: f32| a + b - a * b;
    let hard_light = |a: f32, b: f32| if b < 0.5 { 2.0 * a * b } else { screen(a, 2.0 * b - 1.0) };
    let quotient = |a: f32, b: f32| if a == 0.0 { 0.0 } else { a / b };
    match mode {
        1 => back * front,
        2 => screen(back, front),
        3 => hard_light(front, back),
        4 => back.min(front),
        5 => back.max(front),
        6 => quotient(back, 1.0 - front),
        7 => 1.0 - quotient(1.0 - back, front),
        8 => hard_light(back, front),
        9 if front <= 0.5 => back - (1.0 - 2.0 * front) * back * (1.0 - back),
        9 => {
            let lightened = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
            back + (2.0 * front - 1.0) * (lightened - back)
        }
        10 => (back - front).abs(),
        11 => back + front - 2.0 * back * front,
        16 => back + front,
        17 => back - front,
        18 => quotient(back, front),
        _ => front,
    }
}

fn lightness([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// The least and the greatest channel.
fn extremes([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturation(color: Rgb) -> f32 {
    let (least, most) = extremes(color);
    most - least
}

fn with_saturation(color: Rgb, wanted: f32) -> Rgb {
    let (least, most) = extremes(color);
    color.map(|channel| if most > least { (channel - least) * wanted / (most - least) } else { 0.0 })
}

/// A colour that would leave the range of a channel is moved towards the grey of that lightness until it fits.
fn with_lightness(color: Rgb, wanted: f32) -> Rgb {
    let offsets = color.map(|channel| channel - lightness(color));
    let (least, most) = extremes(offsets);
    let fit = (wanted / least.abs()).min((1.0 - wanted) / most.abs()).min(1.0);
    offsets.map(|offset| wanted + offset * fit)
}
