//! Reads colours by name, and remembers them.

use std::cell::RefCell;
use std::rc::Rc;

use super::args::Args;
use crate::model::color::Color;
use crate::script::vm::Value;

const COLORS_KEPT: usize = 2039;

type NamedColor = (Vec<u8>, Color);

/// Colours that have been read, each at the place that its name's hash gives. It only saves time, so snapshots share it.
#[derive(Clone, Default)]
pub struct ColorCache(Rc<RefCell<Vec<Option<NamedColor>>>>);

impl ColorCache {
    #[inline]
    fn get(&self, name: &[u8]) -> Result<Color, String> {
        let name = &name[..name.len().min(100)];
        let hash = name.iter().fold(0usize, |hash, byte| hash.wrapping_mul(31).wrapping_add((*byte).into()));
        let mut colors = self.0.borrow_mut();
        colors.resize(COLORS_KEPT, None);
        match &mut colors[hash % COLORS_KEPT] {
            Some((known, color)) if known == name => Ok(*color),
            place => Ok(place.insert((name.to_vec(), Color::parse(&String::from_utf8_lossy(name))?)).1),
        }
    }
}

impl Args<'_> {
    /// The colour at `index`, unless that is nil.
    #[inline]
    pub fn color(self, index: usize) -> Result<Option<Color>, String> {
        match self.get(index) {
            Value::Text(name) => self.host().colors.get(name.bytes()).map(Some),
            Value::Nil => Ok(None),
            _ => Err(self.wrong(index, "the colour", r##"a string such as "cyan" or "#ff8800""##)),
        }
    }
}
