//! The forms in which `flyers bundle` hands a game to people without Flyers: their endings, zips, apps and signatures.

use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use zip::ZipArchive;

use crate::bundles::{PLAYER, game_and_mod, names};
use crate::support::{Scratch, has, project};

/// What a flyers program has among its constants.
const CONSTANTS: &[u8] = b"a game for the Flyers player, version 1 Resources/game.flyers ";
const MACOS: &[u8] = b"\xcf\xfa\xed\xfe";
/// Where the headers of `windows_player` point to a signature.
const SIGNATURE_ENTRY: usize = 64 + 168;

/// Only the headers of a Windows program. `.ci/wine` signs and runs a real one.
fn windows_player() -> Vec<u8> {
    let mut program = vec![0; 512];
    for (at, bytes) in [(0, &b"MZ"[..]), (0x3c, &[64]), (64, b"PE"), (88, &[0x0b, 0x02])] {
        program[at..at + bytes.len()].copy_from_slice(bytes);
    }
    [&program, CONSTANTS].concat()
}

fn signed(mut program: Vec<u8>) -> Vec<u8> {
    program.resize(program.len().next_multiple_of(8), 0);
    let entry = [program.len() as u32, 16].map(u32::to_le_bytes).concat();
    program[SIGNATURE_ENTRY..][..8].copy_from_slice(&entry);
    [&program[..], b"a signature here"].concat()
}

/// A game, with something that stands in for the player of each system.
fn game_and_players() -> Scratch {
    let game = game_and_mod();
    game.write("web", PLAYER);
    game.write("linux", [b"\x7fELF", CONSTANTS].concat());
    game.write("macos", [MACOS, CONSTANTS].concat());
    game.write("windows", windows_player());
    game
}

/// The permissions and the bytes of the file `name` in a zip.
fn member(zip: Vec<u8>, name: &str) -> (u32, Vec<u8>) {
    let (mut zip, mut bytes) = (ZipArchive::new(Cursor::new(zip)).unwrap(), Vec::new());
    let mut file = zip.by_name(name).unwrap();
    file.read_to_end(&mut bytes).unwrap();
    (file.unix_mode().unwrap() & 0o777, bytes)
}

#[test]
fn an_ending_that_belies_the_content_is_refused() {
    let game = game_and_players();
    for (form, name, parts) in [
        ("--exe --player linux", "a.exe", ["a Linux program", "no ending", "--player flyers.exe"]),
        ("--exe --player linux", "a.app", ["a Linux program", "no ending", "For a macOS app"]),
        ("--exe --player windows", "a.HTML", ["a Windows program", "the ending .exe", "use --web"]),
        ("--exe --player macos", "a.dmg", ["a macOS program", "the ending .app", ".zip"]),
        ("--web --player web", "a.flyers", ["a web page", "the ending .html", "leave out --exe and --web"]),
        ("", "a.exe", ["a bundle", "the ending .flyers", "use --exe"]),
        ("", "a.tar.gz", ["a bundle", ".gz belies", ".zip"]),
    ] {
        game.flyers(&format!("bundle game {form} -o {name}")).fails(2, &parts);
        assert!(!game.path(name).exists());
    }
}

#[test]
fn a_program_gets_the_ending_that_its_system_needs() {
    let game = game_and_players();
    for (options, name) in [
        ("linux", "game-game"),
        ("linux -o Comets-1.2", "Comets-1.2"),
        ("windows", "game.exe"),
        ("windows -o Comets-1.2", "Comets-1.2.exe"),
        ("macos", "game.app"),
    ] {
        let said = game.flyers(&format!("bundle game --frames 1 --exe --player {options}")).ok();
        has(&said, &[&format!("wrote {name} (")]);
        assert!(game.path(name).exists());
    }
}

#[test]
fn a_zip_holds_the_page_as_its_index_or_the_program_ready_to_run() {
    let game = game_and_players();
    for (form, alone, zip, inside, mode) in [
        ("--web --player web", "a.html", "a.zip", "index.html", 0o644),
        ("--exe --player linux", "b", "b.ZIP", "b", 0o755),
        ("--exe --player windows", "c.exe", "c.exe.zip", "c.exe", 0o755),
    ] {
        for name in [alone, zip] {
            game.flyers(&format!("bundle game --frames 1 {form} -o {name}")).ok();
        }
        assert_eq!(names(game.read(zip)), [inside]);
        assert_eq!(member(game.read(zip), inside), (mode, game.read(alone)));
    }
}

