//! Every released recording plays under the rules that it was made with, and today's rules are the same everywhere.

use crate::support::{Scratch, flyers_in, has, project};

#[test]
fn every_sample_recording_verifies() {
    let mut count = 0;
    for entry in project().join("tests/samples").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "flyrec") {
            has(&flyers_in(project(), &["replay", path.to_str().unwrap(), "--verify"]).ok(), &["verified"]);
            count += 1;
        }
    }
    assert!(count >= 8);
}

#[test]
fn what_once_differed_between_platforms_and_processes_has_one_value() {
    let game = Scratch::probe(
        "local names, things = {}, {}
        for index = 1, 40 do names['name' .. index], things[{ index }] = true, true end
        print(next(names), next(things)[1])
        print(('%.17g'):format(1.11 ^ 7), 2 ^ 0.5 == math.pow(2, 0.5))
        print(0 / 0, -(0 / 0), '' .. 0 / 0, ('%f %g'):format(0 / 0, -(0 / 0)), string.pack('d', 0 / 0) == string.pack('d', -(0 / 0)))
        print(string.packsize('lLT'), #string.pack('s', ''))",
    );
    assert_eq!(game.prints(0), "name29\t38 2.0761601528987113\ttrue nan\tnan\tnan\tnan nan\ttrue 24\t8");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn the_locale_changes_no_letter_and_no_number() {
    let game = Scratch::probe(
        r"print(('i\xe7'):upper() == 'I\xe7', ('\xe7'):find('%a'), tonumber('i', 36))
        print(1.5, 2.0, ('%.2f %g %a'):format(1.5, 2.5, 1.5), tonumber('1.5'), tonumber('1,5'))",
    );
    // A locale like Turkish, and a library that takes it up as a window's would.
    let letters: String = (0..256).map(|code| format!("<U{code:04X}> \\x{code:02x}\n")).collect();
    game.write("letters", format!("<code_set_name> ISO-8859-1\nCHARMAP\n{letters}END CHARMAP\n"));
    game.write(
        "rules",
        "LC_CTYPE\nlower <U00E7>\nupper <U00C7>;<U00DD>\ntoupper (<U0069>,<U00DD>);(<U00E7>,<U00C7>)\nEND LC_CTYPE
        LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n",
    );
    game.write(
        "take.c",
        r#"#include <locale.h>
        #include <stdio.h>
        __attribute__((constructor)) void take(void) { setlocale(LC_ALL, "odd"); dprintf(1, "%.1f\n", 0.5); }"#,
    );
    let script = "localedef -c -f ./letters -i ./rules ./odd; cc -shared -fPIC take.c -o take.so
        FLYERS_HOME=home LOCPATH=$PWD LD_PRELOAD=./take.so \"$0\" run game --frames 0";
    let mut shell = std::process::Command::new("sh");
    let output = shell.args(["-c", script, env!("CARGO_BIN_EXE_flyers")]).current_dir(game.path("")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "0,5\ntrue\tnil\t18\n1.5\t2.0\t1.50 2.5 0x1.8p+0\t1.5\tnil\n");
}
