//! Reads the JSON that Aseprite exports beside a sheet, as a hash or as an array.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::{DIRECTIONS, Frame, Sheet, Tag, check_total};
use crate::model::image::{Image, check_size};
use crate::model::text::{decode, unknown};

/// Where the frames of an animation lie in one picture.
pub struct Export {
    /// The path that the picture was exported to.
    pub picture: String,
    frames: Vec<ExportedFrame>,
    tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct File {
    frames: Value,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    frame_tags: Vec<ExportedTag>,
}

#[derive(Deserialize)]
struct ExportedTag {
    name: String,
    from: usize,
    to: usize,
    direction: Option<String>,
    /// Aseprite writes this number as a string.
    #[serde(default)]
    repeat: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ExportedFrame {
    /// Its part of the picture. The size is the one that it has upright.
    frame: Rectangle,
    /// It lies in the picture turned a quarter clockwise.
    #[serde(default)]
    rotated: bool,
    /// Where that part was on the canvas before it was trimmed.
    sprite_source_size: Option<Rectangle>,
    /// The canvas.
    source_size: Option<Rectangle>,
    duration: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Rectangle {
    #[serde(default)]
    x: u16,
    #[serde(default)]
    y: u16,
    w: u16,
    h: u16,
}

impl Export {
    /// Reads the JSON file.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let wrong = |cause| format!("this is not the JSON of a sheet that Aseprite exported: {cause}");
        let File { frames, meta } = serde_json::from_str(&decode(bytes)).map_err(|error| wrong(error.to_string()))?;
        let frames = match frames {
            Value::Object(named) => Value::Array(named.into_values().collect()),
            listed => listed,
        };
        let frames: Vec<ExportedFrame> =
            serde_json::from_value(frames).map_err(|error| wrong(format!("in its frames, {error}")))?;
        let tags = meta.frame_tags.into_iter().map(ExportedTag::into_tag).collect::<Result<_, _>>()?;
        Ok(Self { picture: meta.image, frames, tags })
    }

    /// The frames in the order of the file, each cut from `picture` and put back where it was on its canvas.
    pub fn sheet(self, picture: &Image) -> Result<Sheet, String> {
        let areas = self.frames.iter().map(|frame| frame.canvas().map(|side| side as u64).iter().product::<u64>());
        check_total(self.frames.len(), areas.sum())?;
        let frames = self.frames.iter().enumerate().map(|(number, frame)| {
            let image = frame.cut(picture).map_err(|cause| format!("frame {number}: {cause}"))?;
            Ok(Frame { image: Arc::new(image), milliseconds: frame.duration.unwrap_or(100).max(1) })
        });
        Sheet::new(frames.collect::<Result<_, String>>()?, self.tags)
    }
}

impl ExportedTag {
    fn into_tag(self) -> Result<Tag, String> {
        let Self { name, from, to, direction, repeat } = self;
        let wanted = direction.as_deref().unwrap_or(DIRECTIONS[0]);
        let direction = DIRECTIONS.into_iter().find(|known| *known == wanted);
        let direction = direction.ok_or_else(|| unknown("direction", wanted, DIRECTIONS))?;
        Ok(Tag { name, from, to, direction, repeats: repeat.to_string().trim_matches('"').parse().unwrap_or(0) })
    }
}

impl ExportedFrame {
    /// The size of its whole picture.
    fn canvas(&self) -> [usize; 2] {
        let source = self.source_size.unwrap_or(self.frame);
        [source.w, source.h].map(usize::from)
    }

    fn cut(&self, picture: &Image) -> Result<Image, String> {
        let [x, y, wide, high] = [self.frame.x, self.frame.y, self.frame.w, self.frame.h].map(usize::from);
        let (across, down) = if self.rotated { (high, wide) } else { (wide, high) };
        let (stride, [width, height]) = (picture.width as usize, self.canvas());
        if x + across > stride || y + down > picture.height as usize {
            let (part, whole) = (format!("{across} x {down} pixels at {x}, {y}"), picture.height);
            return Err(format!("{part} reach outside the sheet, which is {stride} x {whole}"));
        }
        check_size(width, height)?;
        let kept = self.sprite_source_size.unwrap_or(Rectangle { x: 0, y: 0, ..self.frame });
        let [left, top, kept_wide, kept_high] = [kept.x, kept.y, kept.w, kept.h].map(usize::from);
        // The export's inner padding is in the part, but was not on the canvas.
        let padding = wide.saturating_sub(kept_wide).min(high.saturating_sub(kept_high)) / 2;
        let mut rgba = vec![[0; 4]; width * height];
        for row in 0..kept_high.min(high).min(height.saturating_sub(top)) {
            for column in 0..kept_wide.min(wide).min(width.saturating_sub(left)) {
                let (u, v) = (column + padding, row + padding);
                let (u, v) = if self.rotated { (high - 1 - v, u) } else { (u, v) };
                rgba[(top + row) * width + left + column] = picture.rgba.as_chunks().0[(y + v) * stride + x + u];
            }
        }
        Ok(Image::new(width as u32, height as u32, rgba.into_flattened()))
    }
}
