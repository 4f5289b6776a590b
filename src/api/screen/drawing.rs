//! The state of step 7, in which the flyers draw.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::{narrow, narrow_angle};
use crate::api::sprite::CopiedImages;
use crate::model::camera::Camera;
use crate::model::display::{DisplayList, DrawState, LINE_WIDTH, Style};
use crate::model::font::FileFont;
use crate::model::geometry::Vec2;

/// What has been drawn in this cycle, and the settings of the `draw` that is running.
#[derive(Clone, Default)]
pub struct Drawing {
    /// What has been drawn so far. There is a list only while the step is under way.
    pub list: RefCell<Option<DisplayList>>,
    /// Whether a call has been refused because the list is full.
    pub overflowed: Cell<bool>,
    /// The camera that every `draw` of this view starts with. Between cycles, it is the first view's.
    pub look: Cell<Camera>,
    /// The camera through which this `draw` shows its flyer, if that is not the `look`.
    pub own_camera: Cell<Option<Camera>>,
    /// The images of sprites whose colours lie in Lua's memory.
    pub(in crate::api) copied_images: RefCell<CopiedImages>,
    pub(super) camera: Cell<Camera>,
    /// What the camera and the line width come to.
    pub(super) style: Cell<Style>,
    /// One less the opacity.
    pub(super) faded: Cell<f64>,
    pub(super) font: RefCell<Option<Arc<FileFont>>>,
    line_width: Cell<Option<f64>>,
    /// The state that this `draw` has set, if it has.
    state: Cell<Option<DrawState>>,
    /// Whether the latest list was pixel art.
    pub(super) pixel_art: Cell<bool>,
    /// The style of the `look` with ordinary lines.
    first_style: Cell<Style>,
    /// How many items the list had when this `draw` began.
    items_before: Cell<usize>,
}

impl Drawing {
    /// Begins a view, in which `list` is drawn on through `look`.
    pub fn begin(&self, mut list: DisplayList, look: Camera) {
        list.set_state(first_state(look));
        self.pixel_art.set(list.pixel_art);
        self.list.replace(Some(list));
        self.look.set(look);
        self.first_style.set(style(look, None));
    }

    /// Readies it for the next flyer's `draw`.
    #[inline]
    pub fn reset(&self) {
        self.own_camera.set(None);
        self.camera.set(self.look.get());
        self.style.set(self.first_style.get());
        self.line_width.set(None);
        self.faded.take();
        self.font.take();
        self.items_before.set(self.items());
        if self.state.take().is_some() {
            self.list.borrow_mut().iter_mut().for_each(|list| list.set_state(first_state(self.look.get())));
        }
    }

    /// Ends a view, and returns what was drawn.
    pub fn take_list(&self) -> DisplayList {
        self.font.take();
        self.list.take().expect("no native takes the list away")
    }

    /// Ends the step, whose first view was drawn through `look`.
    pub fn finish(&self, look: Camera) {
        self.copied_images.borrow_mut().end_cycle();
        self.look.set(look);
    }

    pub(super) fn set_camera(&self, camera: Camera) {
        // A flyer that has drawn through the look is seen through it, whatever it goes on to draw.
        let seen_through_look = self.look.get() != Camera::default() && self.items() > self.items_before.get();
        if self.own_camera.get().is_none() && !seen_through_look {
            self.own_camera.set(Some(camera));
        }
        self.camera.set(camera);
        self.style.set(style(camera, self.line_width.get()));
        self.set_focus(camera.focus());
    }

    pub(super) fn set_focus(&self, focus: Option<Vec2>) {
        self.change_state(|state| state.focus = focus);
    }

    /// Changes the state for the rest of this `draw`.
    pub(super) fn change_state(&self, change: impl FnOnce(&mut DrawState)) {
        let mut state = self.state.get().unwrap_or_else(|| first_state(self.look.get()));
        change(&mut state);
        self.state.set(Some(state));
        self.list.borrow_mut().iter_mut().for_each(|list| list.set_state(state));
    }

    pub(super) fn set_line_width(&self, width: Option<f64>) {
        self.line_width.set(width);
        self.style.set(style(self.camera.get(), width));
    }

    #[inline]
    fn items(&self) -> usize {
        self.list.borrow().as_ref().map_or(0, |list| list.items.len())
    }
}

/// The state of what is drawn through `camera` with no other setting.
fn first_state(camera: Camera) -> DrawState {
    DrawState { focus: camera.focus(), ..DrawState::default() }
}

fn style(camera: Camera, line_width: Option<f64>) -> Style {
    let line_width = narrow(line_width.unwrap_or(LINE_WIDTH.into()) * camera.zoom());
    Style { line_width, zoom: camera.zoom() as f32, angle: narrow_angle(camera.apparent_angle()) }
}
