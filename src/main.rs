//! The `flyers` command.
fn main() {}
