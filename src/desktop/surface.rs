//! Puts a finished canvas on the screen, through the GPU or without one.

use std::num::NonZeroU32;
use std::sync::Arc;

use winit::window::Window;

use super::MAY_BE_X11;
use super::gpu::Gpu;
use crate::raster::Canvas;

type Soft = softbuffer::Surface<Arc<Window>, Arc<Window>>;

/// What puts the picture on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Renderer {
    /// `pixels` where there is a GPU, and `software` elsewhere
    #[default]
    Auto,
    /// Through the GPU
    Pixels,
    /// Without a GPU
    Software,
}

/// The inside of the window.
pub enum Surface {
    /// Drawn by `pixels`.
    Gpu(Box<Gpu>),
    /// Drawn by `softbuffer`.
    Software(Box<Soft>),
}

impl Surface {
    /// The surface that `renderer` asks for.
    pub fn open(window: &Arc<Window>, renderer: Renderer) -> Result<Self, String> {
        let gpu = || Gpu::open(window).map(|gpu| Self::Gpu(Box::new(gpu)));
        let software = || {
            softbuffer::Context::new(window.clone())
                .and_then(|context| Soft::new(&context, window.clone()))
                .map(|surface| Self::Software(Box::new(surface)))
                .map_err(|error| format!("cannot draw in the window: {error}"))
        };
        match renderer {
            Renderer::Pixels => gpu().map_err(|why| format!("cannot use the GPU: {why}\ntry `--renderer software`")),
            Renderer::Auto if Gpu::exists() => gpu().or_else(|_| software()),
            Renderer::Auto | Renderer::Software => software(),
        }
    }

    /// What `--renderer` calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Gpu(_) => "pixels",
            Self::Software(_) => "software",
        }
    }

    /// Shows `canvas`, which is as large as the window. False means that the window was not ready for it.
    pub fn present(&mut self, canvas: &Canvas) -> Result<bool, String> {
        match self {
            Self::Gpu(gpu) => gpu.present(canvas),
            Self::Software(surface) => copy(surface, canvas).map_err(|error| error.to_string()),
        }
    }
}

fn copy(surface: &mut Soft, canvas: &Canvas) -> Result<bool, softbuffer::SoftBufferError> {
    let (Some(width), Some(height)) = (NonZeroU32::new(canvas.width), NonZeroU32::new(canvas.height)) else {
        return Ok(false);
    };
    surface.resize(width, height)?;
    let mut buffer = surface.buffer_mut()?;
    buffer.copy_from_slice(&canvas.pixels);
    buffer.present()?;
    if MAY_BE_X11 {
        // On X11 the frame is only queued, and asking for the next buffer is what sends it.
        surface.buffer_mut()?;
    }
    Ok(true)
}
