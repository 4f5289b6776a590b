//! Presenting through `pixels`, and working round what it does when the window changes size.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};

use pixels::{Pixels, SurfaceTexture, wgpu};
use winit::window::Window;

use crate::raster::Canvas;

/// A texture as large as the window, so that nothing is ever scaled.
pub struct Gpu {
    pixels: Pixels<'static>,
    window: Arc<Window>,
    size: [u32; 2],
    /// The first error from the device, at which wgpu would otherwise panic.
    fault: Arc<OnceLock<String>>,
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
        let (fault, acquiring) = (Arc::new(OnceLock::new()), Arc::new(AtomicBool::new(false)));
        let (first, still_acquiring) = (fault.clone(), acquiring.clone());
        pixels.device().on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            first.get_or_init(|| error.to_string());
            give_up_if(&still_acquiring);
        }));
        Ok(Self { pixels, window: window.clone(), size, fault, acquiring })
    }

    /// Shows `canvas`. False means that the window is no longer its size.
    pub fn present(&mut self, canvas: &Canvas) -> Result<bool, String> {
        let size = [canvas.width, canvas.height];
        if size != self.size {
            self.pixels.resize_surface(size[0], size[1]).map_err(|error| error.to_string())?;
            self.pixels.resize_buffer(size[0], size[1]).map_err(|error| error.to_string())?;
            self.size = size;
        }
        for (bytes, pixel) in self.pixels.frame_mut().as_chunks_mut().0.iter_mut().zip(&canvas.pixels) {
            *bytes = (pixel << 8 | 0xff).to_be_bytes();
        }
        self.window.pre_present_notify();
        let shown = self.render();
        self.fault.get().cloned().map_or(shown, Err)
    }

    /// On a stale size or a destroyed window `Pixels::render` reconfigures and retries for ever, and either can come
    /// at any moment. Reconfiguring calls the queue's callbacks or the error handler with no lock held, so those
    /// unwind out of the loop.
    fn render(&self) -> Result<bool, String> {
        let (acquiring, still_acquiring) = (&self.acquiring, self.acquiring.clone());
        self.pixels.queue().on_submitted_work_done(move || give_up_if(&still_acquiring));
        acquiring.store(true, Ordering::Relaxed);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            self.pixels.render_with(|encoder, target, context| {
                acquiring.store(false, Ordering::Relaxed);
                context.scaling_renderer.render(encoder, target);
                Ok(())
            })
        }));
        let acquired = !acquiring.swap(false, Ordering::Relaxed);
        match outcome {
            Ok(rendered) => rendered.map(|()| acquired).map_err(|error| error.to_string()),
            Err(reason) if reason.is::<Stale>() => Ok(false),
            Err(_) => Err("the graphics driver failed".into()),
        }
    }
}
