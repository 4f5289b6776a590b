//! Messages for a page, whose data folder is no place that the player could look in.

use crate::disk::home::Home;

/// What the player is told of in place of each part of the data folder.
const PLACES: [(&str, &str); 5] = [
    ("/saves", "this game's save"),
    ("/settings", "this game's settings"),
    ("/recordings", "this game's recording"),
    ("/summaries", "this game's recording"),
    ("/owners", "the list of saves"),
];

/// `message` with plain words in place of each path in `home`.
pub fn without_paths(message: &str, home: &Home) -> String {
    let folder = home.path().display().to_string();
    let mut parts = message.split(&folder);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |told, part| {
        let words = PLACES.iter().find(|(place, _)| part.starts_with(place)).map_or("this browser", |it| it.1);
        let path = part.split(' ').next().unwrap_or_default().trim_end_matches([':', ',', ';']);
        told + words + &part[path.len()..]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_path_gives_way_to_words_and_the_rest_stays() {
        let told = |message| without_paths(message, &Home::at("/browser"));
        assert_eq!(told("cannot save /browser/saves/a.json: it is full"), "cannot save this game's save: it is full");
        assert_eq!(told("/browser/settings.toml:4: no such key"), "this game's settings: no such key");
        assert_eq!(told("cannot record in /browser: no room"), "cannot record in this browser: no room");
        assert_eq!(told("nothing/here"), "nothing/here");
    }
}
