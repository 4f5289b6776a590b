//! The cells of a tile layer, in each of Tiled's encodings.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::maps::node::Node;
use crate::model::text::quoted;

/// The `count` cells of `holder`, which is `layer` itself or one of its chunks.
pub fn decode<'a>(layer: &Node, holder: &'a Node, count: usize) -> Result<Cow<'a, [u32]>, String> {
    let cells: Cow<[u32]> = match (holder.get("data"), layer.text("encoding")) {
        (Node::Cells(cells), _) => cells.into(),
        (Node::Text(text), "base64") => unpack(text, layer.text("compression"), count)?.into(),
        (Node::Text(text), "csv" | "") => {
            let numbers = text.split(',').map(str::trim).filter(|number| !number.is_empty()).take(count + 1);
            let parse = |number: &str| number.parse().map_err(|_| format!("{} is no tile's number", quoted(number)));
            numbers.map(parse).collect::<Result<Vec<_>, _>>()?.into()
        }
        (Node::Text(_), other) => return Err(format!("its encoding is {}, which is none of Tiled's", quoted(other))),
        _ => return Err(holder.wrong("data", "a list of tiles' numbers")),
    };
    match cells.len() {
        found if found < count => Err(format!("it should have {count} cells, but has {found}")),
        found if found > count => Err(format!("it should have {count} cells, but has more")),
        _ => Ok(cells),
    }
}

/// No more than one cell past `count` is unpacked.
fn unpack(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let packed = base64::engine::general_purpose::STANDARD.decode(text.split_ascii_whitespace().collect::<String>());
    let packed = &packed.map_err(|error| format!("its cells are not Base64: {error}"))?[..];
    let damaged = |error: &dyn std::error::Error| format!("its {compression} data is damaged: {error}");
    let unpacked: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        other => return Err(format!("its compression is {}, which is none of Tiled's", quoted(other))),
    };
    let mut bytes = Vec::new();
    unpacked.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
