//! Opens a line of a file in the user's own editor.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, thread};

/// These need a terminal, which a window has none to give.
const IN_A_TERMINAL: &[&str] = &["vi", "vim", "nvim", "nano", "pico", "micro", "hx", "helix", "kak", "ed", "joe", "ne"];

/// Opens `file`, which is a whole path, and returns what to tell the user.
pub fn open(file: &Path, line: u32) -> Result<String, String> {
    let chosen = ["VISUAL", "EDITOR"].into_iter().find_map(|name| command_for(&env::var(name).ok()?, file, line));
    let news = match chosen {
        Some(_) => format!("opening {}:{line}", file.display()),
        None => format!("opening {}; see line {line}, or set VISUAL to your editor to be taken there", file.display()),
    };
    let mut command = chosen.unwrap_or_else(|| text_editor(file));
    let started = command.stdin(Stdio::null()).stdout(Stdio::null()).spawn();
    let mut editor = started.map_err(|cause| format!("cannot start {}: {cause}", command.get_program().display()))?;
    thread::spawn(move || editor.wait());
    Ok(news)
}

/// The system's editor of text. Merely opening a script might run it.
fn text_editor(file: &Path) -> Command {
    let (program, options): (_, &[&str]) = match env::consts::OS {
        "windows" => ("notepad", &[]),
        "macos" => ("open", &["-t"]),
        _ => ("xdg-open", &[]),
    };
    let mut command = Command::new(program);
    command.args(options).arg(file);
    command
}

/// How the `editor` that a variable names is told of a line. It may say so itself, with `{file}` and `{line}`.
fn command_for(editor: &str, file: &Path, line: u32) -> Option<Command> {
    let words: Vec<&str> = if Path::new(editor).is_file() { vec![editor] } else { editor.split_whitespace().collect() };
    let (program, options) = words.split_first()?;
    let place: &[&str] = match &*Path::new(program).file_stem()?.to_string_lossy().to_lowercase() {
        _ if editor.contains("{file}") => &[],
        name if IN_A_TERMINAL.contains(&name) => return None,
        "code" | "code-insiders" | "codium" | "cursor" => &["--goto", "{file}:{line}"],
        "subl" | "sublime_text" | "zed" | "zeditor" => &["{file}:{line}"],
        "kate" | "kwrite" | "idea" | "mate" => &["--line", "{line}", "{file}"],
        "notepad++" => &["-n{line}", "{file}"],
        "notepad" | "open" | "xdg-open" => &["{file}"],
        _ => &["+{line}", "{file}"],
    };
    let filled = |word: &&str| {
        let word = word.replace("{line}", &line.to_string());
        word.split("{file}").map(OsString::from).collect::<Vec<_>>().join(file.as_os_str())
    };
    let mut command = Command::new(program);
    command.args(options.iter().chain(place).map(filled));
    Some(command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_editor_is_told_of_the_line_in_its_own_way_and_the_path_stays_one_argument() {
        let arguments = |editor| {
            let command = command_for(editor, Path::new("/my mod/{line}.lua"), 7)?;
            Some(command.get_args().map(|argument| argument.to_string_lossy()).collect::<Vec<_>>().join("|"))
        };
        assert_eq!(arguments("code --wait").unwrap(), "--wait|--goto|/my mod/{line}.lua:7");
        assert_eq!(arguments("gvim").unwrap(), "+7|/my mod/{line}.lua");
        assert_eq!(arguments("xterm -e vim +{line} {file}").unwrap(), "-e|vim|+7|/my mod/{line}.lua");
        assert_eq!([arguments("nano"), arguments(" ")], [None, None]);
    }
}
