//! How to get the web player, which Cargo alone cannot build.

use std::path::Path;

use crate::cli::output::shell_word;

/// The script that builds the web player, in the source that this program was built from.
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/web-player");

/// The lines that say how to make the web player that belongs beside this program.
pub fn web_player() -> String {
    let program = std::env::current_exe().unwrap_or_default();
    let folder = shell_word(&program.parent().unwrap_or(Path::new(".")).to_string_lossy());
    if Path::new(SCRIPT).is_file() {
        let script = shell_word(SCRIPT);
        return format!("\nThis builds the web player, once, in some minutes:\n  bash {script} {folder}");
    }
    format!(
        "\nEach download of Flyers has the web player beside the program. Put it there, or name it with --player. \
         In the source of Flyers {}, this builds it:\n  bash .ci/web-player {folder}",
        env!("CARGO_PKG_VERSION")
    )
}
