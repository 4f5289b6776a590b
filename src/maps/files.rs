//! The files that one map is read from, and the limit on what it may take.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::node::Node;
use super::shelf::Shelf;
use super::{paths, xml};
use crate::model::color::Color;
use crate::model::digest::stir;
use crate::model::image::Image;
use crate::model::limits::{MAP_CELLS, MAP_MEMORY};
use crate::model::map::Object;
use crate::model::sources::{Content, FileId, Sources};
use crate::model::text::{decode_whole, quoted};

/// About how many bytes of memory a byte of text takes while it is parsed.
const PARSED_SIZE: usize = 4;

/// What a picture that could not be used counts for. The time may have gone on decoding the largest.
const FAILED_PICTURE: usize = 64 << 20;

/// Why a map cannot be read.
#[derive(Clone, Debug)]
pub struct Fault {
    /// What messages call the file that is at fault.
    pub file: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Fault {
    /// Says which `part` of its file, such as a layer, has the fault. One in another file is left as it is.
    pub fn inside(mut self, part: &str, name: &str) -> Self {
        if self.file.is_empty() {
            self.cause = format!("the {part} {}: {}", quoted(name), self.cause);
        }
        self
    }
}

/// A cause whose file [`Files::parsed`] has yet to fill in.
impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self { file: String::new(), cause }
    }
}

/// What reading a map has asked for, by path, and what it found there.
pub type Asked = BTreeMap<String, Option<Content>>;

/// The file at `path` in the topmost folder that can give it, or else why the topmost that knows of it cannot.
/// Windows and macOS ignore the case of a name, so a map that was saved there may have it wrong.
pub fn find<'a>(sources: &'a Sources, path: &str) -> Option<(FileId, &'a Content)> {
    let folders = || sources.folders.iter().enumerate().rev();
    let exact = || folders().filter_map(|(index, folder)| Some((index, folder.files.get_key_value(path)?)));
    let alike = folders().flat_map(|(index, folder)| folder.files.iter().map(move |file| (index, file)));
    let mut all = exact().chain(alike.filter(|(_, (key, _))| key.eq_ignore_ascii_case(path)));
    let (folder, (path, content)) = all.find(|(_, (_, content))| content.is_ok()).or_else(|| exact().next())?;
    Some((FileId { folder, path: path.clone() }, content))
}

/// One reading of a map.
pub struct Files<'a> {
    sources: &'a Sources,
    shelf: &'a Shelf,
    pub asked: Asked,
    /// The pictures, by path and by the colour that is made clear.
    pub images: BTreeMap<(String, Option<[u8; 4]>), Arc<Image>>,
    /// About how many bytes it has taken, with its pictures.
    pub spent: usize,
}

impl<'a> Files<'a> {
    pub fn new(sources: &'a Sources, shelf: &'a Shelf) -> Self {
        Self { sources, shelf, asked: Asked::new(), images: BTreeMap::new(), spent: 0 }
    }

    /// Takes room for something that is about to be made.
    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        let spent = self.spent.checked_add(bytes).filter(|spent| *spent <= MAP_MEMORY);
        let too_large = || format!("the map is too large: with its pictures it may take {} MB", MAP_MEMORY >> 20);
        self.spent = spent.ok_or_else(too_large)?;
        Ok(())
    }

    /// Takes room for `object`, which may have inherited far more than the text that it was read from.
    pub fn spend_on(&mut self, object: &Object) -> Result<(), String> {
        let properties: usize = object.properties.iter().map(|(name, value)| name.len() + 4 * value.size()).sum();
        let text = object.class.len() + object.name.len();
        self.spend(
            2 * size_of::<Object>()
                + size_of_val(&object.points[..])
                + 3 * size_of_val(&object.looks[..])
                + text
                + properties,
        )
    }

    /// The cells of an empty grid.
    pub fn empty_cells(&mut self, columns: i32, rows: i32) -> Result<Vec<u32>, String> {
        let count = columns as usize * rows as usize;
        self.spend(4 * count)?;
        Ok(vec![0; count])
    }

    /// The path of `what`, which the file at `from` calls `named`.
    pub fn locate(&mut self, what: &str, from: &str, named: &str) -> Result<String, String> {
        let outside = || format!("its {what} {} lies outside the game's folder; move it inside", quoted(named));
        let path = paths::resolve(from, named).ok_or_else(outside)?;
        match self.content(&path) {
            Some(Ok(_)) => Ok(path),
            Some(Err(cause)) => Err(format!("its {what} {}: {cause}", quoted(&path))),
            None => Err(format!("its {what} {}: {}", quoted(&path), super::MISSING)),
        }
    }

    fn content(&mut self, path: &str) -> Option<Content> {
        let found = || find(self.sources, path).map(|(_, content)| content.clone());
        self.asked.entry(path.into()).or_insert_with(found).clone()
    }

    /// What `work` makes of the bytes at `path`. A fault is that file's, unless it names another.
    fn with<T>(&mut self, path: &str, work: impl FnOnce(&mut Self, Arc<[u8]>) -> Result<T, Fault>) -> Result<T, Fault> {
        let content = self.content(path).unwrap_or_else(|| Err(super::MISSING.into()));
        content.map_err(Fault::from).and_then(|bytes| work(self, bytes)).map_err(|mut fault| {
            if fault.file.is_empty() {
                fault.file = find(self.sources, path).map_or(path.into(), |(file, _)| self.sources.label(&file));
            }
            fault
        })
    }

    /// What `work` makes of the XML or JSON at `path`. A fault is that file's, unless it names another.
    pub fn parsed<T>(
        &mut self,
        path: &str,
        work: impl FnOnce(&mut Self, Node) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.with(path, |files, bytes| {
            files.spend(PARSED_SIZE * bytes.len())?;
            let text = decode_whole(&bytes)?;
            let node = match text.trim_start().chars().next() {
                Some('<') => xml::parse(&text)?,
                Some('{') => Node::from_json(&text)?,
                Some(_) => Err("this is not a file that Tiled or LDtk has saved".to_owned())?,
                None => Err("the file is empty".to_owned())?,
            };
            drop(text);
            work(files, node)
        })
    }

    /// The picture that the file at `from` calls `named`, with any pixels of the colour `clear` made clear.
    pub fn image(&mut self, from: &str, named: &str, clear: Option<Color>) -> Result<Arc<Image>, Fault> {
        let key = (self.locate("picture", from, named)?, clear.map(|color| color.0));
        if let Some(image) = self.images.get(&key) {
            return Ok(image.clone());
        }
        let image = self.with(&key.0, |files, bytes| Ok(files.shelf.image(bytes, clear)?));
        let image = image.and_then(|image| Ok(self.spend(image.rgba.len()).map(|()| image)?));
        let image = image.inspect_err(|_| self.spent += FAILED_PICTURE)?;
        self.images.insert(key, image.clone());
        Ok(image)
    }

    /// Stands for every file that has been read.
    pub fn checksum(&self) -> u64 {
        self.asked.values().flatten().flatten().fold(0, |hash, bytes| stir(hash, crc32fast::hash(bytes).into()))
    }
}

/// The columns and rows of a grid, if it may be so large.
pub fn grid_size(columns: f64, rows: f64) -> Result<[i32; 2], String> {
    if columns < 1.0 || rows < 1.0 || columns * rows > MAP_CELLS as f64 {
        let side = MAP_CELLS.isqrt();
        return Err(format!("the map is {columns} x {rows} tiles; it may have from 1 to {side} x {side} in all"));
    }
    Ok([columns as i32, rows as i32])
}
