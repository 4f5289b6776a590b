//! `flyers licences`: the notices that the licences of Flyers' libraries ask to be passed on.

use super::{Stop, output};

/// `.ci/notices` writes it.
const NOTICES: &str = include_str!("../../assets/notices.txt");

pub fn run() -> Result<(), Stop> {
    output::say(NOTICES.trim_end());
    Ok(())
}
