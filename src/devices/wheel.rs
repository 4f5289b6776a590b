//! From scrolling, which may be smooth, to whole notches.

/// Scrolling that has yet to add up to a notch.
#[derive(Default)]
pub struct Wheel(f64);

impl Wheel {
    /// Adds `notches` away from the player. If that makes a whole one, it returns the name to press and release.
    pub fn turn(&mut self, notches: f64) -> Option<&'static str> {
        self.0 += notches;
        (self.0.abs() >= 1.0).then(|| if std::mem::take(&mut self.0) > 0.0 { "wheel_up" } else { "wheel_down" })
    }
}
