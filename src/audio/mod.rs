//! Cues to samples, and the device.
