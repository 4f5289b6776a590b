//! Which files of a game's folders are used, and what is said of the others.

use crate::support::{Scratch, has, kind, project};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(project().join("tests/samples").join(name)).unwrap()
}

/// The sound of `frames` cycles of the game with these arguments, and the warnings.
fn heard(game: &Scratch, arguments: &str, frames: u32) -> (Vec<i16>, String) {
    let outcome = game.flyers(&format!("run game {arguments} --frames {frames} --wav out.wav")).fails(0, &[]);
    (hound::WavReader::open(game.path("out.wav")).unwrap().samples().map(Result::unwrap).collect(), outcome.err)
}

fn is_loud(samples: &[i16]) -> bool {
    samples.iter().any(|sample| *sample > 5000)
}

#[test]
fn a_sound_is_found_in_a_subfolder_whatever_its_ending() {
    let game = Scratch::game("sound.play 'guns/big_zap'", &[]);
    game.write("game/Sounds/Guns/Big Zap.Audio", sample("sounds/cover.flac"));
    let (samples, warnings) = heard(&game, "", 10);
    assert!(is_loud(&samples) && warnings.is_empty(), "{warnings}");
}

#[test]
fn music_loops_across_coins_until_it_is_stopped() {
    let script = "function K:tick(_, fleets)
        self.age = (self.age or 0) + 1
        if self.age == 60 then fleets:insert_coin('other', { code = self.next }) end
      end";
    let game = Scratch::probe(script);
    game.write("game/sounds/theme.mp3", sample("sounds/cover.mp3"));
    let last_moment = |next: &str| {
        game.set_coin(&format!("sound.music 'theme' fleets:add('probe', {{ next = '{next}' }})"));
        let (samples, _) = heard(&game, "", 150);
        is_loud(&samples[samples.len() - 1600..])
    };
    assert_eq!(["", "sound.music(nil)"].map(last_moment), [true, false]);
}

#[test]
fn a_script_sets_the_intensity_of_a_song() {
    let song = "tempo = 120\nvolume = 0.5\n[instrument.one]\nintensity = 0.7\n[pattern.one]\none = 'a4:4'";
    let game = Scratch::game("", &[("sounds/chase.toml", song)]);
    let plays = |intensity: &str| {
        game.set_coin(&format!("sound.music('chase', 1, {intensity})"));
        is_loud(&heard(&game, "", 10).0)
    };
    assert_eq!(["0.6", "0.7", "9", "nil"].map(plays), [false, true, true, true]);
}

#[test]
fn a_file_that_no_script_asks_for_gets_a_warning_and_stops_nothing() {
    let files = [("images/hero.psd", "8BPS"), ("sounds/bad.wav", "RIFF"), ("data/broken.lua", "=")];
    let game = Scratch::game("", &files);
    game.write("game/sounds/voice.opus", sample("sounds/tone.opus"));
    game.write("game/images/photo.webp", "RIFF\0\0\0\0WEBPVP8 ");
    game.write("game/images/torn.png", &picture(1)[..40]);
    std::fs::File::create(game.path("game/data/huge.bin")).unwrap().set_len(1 << 30).unwrap();
    let wanted =
        ["hero.psd: is not used", "WebP picture", "voice.opus: is not used: it is Opus", "bad.wav", "huge.bin: is not"];
    has(&heard(&game, "", 1).1, &wanted);
    game.write("game/game.lua", "return {}");
    game.flyers("check game --frames 1").fails(0, &wanted).fails(0, &["torn.png"]);
    game.flyers("check game --strict --frames 1").fails(1, &wanted);
}

#[test]
fn a_sound_that_is_played_and_cannot_be_loaded_is_an_error() {
    let game = Scratch::probe("function K:tick() sound.play 'bad' end");
    game.write("game/game.lua", "return { coins = { go = function(fleets) fleets:add('probe') end } }");
    game.write("game/sounds/bad.wav", "RIFF");
    for command in ["check game", "run game --wav out.wav"] {
        game.flyers(&format!("{command} --frames 2")).fails(1, &["bad.wav: a script plays this sound"]);
    }
}

