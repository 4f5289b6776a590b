use std::collections::BTreeSet;

use super::*;

#[test]
fn any_name_makes_a_safe_file_name_of_its_own() {
    let long = "x".repeat(5000);
    #[rustfmt::skip]
    let names = [
        "pong", "Pong", "pong+a", "pong a", "pong_a", "pong.a", "", ".", "..", "../../x", "/etc/x", "c:\\x", "con",
        "COM1", "nul.txt", "-rf", "é", "è", "a\0b", "a\nb", &long, &long[1..], &file_name("Pong"),
    ];
    let made: BTreeSet<String> = names.iter().map(|name| file_name(name)).collect();
    assert_eq!(made.len(), names.len());
    for name in made {
        let safe = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"_-+~".contains(&byte);
        assert!(name.bytes().all(safe) && (1..100).contains(&name.len()) && !name.starts_with('-') && name != "con");
    }
}

#[test]
fn file_names_stay_the_same_from_release_to_release() {
    assert_eq!([file_name("pong+spin"), file_name("A")], ["pong+spin", "a~af63fc4c860222ec"]);
}

#[test]
fn captures_made_at_once_are_all_kept() {
    let folder = tempfile::tempdir().unwrap();
    let made: BTreeSet<_> =
        (0..20).map(|_| Home::at(folder.path()).new_file("captures", "pong", "png").unwrap().0).collect();
    assert!(made.len() == 20 && made.iter().all(|path| path.exists() && path.extension().unwrap() == "png"));
}

#[test]
fn names_carry_the_date_and_time() {
    let stamps = [0, 951_868_799, 1_798_761_599, 4_107_542_400].map(stamp);
    assert_eq!(stamps, ["19700101-000000", "20000229-235959", "20261231-235959", "21000301-000000"]);
}
