//! The loop that a file asks for: in its tags, or in the sampler chunk of a WAV file, which a FLAC file may carry too.

use symphonia::core::formats::{Attachment, FormatReader};
use symphonia::core::meta::{RawTag, RawValue};

use crate::model::text::quoted;

/// The first frame of a loop and, unless it runs to the end of the file, the frame after its last.
pub type Points = (u64, Option<u64>);

/// The first loop in the body of a `smpl` chunk, which names its last frame rather than the one after.
pub fn in_sampler_chunk(body: &[u8]) -> Option<Points> {
    let number = |at: usize| Some(u64::from(u32::from_le_bytes(*body.get(at..)?.first_chunk()?)));
    let (loops, first, last) = (number(28)?, number(44)?, number(48)?);
    (loops > 0).then_some((first, (last > 0).then_some(last + 1)))
}

/// The loop that the tags or attachments of a file give, if any. It has `rate` frames in a second.
pub fn in_metadata(reader: &mut dyn FormatReader, rate: u32) -> Result<Option<Points>, String> {
    let tags = tags(reader);
    let find = |wanted: &str| {
        let Some((name, text)) = tags.iter().find(|(name, _)| name.replace(['_', '-', ' '], "") == wanted) else {
            return Ok(None);
        };
        let unreadable = || format!("its {name} is {}, which is neither a count of samples nor a time", quoted(text));
        frames(text.trim(), rate).map(Some).ok_or_else(unreadable)
    };
    // Taggers write a length or an end of 0 for a loop that runs to the end of the file.
    let [length, end] = [find("LOOPLENGTH")?, find("LOOPEND")?].map(|frames| frames.filter(|frames| *frames > 0));
    Ok(match find("LOOPSTART")? {
        None if length.or(end).is_none() => reader.attachments().iter().find_map(|attachment| match attachment {
            Attachment::VendorData(it) => in_sampler_chunk(it.data.strip_prefix(b"smpl")?.get(4..)?),
            Attachment::File(_) => None,
        }),
        start => {
            let start = start.unwrap_or(0);
            Some((start, length.map(|length| start.saturating_add(length)).or(end)))
        }
    })
}

/// The name, in capitals, and the text of each tag.
fn tags(reader: &mut dyn FormatReader) -> Vec<(String, String)> {
    let text = |value: &RawValue| match value {
        RawValue::String(text) => Some(text.to_string()),
        RawValue::StringList(texts) => texts.first().cloned(),
        _ => None,
    };
    let pair = |tag: &RawTag| {
        // An MP3 file keeps such a tag in a frame called TXXX, with the name as its description.
        let description = tag.sub_fields.iter().flatten().find_map(|field| text(&field.value));
        Some((description.unwrap_or_else(|| tag.key.clone()).to_ascii_uppercase(), text(&tag.value)?))
    };
    let (mut metadata, mut found) = (reader.metadata(), Vec::new());
    while let Some(revision) = metadata.current() {
        let tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
        found.extend(revision.media.tags.iter().chain(tracks).filter_map(|tag| pair(&tag.raw)));
        if metadata.pop().is_none() {
            break;
        }
    }
    found
}

/// A whole number is a count of frames. `12.5`, `0:12.5` and `0:00:12.5` are times.
fn frames(text: &str, rate: u32) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let part = |part: &str| part.parse::<f64>().ok().filter(|number| (0.0..1e9).contains(number));
        let seconds = text.split(':').try_fold(0.0, |sum, next| Some(sum * 60.0 + part(next)?))?;
        Some((seconds * f64::from(rate)).round() as u64)
    })
}
