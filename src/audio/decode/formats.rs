//! Tells a sound's format from its first bytes, since people rename files to convert them.

/// Ends every message about a format that cannot be played.
pub const ADVICE: &str = "save it as Ogg Vorbis, WAV, FLAC or MP3";

/// Whether the file `name` is a recipe or a song.
pub fn is_toml(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml")
}

/// Refuses the file `name`, which starts with `head`, if it is of no format that can be played.
pub fn check_format(name: &str, head: &[u8]) -> Result<(), String> {
    if is_toml(name) {
        return Ok(());
    }
    let holds = |mark: &[u8]| head.windows(mark.len()).take(512).any(|bytes| bytes == mark);
    let (start, form) = (head.get(..4).unwrap_or_default(), head.get(8..12).unwrap_or_default());
    let format = match (start, form) {
        _ if head.is_empty() => return Err("the file is empty".into()),
        (b"OggS", _) if holds(b"\x01vorbis") => return Ok(()),
        (b"OggS", _) if holds(b"OpusHead") => "Opus",
        (b"OggS", _) if holds(b"Speex   ") => "Speex",
        ([0xff, second, ..], _) if second & 0xf6 == 0xf0 => "AAC",
        (b"RIFF", b"WEBP" | b"AVI ") => "a picture or a video",
        (b"RIFF" | b"OggS" | b"fLaC" | [b'I', b'D', b'3', _] | [0xff, 0xe0..=0xfd, ..], _) => return Ok(()),
        (b"FORM", b"AIFF" | b"AIFC") => return Ok(()),
        _ if head.get(4..8) == Some(b"ftyp") => "M4A or MP4",
        (b"MThd", _) => "MIDI",
        (b"caff", _) => "CAF",
        (b"\x30\x26\xb2\x75", _) => "WMA",
        (b"\x1a\x45\xdf\xa3", _) => "WebM",
        (b"Exte" | b"IMPM", _) => "a tracker's module",
        // An MP3 has no header of its own, and may start with anything.
        _ if name.to_lowercase().ends_with(".mp3") => return Ok(()),
        _ => return Err(format!("it is no sound that can be played; {ADVICE}")),
    };
    Err(format!("it is {format}, which cannot be played; {ADVICE}"))
}
