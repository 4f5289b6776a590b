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
fn a_file_that_cannot_be_used_gets_a_warning_and_stops_nothing() {
    let game = Scratch::game("", &[("images/hero.psd", "8BPS"), ("sounds/bad.flac", "fLaC"), ("data/broken.lua", "=")]);
    game.write("game/sounds/voice.opus", sample("sounds/tone.opus"));
    game.write("game/images/photo.webp", "RIFF\0\0\0\0WEBPVP8 ");
    std::fs::File::create(game.path("game/data/huge.bin")).unwrap().set_len(1 << 30).unwrap();
    let wanted =
        ["hero.psd: is not used", "WebP picture", "save it as PNG", "voice.opus: is not used: it is Opus", "bad.flac"];
    has(&heard(&game, "", 1).1, &wanted);
    game.write("game/game.lua", "return {}");
    game.flyers("check game --strict --frames 1").fails(0, &wanted);
}

#[test]
fn a_wav_or_ogg_file_wins_a_clash_of_names_and_the_other_is_named() {
    let game = Scratch::game("sound.play 'zap'", &[]);
    game.write("game/sounds/zap.ogg", sample("tones.ogg"));
    let alone = heard(&game, "", 10).0;
    game.write("game/sounds/zap.flac", sample("sounds/cover.flac"));
    game.write("mod/sounds/zap.mp3", sample("sounds/bare.mp3"));
    let (samples, warnings) = heard(&game, "--mod mod", 10);
    assert_eq!(samples, alone);
    has(
        &warnings,
        &["game/sounds/zap.flac: is not used", "mod/sounds/zap.mp3: is not used", "make this one end in .wav"],
    );
    std::fs::rename(game.path("mod/sounds/zap.mp3"), game.path("mod/sounds/zap.wav")).unwrap();
    let (samples, warnings) = heard(&game, "--mod mod", 10);
    assert!(is_loud(&samples) && samples != alone && warnings.is_empty(), "{warnings}");
}

#[test]
fn optional_files_take_no_room_from_the_others() {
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
    game.flyers("check game --strict --frames 1").fails(0, &["boss.lua: is not loaded", "move it into game"]);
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
fn a_folder_wins_over_the_name_of_a_later_built_in_game_only() {
    let game = Scratch::empty();
    for name in ["invaders", "clock"] {
        game.write(&format!("{name}/game.lua"), "print('folder') return {}");
    }
    assert_eq!(["invaders", "clock"].map(|name| game.flyers(&format!("run {name} --frames 1")).ok()), ["folder\n", ""]);
}
