//! Presenting through `pixels`, and working round what it does when the window changes size or the GPU is lost.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use pixels::{Pixels, SurfaceTexture, wgpu};
use winit::window::Window;

use super::surface::{Frame, Presented};
use crate::raster::{Canvas, PixelRect};

/// A surface that has been out of date for this long, though its size is the window's, is taken to be lost.
const STALE_FOR: Duration = Duration::from_secs(2);

/// A texture as large as the canvas, which the GPU enlarges to the window by a whole number.
pub struct Gpu {
    pixels: Pixels<'static>,
    window: Arc<Window>,
    window_size: [u32; 2],
    texture_size: [u32; 2],
    /// When frames began to fail because the surface was out of date.
    stale_since: Option<Instant>,
    /// For checks of recovery: how many more frames to show before destroying the device, from `FLYERS_LOSE_GPU`.
    frames_to_live: Option<u32>,
    /// The first error from the device, at which wgpu would otherwise panic.
    failure: Arc<OnceLock<String>>,
    /// Whether `Pixels::render` is in its loop that waits for a frame to draw on.
    acquiring: Arc<AtomicBool>,
}

/// What unwinds out of a `render` that would never end.
struct Stale;

fn give_up_if(acquiring: &AtomicBool) {
    if acquiring.load(Ordering::Relaxed) {
        resume_unwind(Box::new(Stale));
    }
}

impl Gpu {
    /// Whether there is real hardware. A GPU that the processor imitates is far slower than none.
    pub fn exists() -> bool {
        // With no device file there is none, and loading the drivers to ask would be slow and noisy.
        let devices = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
        if cfg!(target_os = "linux") && !devices.iter().any(|device| Path::new(device).exists()) {
            return false;
        }
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle().with_env());
        // Outside a browser the answer is ready at once.
        let adapters = pin!(instance.enumerate_adapters(wgpu::Backends::all()));
        let Poll::Ready(adapters) = adapters.poll(&mut Context::from_waker(Waker::noop())) else { return false };
        let real = [wgpu::DeviceType::DiscreteGpu, wgpu::DeviceType::IntegratedGpu];
        adapters.iter().any(|adapter| real.contains(&adapter.get_info().device_type))
    }

    /// Takes the best adapter that there is, real or not.
    pub fn open(window: &Arc<Window>) -> Result<Self, String> {
        let size = <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1));
        let surface = SurfaceTexture::new(size[0], size[1], window.clone());
        let pixels = Pixels::new(size[0], size[1], surface).map_err(|error| error.to_string())?;
        let (failure, acquiring) = (Arc::new(OnceLock::new()), Arc::new(AtomicBool::new(false)));
        let (first, still_acquiring) = (failure.clone(), acquiring.clone());
        pixels.device().on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first.get_or_init(|| error.to_string());
            give_up_if(&still_acquiring);
        }));
        let lost = failure.clone();
        pixels.device().set_device_lost_callback(move |_, _| _ = lost.set("the device was lost".into()));
        Ok(Self {
            pixels,
            window: window.clone(),
            window_size: size,
            texture_size: size,
            stale_since: None,
            frames_to_live: std::env::var("FLYERS_LOSE_GPU").ok().and_then(|frames| frames.parse().ok()),
            failure,
            acquiring,
        })
    }

    /// Shows a frame. An error means that the device or the surface is lost.
    pub fn present(&mut self, frame: &Frame) -> Result<Presented, String> {
        if self.frames_to_live == Some(0) {
            self.pixels.device().destroy();
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let whole = self.resize(frame)?.then(|| [frame.canvas.area()]);
            let began = Instant::now();
            self.copy(frame.canvas, whole.as_ref().map_or(&frame.changes[..], |whole| whole));
            let work = began.elapsed();
            Ok(if self.render()? { Presented::Shown { work } } else { Presented::NotReady })
        }));
        self.acquiring.store(false, Ordering::Relaxed);
        let stale = outcome.as_ref().is_err_and(|reason| reason.is::<Stale>());
        self.stale_since = stale.then(|| self.stale_since.unwrap_or_else(Instant::now));
        self.frames_to_live = self.frames_to_live.map(|frames| frames.saturating_sub(1));
        if let Some(failure) = self.failure.get() {
            return Err(failure.clone());
        }
        match (outcome, self.stale_since) {
            (Ok(presented), _) => presented,
            (Err(_), Some(since)) if since.elapsed() < STALE_FOR => Ok(Presented::NotReady),
            (Err(_), Some(_)) => Err("the surface was lost".into()),
            (Err(_), None) => Err("the graphics driver failed".into()),
        }
    }

    /// Returns whether the texture has a new size, and so must be filled again.
    fn resize(&mut self, Frame { canvas, window, divisor, .. }: &Frame) -> Result<bool, String> {
        // `pixels` centres the texture. An odd size in an even window would put every edge on the centre of a pixel,
        // where rounding makes the columns uneven, so the last one is left out.
        let texture_size = [0, 1].map(|axis| {
            let side = canvas.size()[axis] as u32;
            side - u32::from(side > 1 && side * divisor % 2 > window[axis] % 2)
        });
        if *window != self.window_size {
            self.pixels.resize_surface(window[0], window[1]).map_err(|error| error.to_string())?;
            (self.window_size, self.stale_since) = (*window, None);
        }
        if texture_size != self.texture_size {
            self.pixels.resize_buffer(texture_size[0], texture_size[1]).map_err(|error| error.to_string())?;
        }
        Ok(std::mem::replace(&mut self.texture_size, texture_size) != texture_size)
    }

    /// Brings the copy that `pixels` keeps up to date.
    fn copy(&mut self, canvas: &Canvas, changes: &[PixelRect]) {
        let (copy, width) = (self.pixels.frame_mut().as_chunks_mut().0, self.texture_size[0] as usize);
        for (change, y) in changes.iter().flat_map(|change| change.rows().map(move |y| (change, y))) {
            let row = copy.get_mut(y * width + change.left..(y + 1) * width).unwrap_or_default();
            for (bytes, pixel) in row.iter_mut().zip(&canvas.pixels[y * canvas.width as usize..][change.columns()]) {
                *bytes = (pixel << 8 | 0xff).to_be_bytes();
            }
        }
    }

    /// Draws the texture in the window. False means that the window is hidden or did not answer in time.
    ///
    /// On a stale size or a destroyed window `Pixels::render` reconfigures and retries for ever, and either can come
    /// at any moment. Reconfiguring calls the queue's callbacks or the error handler with no lock held, so those
    /// unwind out of the loop with [`Stale`].
    fn render(&self) -> Result<bool, String> {
        let (acquiring, still_acquiring) = (&self.acquiring, self.acquiring.clone());
        self.pixels.queue().on_submitted_work_done(move || give_up_if(&still_acquiring));
        acquiring.store(true, Ordering::Relaxed);
        let rendered = self.pixels.render_with(|encoder, target, context| {
            acquiring.store(false, Ordering::Relaxed);
            context.scaling_renderer.render(encoder, target);
            super::surface::announce_frame(&self.window);
            Ok(())
        });
        rendered.map(|()| !acquiring.load(Ordering::Relaxed)).map_err(|error| error.to_string())
    }
}
