//! The maps and pictures that have been read, kept from one coin to the next.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use super::files::{Fault, Files};
use super::{Project, is_same, ldtk, tiled};
use crate::model::color::Color;
use crate::model::image::Image;
use crate::model::limits::MAP_MEMORY;
use crate::model::sources::Sources;

/// How many versions of one map are kept. A loop plays the saved one after rewinding to the one before.
const VERSIONS: usize = 2;

/// It only saves time: a map is the same, and costs a script the same, whether or not it was here.
#[derive(Default)]
pub struct Shelf {
    /// The one that was last asked for is last.
    projects: RefCell<Vec<Arc<Project>>>,
    images: RefCell<Vec<KeptImage>>,
}

/// A picture that some map still has.
struct KeptImage {
    file: Arc<[u8]>,
    clear: Option<Color>,
    image: Weak<Image>,
}

/// A reading that failed.
pub struct Unread {
    /// Why.
    pub fault: Fault,
    /// The paths that it asked for, any of which may be to blame.
    pub paths: Vec<String>,
    /// The [`Project::weight`] of what it had read by then.
    pub weight: usize,
}

impl Shelf {
    /// The map at `path` in `sources`, such as `data/cave.tmx`.
    pub fn read(&self, sources: &Sources, path: &str) -> Result<Arc<Project>, Unread> {
        let mut projects = self.projects.borrow_mut();
        let project = match projects.iter().rposition(|kept| kept.path == path && kept.is_current(sources)) {
            Some(index) => projects.remove(index),
            None => Arc::new(self.read_afresh(sources, path)?),
        };
        projects.push(project.clone());
        if projects.iter().filter(|kept| kept.path == path).count() > VERSIONS {
            let oldest = projects.iter().position(|kept| kept.path == path);
            projects.remove(oldest.unwrap_or_default());
        }
        while projects.iter().map(|kept| kept.weight).sum::<usize>() > MAP_MEMORY {
            projects.remove(0);
        }
        Ok(project)
    }

    fn read_afresh(&self, sources: &Sources, path: &str) -> Result<Project, Unread> {
        let mut files = Files::new(sources, self);
        let levels = files.parsed(path, |files, root| match root.has("defs") {
            true => ldtk::read(files, path, &root),
            false => Ok(vec![tiled::read(files, path, &root)?]),
        });
        match levels {
            Ok(levels) => Ok(Project::new(path, levels, files)),
            Err(fault) => Err(Unread { fault, paths: files.asked.into_keys().collect(), weight: files.spent }),
        }
    }

    /// The picture in `file`, with any pixels of the colour `clear` made clear.
    pub(super) fn image(&self, file: Arc<[u8]>, clear: Option<Color>) -> Result<Arc<Image>, String> {
        let mut images = self.images.borrow_mut();
        images.retain(|kept| kept.image.strong_count() > 0);
        let kept = images.iter().find(|kept| kept.clear == clear && is_same(&kept.file, &file));
        if let Some(image) = kept.and_then(|kept| kept.image.upgrade()) {
            return Ok(image);
        }
        let mut image = Image::decode(&file)?;
        if let Some(Color(clear)) = clear {
            image.rgba.as_chunks_mut().0.iter_mut().filter(|pixel| **pixel == clear).for_each(|pixel| *pixel = [0; 4]);
            image = Image::new(image.width, image.height, image.rgba);
        }
        let image = Arc::new(image);
        images.push(KeptImage { file, clear, image: Arc::downgrade(&image) });
        Ok(image)
    }
}
