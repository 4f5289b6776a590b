//! The thread that turns the newest picture into pixels. When it is slow, frames are lost but cycles are not.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::picture_slot::PaintJob;
pub use super::picture_slot::PictureSlot;
use super::surface::{Frame, Presented, Renderer, Surface, is_wayland};
use crate::console;
use crate::raster::{FrameTime, Raster, ResolutionChooser};

/// How long to wait before trying again a frame that the window was not ready for.
const RETRY: Duration = Duration::from_millis(30);
/// A GPU that is lost again within this time of being reopened is given up for software.
const GPU_PROBATION: Duration = Duration::from_secs(30);

/// Paints what appears in `slot` until it closes, and calls `painted` after each try.
///
/// When the GPU is lost it calls `reopen`, which must have the main thread open a surface and pass it to
/// [`PictureSlot::replace_surface`].
pub fn paint(
    slot: &PictureSlot,
    mut surface: Surface,
    painted: impl Fn(),
    reopen: impl Fn(Renderer),
) -> Result<(), String> {
    let mut painter = Painter::default();
    let (began, mut reopened) = (Instant::now(), None::<Instant>);
    while let Some(job) = slot.next() {
        let presented = painter.paint(job, &mut surface);
        painted();
        match presented {
            Ok(Presented::Shown { .. }) => {
                slot.count_frame();
                // Wayland never says that a window is hidden. It only stops asking for frames, and a GPU that is
                // given one anyway blocks until the window is shown again.
                if is_wayland(surface.window()) {
                    slot.await_redraw();
                    surface.window().request_redraw();
                }
            }
            Ok(Presented::NotReady) => slot.retry_after(RETRY),
            Err(reason) if surface.uses_gpu() => {
                // A window can have only one surface, and wgpu may panic as it frees what a lost device held.
                let _ = catch_unwind(AssertUnwindSafe(|| drop(surface)));
                let try_gpu = reopened.replace(Instant::now()).is_none_or(|then| then.elapsed() > GPU_PROBATION);
                let Some(replacement) = replace_gpu(slot, &reason, try_gpu, &reopen) else { return Ok(()) };
                surface = replacement?;
            }
            Err(reason) => return Err(reason),
        }
    }
    if std::env::var_os("FLYERS_STATS").is_some() {
        let name = if surface.uses_gpu() { "pixels" } else { "software" };
        let (frames, seconds, Painter { cycles, heights, .. }) =
            (slot.frames(), began.elapsed().as_secs_f64(), painter);
        console::complain(format_args!(
            "{name}: {frames} frames of {cycles} cycles in {seconds:.2} s, rows {heights:?}"
        ));
    }
    Ok(())
}

/// A surface in place of a GPU that failed for `reason`. None if the window closes first.
fn replace_gpu(
    slot: &PictureSlot,
    reason: &str,
    try_gpu: bool,
    reopen: impl Fn(Renderer),
) -> Option<Result<Surface, String>> {
    let reason = reason.lines().next().unwrap_or_default();
    if try_gpu {
        reopen(Renderer::Pixels);
        if let Ok(surface) = slot.wait_for_surface()? {
            console::complain(format_args!("the GPU failed ({reason}) and has been reopened"));
            return Some(Ok(surface));
        }
    }
    console::complain(format_args!("the GPU failed ({reason}); drawing without it from now on"));
    reopen(Renderer::Software);
    slot.wait_for_surface()
}

/// What lasts from one frame to the next.
#[derive(Default)]
struct Painter {
    raster: Raster,
    resolution: ResolutionChooser,
    /// For `FLYERS_STATS`: the cycles so far, and the first few heights that frames were drawn at.
    cycles: u64,
    heights: Vec<u32>,
}

impl Painter {
    fn paint(&mut self, job: PaintJob, surface: &mut Surface) -> Result<Presented, String> {
        let (PaintJob { picture, window, exposed }, began) = (job, Instant::now());
        let divisor = picture.divisor(window, &mut self.resolution);
        let (canvas, changes) = picture.draw(&mut self.raster, window.map(|side| side / divisor));
        let drawing = began.elapsed();

        self.cycles += u64::from(picture.cycles);
        if self.heights.last() != Some(&canvas.height) && self.heights.len() < 16 {
            self.heights.push(canvas.height);
        }
        let changes = if exposed { vec![canvas.area()] } else { changes };
        let presented = surface.present(&Frame { canvas, changes, divisor, window })?;
        if let Presented::Shown { work } = presented {
            self.resolution.record(FrameTime { drawing, presenting: work });
        }
        Ok(presented)
    }
}
