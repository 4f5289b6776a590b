//! The `flyers` command.

fn main() -> std::process::ExitCode {
    flyers::main()
}
