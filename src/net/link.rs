//! The link that a host gives to friends, such as `http://192.168.1.20:4747/k3mzq7w2xhd5vb6nayrt`.

use std::fmt;

#[cfg(desktop)]
const SECRET_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
/// That makes 100 bits.
const SECRET_LENGTH: usize = 20;

/// Where a game is hosted, and the secret that lets one in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Whether it is reached through TLS, as a tunnel is.
    pub is_secure: bool,
    /// A name or an address, with any port, and any folders that a tunnel puts before the secret.
    pub place: String,
    /// The last part of its path.
    pub secret: String,
}

impl Link {
    /// A secret that nobody can guess.
    #[cfg(desktop)]
    pub fn new_secret() -> String {
        let letter = |byte: u8| char::from(SECRET_LETTERS[usize::from(byte) % SECRET_LETTERS.len()]);
        rand::random::<[u8; SECRET_LENGTH]>().map(letter).iter().collect()
    }

    /// The link in `text`, which may be as a chat has left it: in brackets, in a sentence, or with a query after it.
    pub fn parse(text: &str) -> Result<Self, String> {
        let words = text.split(|letter: char| letter.is_whitespace() || "<>()\"'`“”".contains(letter));
        words.into_iter().find_map(Self::of_word).ok_or_else(|| {
            format!(
                "that is not the link to a game, which is like http://192.168.1.20:4747/ and then the host's secret of \
                {SECRET_LENGTH} letters and digits"
            )
        })
    }

    fn of_word(word: &str) -> Option<Self> {
        let (scheme, rest) = word.split_once("://").unwrap_or(("http", word));
        let is_secure = match scheme.to_ascii_lowercase().as_str() {
            "http" | "ws" => false,
            "https" | "wss" => true,
            _ => return None,
        };
        let path = rest.split(['?', '#']).next()?.trim_end_matches(['/', '.', ',', '!', ';']);
        let (place, secret) = path.rsplit_once('/').map(|(place, secret)| (place, secret.to_ascii_lowercase()))?;
        let is_secret = secret.len() == SECRET_LENGTH && secret.bytes().all(|it| it.is_ascii_alphanumeric());
        let is_place = !place.is_empty() && place.bytes().all(|it| it.is_ascii_graphic());
        (is_secret && is_place).then(|| Self { is_secure, place: place.into(), secret })
    }

    /// The address of its WebSocket.
    #[cfg(desktop)]
    pub fn socket_address(&self) -> String {
        self.to_string().replacen("http", "ws", 1)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "http{}://{}/{}", if self.is_secure { "s" } else { "" }, self.place, self.secret)
    }
}
