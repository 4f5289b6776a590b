//! PulseAudio (which PipeWire also speaks) or else ALSA, through the simplest interface of each.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use std::time::Duration;

use libloading::Library;

use super::{DeviceOutput, Render};
use crate::audio::RATE;

/// Frames that are written at a time: 10 ms.
const BLOCK: usize = RATE as usize / 100;
/// Milliseconds of sound that the system is asked to keep ahead.
const LATENCY: u32 = 40;

/// A block as 16-bit samples, low byte first, which every device takes.
type Block = [[[u8; 2]; 2]; BLOCK];
/// A `pa_simple *` or an `snd_pcm_t *`.
type Handle = *mut c_void;

static PULSE: LazyLock<Option<Pulse>> = LazyLock::new(Pulse::load);
static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(Alsa::load);

/// What opens the device.
pub fn opener() -> impl FnMut(Render) -> Option<Box<dyn DeviceOutput>> + Send + 'static {
    let mut had_server = false;
    move |render| {
        let server = PULSE.as_ref().and_then(Pulse::open);
        had_server |= server.is_some();
        // Taking the sound card while the server restarts would keep the server from having it.
        let stream = server.or_else(|| if had_server { None } else { ALSA.as_ref()?.open() })?;
        Some(Box::new(Device { stream, render }))
    }
}

/// An open handle, and the library that it belongs to.
enum Stream {
    Pulse(&'static Pulse, Handle),
    Alsa(&'static Alsa, Handle),
}

struct Device {
    stream: Stream,
    render: Render,
}

impl DeviceOutput for Device {
    fn play(&mut self) -> bool {
        let mut frames = [[0.0; 2]; BLOCK];
        (self.render)(&mut frames);
        // A device that plays to nowhere takes samples as fast as they come, which would keep a core busy.
        std::thread::sleep(Duration::from_millis(1));
        self.stream.write(&frames.map(|frame| frame.map(|side| ((side * 32768.0).round() as i16).to_le_bytes())))
    }
}

impl Stream {
    /// Waits until there is room for `block`, and says whether it was taken.
    fn write(&self, block: &Block) -> bool {
        let samples = block.as_ptr().cast();
        match *self {
            // SAFETY: The handle is open, and `block` has that many bytes.
            Self::Pulse(pulse, handle) => unsafe {
                (pulse.write)(handle, samples, size_of::<Block>(), null_mut()) >= 0
            },
            // SAFETY: The handle is open, and `block` has that many frames of the format that it was given.
            Self::Alsa(alsa, handle) => unsafe {
                let written = (alsa.write)(handle, samples, BLOCK as c_ulong);
                written >= 0 || (alsa.recover)(handle, written as c_int, 1) == 0
            },
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: The handle is open, and is not used again.
        unsafe {
            match *self {
                Self::Pulse(pulse, handle) => (pulse.free)(handle),
                Self::Alsa(alsa, handle) => drop((alsa.close)(handle)),
            }
        }
    }
}

/// `pa_sample_spec`.
#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// `pa_buffer_attr`: the most bytes, the bytes to aim for, and three more sizes. `u32::MAX` leaves one to the server.
type BufferAttr = [u32; 5];

/// The functions of `pulse/simple.h`.
struct Pulse {
    new: unsafe extern "C" fn(
        *const c_char,
        *const c_char,
        c_int,
        *const c_char,
        *const c_char,
        *const SampleSpec,
        *const c_void,
        *const BufferAttr,
        *mut c_int,
    ) -> Handle,
    write: unsafe extern "C" fn(Handle, *const c_void, usize, *mut c_int) -> c_int,
    free: unsafe extern "C" fn(Handle),
    _library: Library,
}

impl Pulse {
    const PLAYBACK: c_int = 1;
    const S16_LE: c_int = 3;

    fn load() -> Option<Self> {
        // SAFETY: Loading this library has no effect on the program, each type is that of the header, and the
        // functions are kept together with the library.
        unsafe {
            let library = Library::new("libpulse-simple.so.0").ok()?;
            Some(Self {
                new: *library.get(b"pa_simple_new").ok()?,
                write: *library.get(b"pa_simple_write").ok()?,
                free: *library.get(b"pa_simple_free").ok()?,
                _library: library,
            })
        }
    }

    fn open(&'static self) -> Option<Stream> {
        let spec = SampleSpec { format: Self::S16_LE, rate: RATE, channels: 2 };
        let buffer = [u32::MAX, RATE / 1000 * LATENCY * 4, u32::MAX, u32::MAX, u32::MAX];
        let (program, stream) = (c"Flyers".as_ptr(), c"Game".as_ptr());
        // SAFETY: The strings and structures outlive the call, and each null pointer asks for a default.
        let handle =
            unsafe { (self.new)(null(), program, Self::PLAYBACK, null(), stream, &spec, null(), &buffer, null_mut()) };
        (!handle.is_null()).then(|| Stream::Pulse(self, handle))
    }
}

/// The functions of `alsa/pcm.h`.
struct Alsa {
    open: unsafe extern "C" fn(*mut Handle, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Handle, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Handle, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Handle, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Handle) -> c_int,
    /// `snd_lib_error_set_local`, which sets what this thread's errors are given to.
    on_error: unsafe extern "C" fn(ErrorHandler) -> *const c_void,
    _library: Library,
}

/// The file, line, function, error, format and `va_list` of a complaint.
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

impl Alsa {
    const PLAYBACK: c_int = 0;
    const S16_LE: c_int = 2;
    const INTERLEAVED: c_int = 3;

    fn load() -> Option<Self> {
        // SAFETY: As for `Pulse::load`.
        unsafe {
            let library = Library::new("libasound.so.2").ok()?;
            Some(Self {
                open: *library.get(b"snd_pcm_open").ok()?,
                set_params: *library.get(b"snd_pcm_set_params").ok()?,
                write: *library.get(b"snd_pcm_writei").ok()?,
                recover: *library.get(b"snd_pcm_recover").ok()?,
                close: *library.get(b"snd_pcm_close").ok()?,
                on_error: *library.get(b"snd_lib_error_set_local").ok()?,
                _library: library,
            })
        }
    }

    fn open(&'static self) -> Option<Stream> {
        // With no sound card, ALSA would print a page of complaints at every try.
        extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {
        }
        let mut handle = null_mut();
        // SAFETY: `ignore` reads nothing, the name outlives the call, and the handle is used only once it is open.
        unsafe {
            (self.on_error)(ignore);
            let opened = (self.open)(&mut handle, c"default".as_ptr(), Self::PLAYBACK, 0) == 0;
            let stream = opened.then(|| Stream::Alsa(self, handle))?;
            ((self.set_params)(handle, Self::S16_LE, Self::INTERLEAVED, 2, RATE, 1, LATENCY * 1000) == 0)
                .then_some(stream)
        }
    }
}