#[test]
fn the_topmost_folders_sound_is_used_whatever_its_ending() {
    let game = Scratch::game("sound.play 'shot'", &[]);
    let built_in = heard(&game, "", 10).0;
    game.write("mod/sounds/shot.mp3", sample("sounds/bare.mp3"));
    let (replaced, warnings) = heard(&game, "--mod mod", 10);
    assert!(is_loud(&replaced) && replaced != built_in && warnings.is_empty(), "{warnings}");
    game.write("game/sounds/shot.ogg", sample("tones.ogg"));
    game.write("game/sounds/shot.flac", sample("sounds/cover.flac"));
    game.set_coin("sound.play 'shot.ogg'");
    assert_eq!(heard(&game, "--mod mod", 10).0, replaced);
    has(&heard(&game, "", 10).1, &["game/sounds/shot.flac: is not used: game/sounds/shot.ogg has the same name"]);
}

/// A PNG that is `width` pixels wide.
fn picture(width: u32) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbaImage::new(width, 1).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn a_picture_may_be_named_with_its_ending_and_a_mod_still_replaces_it() {
    let game = Scratch::game("print(sprite('hero').width, sprite('Hero.PNG').width, (pcall(sprite, 'hero.2')))", &[]);
    game.write("game/images/hero.png", picture(1));
    game.write("game/images/hero.psd", "8BPS");
    game.write("game/images/credits.txt", "By me.");
    game.write("mod/images/hero.gif", picture(2));
    for (mods, widths) in [("", "1\t1\tfalse\n"), ("--mod mod", "2\t2\tfalse\n")] {
        let outcome = game.flyers(&format!("run game {mods} --frames 1"));
        assert_eq!((&*outcome.out, &*outcome.err), (widths, ""));
    }
}

#[test]
fn a_picture_that_is_saved_broken_keeps_its_last_version() {
    let game = Scratch::probe("function K:tick() print(sprite('ships/hero').width) end");
    game.write("game/images/ships/hero.jpg", picture(3));
    let mut live = game.start(&[]);
    game.write("game/images/ships/hero.jpg", &picture(4)[..40]);
    game.write("game/images/unused.png", "torn");
    live.0.reload();
    assert_eq!(live.run(1), "3");
}

#[test]
fn data_takes_no_room_from_scripts() {
    let game = Scratch::game("", &[]);
    game.write("mod/a.lua", "print('loaded') return {}");
    std::fs::create_dir(game.path("game/data")).unwrap();
    for name in ["a", "b", "c", "d"] {
        std::fs::File::create(game.path(&format!("game/data/{name}"))).unwrap().set_len(32 << 20).unwrap();
    }
    assert_eq!(game.flyers("run game --mod mod --frames 1").ok(), "loaded\n");
}

#[test]
fn a_kind_in_a_subfolder_gets_a_warning_and_other_lua_does_not() {
    let ticks = kind("function K:tick() end");
    let others = ["old/probe.lua", "lib/helper.lua", "mods/x/a.lua", "other/a.lua", "other/game.lua"]
        .map(|name| (name, &*ticks));
    let game = Scratch::game("", &[&others[..], &[("probe.lua", &ticks), ("tools/build.lua", "return 1")]].concat());
    assert_eq!(game.flyers("run game --frames 1").fails(0, &[]).err, "");
    game.write("game/game.lua", "return {}");
    game.write("game/enemies/boss.lua", &ticks);
    game.flyers("check game --strict --frames 1").fails(1, &["boss.lua: is not loaded", "move it into game"]);
}

#[test]
fn a_mod_of_another_game_gets_a_warning() {
    let game = Scratch::game("", &[]);
    game.write("mod/game.lua", "return {\n  extends = 'clock' }");
    game.flyers("run game --mod mod --frames 1")
        .fails(0, &["game.lua:2: this is a mod of \"clock\", but it is laid over \"game\""]);
    assert_eq!(game.flyers("run clock --mod mod --frames 1").err, "");
    game.write("mod/game.lua", "return { extends = '../game' }");
    assert_eq!(game.flyers("run game --mod mod --frames 1").err, "");
}

#[test]
fn a_built_in_name_means_the_built_in_game_and_a_path_means_the_folder() {
    let game = Scratch::empty();
    game.write("invaders/game.lua", "print('folder') return {}");
    let printed = ["invaders", "./invaders"].map(|name| game.flyers(&format!("run {name} --frames 1")).ok());
    assert_eq!(printed, ["", "folder\n"]);
}
