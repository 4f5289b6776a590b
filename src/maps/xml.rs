//! Reads Tiled's XML into the shape of its JSON, so that one reader serves both.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::node::{MOST_FIELDS, Node};

/// Elements inside one another. serde_json has the same limit.
const DEEPEST: usize = 128;

/// An element that has not ended yet.
#[derive(Default)]
struct Element {
    name: String,
    fields: Vec<(Box<str>, Node)>,
    text: String,
    /// The cells of a layer that has an element for each.
    cells: Vec<u32>,
}

/// The outermost element of `text`, with its name as the field `type`.
pub fn parse(text: &str) -> Result<Node, String> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open = Vec::new();
    loop {
        let event = reader.read_event();
        // Whatever is wrong with the last thing in a file, the likely cause is that the rest is missing.
        let is_last = reader.buffer_position() as usize >= text.trim_end().len();
        let cause = match event.map_err(Into::into).and_then(|event| take(event, &mut open)) {
            Ok(Some(root)) => return Ok(root),
            Ok(None) if !is_last => continue,
            Err(cause) if !is_last => format!("this is not XML: {cause}"),
            _ => "the file is cut short".into(),
        };
        let line = 1 + text.bytes().take(reader.buffer_position() as usize).filter(|byte| *byte == b'\n').count();
        return Err(format!("{cause} at line {line}"));
    }
}

type Cause = Box<dyn std::error::Error>;

/// Adds `event` to the elements that are `open`. Returns the outermost once it has ended.
fn take(event: Event, open: &mut Vec<Element>) -> Result<Option<Node>, Cause> {
    let text = match event {
        Event::Start(_) if open.len() == DEEPEST => Err(format!("elements are more than {DEEPEST} deep"))?,
        Event::Start(start) => {
            open.push(Element::new(&start)?);
            return Ok(None);
        }
        Event::End(_) => {
            let Some(mut element) = open.pop() else { return Ok(None) };
            match open.last_mut() {
                Some(parent) => parent.adopt(element)?,
                None => {
                    element.fields.insert(0, ("type".into(), Node::Text(element.name.into())));
                    return Ok(Some(Node::Fields(element.fields)));
                }
            }
            return Ok(None);
        }
        Event::Text(text) => text.decode()?,
        Event::CData(text) => text.decode()?,
        Event::GeneralRef(name) => unescape(&format!("&{};", name.decode()?))?.into_owned().into(),
        _ => return Ok(None),
    };
    open.last_mut().into_iter().for_each(|element| element.text += &text);
    Ok(None)
}

impl Element {
    fn new(start: &BytesStart) -> Result<Self, Cause> {
        let mut element = Self { name: String::from_utf8_lossy(start.name().0).into(), ..Self::default() };
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.set(&String::from_utf8_lossy(attribute.key.0), Node::Text(value.into()))?;
        }
        Ok(element)
    }

    fn set(&mut self, key: &str, value: Node) -> Result<(), Cause> {
        if self.fields.len() == MOST_FIELDS {
            Err(format!("an element has more than {MOST_FIELDS} fields"))?;
        }
        self.fields.push((key.into(), value));
        Ok(())
    }

    fn append(&mut self, key: &str, item: Node) -> Result<(), Cause> {
        match self.fields.iter_mut().find(|(name, _)| **name == *key) {
            Some((_, Node::List(items))) => items.push(item),
            _ => self.set(key, Node::List(vec![item]))?,
        }
        Ok(())
    }

    /// Puts `child` where the JSON has it. What only the editor uses is dropped.
    fn adopt(&mut self, mut child: Self) -> Result<(), Cause> {
        let (name, text) = (std::mem::take(&mut child.name), Node::Text(std::mem::take(&mut child.text).into()));
        match &*name {
            "data" | "chunk" if child.cells.is_empty() => child.set("data", text)?,
            "data" | "chunk" => child.fields.push(("data".into(), Node::Cells(std::mem::take(&mut child.cells)))),
            "property" | "item" => child.set("value", text)?,
            "text" => child.set("text", text)?,
            "layer" => child.set("type", Node::Text("tilelayer".into()))?,
            "objectgroup" | "imagelayer" | "group" => child.set("type", Node::Text(name.as_str().into()))?,
            _ => {}
        }
        if let "properties" | "animation" | "data" = &*name {
            return child.fields.into_iter().try_for_each(|(key, value)| self.set(&key, value));
        }
        let node = Node::Fields(child.fields);
        match (&*self.name, &*name) {
            ("data" | "chunk", "tile") => self.cells.push(node.whole("gid")?),
            ("template", _) | ("tile", "objectgroup") | (_, "tileoffset" | "text") => self.set(&name, node)?,
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => self.append("layers", node)?,
            (_, "tileset" | "tile" | "object" | "chunk") => self.append(&format!("{name}s"), node)?,
            (_, "property") => self.append("properties", node)?,
            (_, "item") => self.append("value", node)?,
            (_, "frame") => self.append("animation", node)?,
            (_, "ellipse" | "point" | "capsule") => self.set(&name, Node::Flag(true))?,
            (_, "polygon" | "polyline") => self.set(&name, points(node.text("points")))?,
            (_, "image") => {
                self.set("image", Node::Text(node.text("source").into()))?;
                self.set("transparentcolor", node.get("trans").clone())?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// The list that text such as `0,0 16,8` stands for.
fn points(text: &str) -> Node {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Node::Fields(vec![("x".into(), Node::Text(x.into())), ("y".into(), Node::Text(y.into()))])
    };
    Node::List(text.split_whitespace().map(point).collect())
}
