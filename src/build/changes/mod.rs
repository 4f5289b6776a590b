//! The lines that we change in Lua's sources as we compile them. The build fails if one no longer fits.

mod everywhere;
mod host;
mod loops;
mod speed;

/// Replaces the one `old` in `file` by `new`, in which `$OLD` stands for `old`.
#[derive(Debug)]
pub struct Replacement {
    pub file: &'static str,
    pub old: &'static str,
    pub new: &'static str,
}

const fn change(file: &'static str, old: &'static str, new: &'static str) -> Replacement {
    Replacement { file, old, new }
}

/// Every change, in the order that they are made.
pub fn all() -> impl Iterator<Item = &'static Replacement> {
    [host::CHANGES, speed::CHANGES, everywhere::CHANGES, loops::CHANGES].into_iter().flatten()
}