#[test]
fn an_app_holds_the_untouched_program_with_the_game_and_its_icon_beside_it() {
    let game = game_and_players();
    game.write("mod/game.lua", "return { id = 'ann.big_pong', icon = 'logo' }");
    fs::create_dir(game.path("mod/images")).unwrap();
    image::RgbaImage::from_pixel(4, 2, image::Rgba([255, 0, 0, 255])).save(game.path("mod/images/logo.png")).unwrap();
    for ending in ["app", "zip"] {
        game.flyers(&format!("bundle game --mod mod --frames 1 --exe --player macos -o R&D.{ending}")).ok();
    }
    let program = "R&D.app/Contents/MacOS/R&D";
    assert_eq!(member(game.read("R&D.zip"), program), (0o755, game.read("macos")));
    for name in names(game.read("R&D.zip")) {
        assert_eq!(member(game.read("R&D.zip"), &name).1, game.read(&name));
    }
    let properties = String::from_utf8(game.read("R&D.app/Contents/Info.plist")).unwrap();
    has(&properties, &["CFBundleExecutable</key><string>R&amp;D<", "<string>flyers.ann.big-pong<"]);
    let icon = game.read("R&D.app/Contents/Resources/icon.icns");
    assert_eq!(icon[..12], [b"icns", &(icon.len() as u32).to_be_bytes()[..], b"ic09"].concat());
    let icon = image::load_from_memory(&icon[16..]).unwrap().into_rgba8();
    assert_eq!((icon.dimensions(), icon[(0, 128)].0, icon[(0, 127)].0), ((512, 512), [255, 0, 0, 255], [0; 4]));
    let played = game.flyers("run R&D.app/Contents/Resources/game.flyers --frames 1").ok();
    assert_eq!(played, game.flyers("run game --mod mod --frames 1").ok());
}

#[test]
#[cfg(unix)]
fn the_program_in_an_app_is_the_game_of_that_app() {
    let game = game_and_players();
    game.flyers("bundle game --frames 1 --exe --player macos").ok();
    // Another process makes the copy, since a file that this one has open for writing cannot be run.
    let script = "cp \"$0\" game.app/Contents/MacOS/game && game.app/Contents/MacOS/game --help";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_flyers")]).current_dir(game.path("")).output().unwrap();
    has(&String::from_utf8_lossy(&output.stdout), &["A game made with Flyers"]);
}

#[test]
fn an_app_replaces_only_an_app_that_flyers_wrote() {
    let game = game_and_players();
    let bundle = |options: &str| game.flyers(&format!("bundle game --frames 1 --exe --player {options}"));
    bundle("macos").ok();
    game.write("game.app/Contents/_CodeSignature/CodeResources", "of the last version");
    bundle("macos -o game.app/").ok();
    assert!(game.path("game.app/Contents/Info.plist").exists());
    assert!(!game.path("game.app/Contents/_CodeSignature").exists());
    bundle("game.app/Contents/MacOS/game").fails(2, &["this command reads a file in it"]);
    game.write("Other.app/Contents/Info.plist", "another's");
    bundle("macos -o Other.app").fails(2, &["Other.app: it is a folder"]);
    assert_eq!(game.read("Other.app/Contents/Info.plist"), b"another's");
    game.write("old", [MACOS, b"a game for the Flyers player, version 1 "].concat());
    bundle("old").fails(2, &["old is too old for an app"]);
}

#[test]
fn a_signature_hides_no_game_and_is_not_carried_into_a_new_program() {
    let game = game_and_players();
    game.write("signed", signed(windows_player()));
    game.flyers("bundle game --frames 1 --exe --player signed -o new.exe").ok();
    let new = game.read("new.exe");
    assert!(new.starts_with(&windows_player()) && !new.windows(11).any(|bytes| bytes == b"a signature"));
    // Each length needs another number of zeros before the signature.
    for extra in 0..8 {
        game.write("longer", [windows_player(), vec![1; extra]].concat());
        game.flyers("bundle game --frames 1 --exe --player longer -o new.exe").ok();
        game.write("new.exe", signed(game.read("new.exe")));
        game.flyers("bundle game --exe --player new.exe").fails(2, &["new.exe already holds a game"]);
        assert_eq!(game.flyers("run new.exe --frames 1").ok(), "game\n");
    }
}

#[test]
fn without_a_web_player_the_message_gives_the_command_that_builds_it_beside_the_program() {
    let said = game_and_mod().flyers("bundle game --web --player none.html").fails(2, &["none.html is missing"]).err;
    let command = said.lines().last().unwrap().replace(['\'', '"'], "");
    let folder = Path::new(env!("CARGO_BIN_EXE_flyers")).parent().unwrap();
    has(&command, &[&format!("  bash {}/.ci/web-player ", project().display())]);
    assert_eq!(Path::new(command.split("web-player ").last().unwrap()).canonicalize().ok(), folder.canonicalize().ok());
}
