//! Presenting with no GPU, through `softbuffer`. Only the pixels that changed are copied and sent.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::SoftBufferError;
use winit::window::Window;

use super::MAY_BE_X11;
use super::surface::{Frame, Presented};
use crate::raster::PixelRect;

/// The window's own memory.
pub struct Software {
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    /// The window's size and the divisor of the last frame.
    layout: ([u32; 2], u32),
    /// What the last frame changed, which the older of two buffers still lacks. None if that is everything.
    last_changes: Option<Vec<PixelRect>>,
}

impl Software {
    /// Connects to the window.
    pub fn open(window: &Arc<Window>) -> Result<Self, String> {
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()))
            .map_err(|error| format!("cannot draw in the window: {error}"))?;
        Ok(Self { surface, layout: Default::default(), last_changes: None })
    }

    /// Shows a frame.
    pub fn present(&mut self, frame: &Frame) -> Result<Presented, SoftBufferError> {
        let [Some(width), Some(height)] = frame.window.map(NonZeroU32::new) else { return Ok(Presented::NotReady) };
        self.surface.resize(width, height)?;
        let window = self.surface.window().clone();
        // Under Wayland this waits for the compositor to release a buffer, which is not work of ours.
        let mut buffer = self.surface.buffer_mut()?;
        let began = std::time::Instant::now();

        let layout = (frame.window, frame.divisor);
        let same_layout = std::mem::replace(&mut self.layout, layout) == layout;
        let before = std::mem::replace(&mut self.last_changes, same_layout.then(|| frame.changes.clone()));
        let whole = [frame.canvas.area()];
        let changes = if same_layout { &frame.changes[..] } else { &whole };
        let lacking = match (buffer.age(), &before) {
            (1, _) if same_layout => [changes, &[]],
            (2, Some(before)) if same_layout => [changes, before],
            _ => [&whole[..], &[]],
        };
        for area in lacking.into_iter().flatten() {
            frame.canvas.enlarge_into(*area, frame.divisor, &mut buffer, frame.window);
        }
        let damage = changes.iter().filter_map(|area| {
            let PixelRect { left, top, width, height } = frame.canvas.enlarged(*area, frame.divisor, frame.window);
            let (width, height) = (NonZeroU32::new(width as u32)?, NonZeroU32::new(height as u32)?);
            Some(softbuffer::Rect { x: left as u32, y: top as u32, width, height })
        });
        super::surface::announce_frame(&window);
        buffer.present_with_damage(&damage.collect::<Vec<_>>())?;
        if MAY_BE_X11 && !super::surface::is_wayland(&window) {
            // On X11 the frame is only queued, and asking for the next buffer is what sends it.
            self.surface.buffer_mut()?;
        }
        Ok(Presented::Shown { work: began.elapsed() })
    }
}
