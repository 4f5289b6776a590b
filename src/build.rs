//! Rebuilds the binary when the games and assets that it carries change.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=assets");
}
