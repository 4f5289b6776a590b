//! The `flyers` command.
// Otherwise a double click opens a console behind the game.
#![cfg_attr(not(test), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    flyers::main()
}
