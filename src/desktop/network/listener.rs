//! A host's one port. To whoever has the secret it serves the web player and opens a WebSocket; to others, nothing.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use subtle::ConstantTimeEq;
use tungstenite::WebSocket;
use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};
use tungstenite::http::{Response, StatusCode};
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::stream::MaybeTlsStream;

use super::socket::{Metered, Socket};
use crate::disk::page::PageContent;
use crate::model::limits;
use crate::net::Link;

/// The bytes in a request, and how long it may take to come.
const LARGEST_REQUEST: usize = 16 << 10;
const REQUEST_TIME: Duration = Duration::from_secs(10);
/// How long the web player may take to go out.
const ANSWER_TIME: Duration = Duration::from_secs(180);
/// The bytes that are read from one guest between two cycles.
const SHARE: usize = 16 << 10;

/// An open port, and the requests that have come to it.
pub struct Listener {
    port: TcpListener,
    address: SocketAddr,
    secret: String,
    /// The whole answer to a browser, and whether that has the web player in it.
    page: (Arc<[u8]>, bool),
    /// Oldest first. A new one pushes out the oldest, so those who never finish asking keep nobody out.
    asking: VecDeque<Exchange<Vec<u8>>>,
    /// Each with its answer, and how much of that has been written.
    answering: VecDeque<Exchange<(Arc<[u8]>, usize)>>,
}

struct Exchange<T> {
    stream: TcpStream,
    since: Instant,
    bytes: T,
}

impl Listener {
    /// Listens at `address`, with a new secret.
    pub fn open(address: SocketAddr) -> Result<Self, String> {
        let opened =
            TcpListener::bind(address).and_then(|port| Ok((port.set_nonblocking(true)?, port.local_addr()?, port)));
        let ((), address, port) = opened.map_err(|cause| match cause.kind() {
            ErrorKind::AddrInUse => {
                format!(
                    "port {} is in use, perhaps by another game; flyers host --port N chooses another",
                    address.port()
                )
            }
            ErrorKind::AddrNotAvailable => format!("{} is not an address of this machine", address.ip()),
            _ => format!("cannot listen at {address}: {cause}"),
        })?;
        let page = match PageContent::page_for_guests() {
            Some(page) => (answer(StatusCode::OK, "text/html", &page), true),
            None => (answer(StatusCode::OK, "text/plain", no_player_advice().as_bytes()), false),
        };
        let (asking, answering) = Default::default();
        Ok(Self { port, address, secret: Link::new_secret(), page, asking, answering })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The link that reaches it at `place`.
    pub fn link_at(&self, place: SocketAddr) -> Link {
        Link { is_secure: false, place: place.to_string(), secret: self.secret.clone() }
    }

    /// Whether a browser can play from it.
    pub fn has_web_player(&self) -> bool {
        self.page.1
    }

    /// Serves what has been asked for, and returns the new WebSockets, for which there is so much `room`.
    pub fn poll(&mut self, room: usize) -> Vec<Socket> {
        for (stream, _) in std::iter::from_fn(|| self.port.accept().ok()).take(limits::CONNECTIONS) {
            if stream.set_nonblocking(true).is_ok() {
                push(&mut self.asking, Exchange { stream, since: Instant::now(), bytes: Vec::new() });
            }
        }
        let mut sockets = Vec::new();
        for mut exchange in std::mem::take(&mut self.asking) {
            let room_left = (LARGEST_REQUEST - exchange.bytes.len()) as u64;
            let read = (&exchange.stream).take(room_left).read_to_end(&mut exchange.bytes);
            let may_be_more = read.is_err_and(|cause| cause.kind() == ErrorKind::WouldBlock);
            match Request::try_parse(&exchange.bytes) {
                Ok(Some((_, request))) => sockets.extend(self.serve(&request, exchange.stream, sockets.len() < room)),
                Ok(None) if may_be_more && exchange.since.elapsed() < REQUEST_TIME => self.asking.push_back(exchange),
                _ => {}
            }
        }
        self.answering.retain_mut(|Exchange { stream, since, bytes: (answer, written) }| {
            let outcome = stream.write(&answer[*written..]).map(|count| *written += count);
            let is_open = outcome.map_or_else(|cause| cause.kind() == ErrorKind::WouldBlock, |()| true);
            is_open && *written < answer.len() && since.elapsed() < ANSWER_TIME
        });
        sockets
    }

    fn serve(&mut self, request: &Request, mut stream: TcpStream, has_room: bool) -> Option<Socket> {
        // A tunnel may put folders of its own before the secret.
        let given = request.uri().path().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let (status, refusal) = match create_response(request) {
            _ if !bool::from(given.as_bytes().ct_eq(self.secret.as_bytes())) => {
                (StatusCode::NOT_FOUND, "This link is wrong, or its game has ended.\n")
            }
            Ok(_) if !has_room => (StatusCode::SERVICE_UNAVAILABLE, "There is no room for another guest.\n"),
            Ok(upgrade) => {
                stream.write_all(&head(&upgrade)).ok()?;
                let most = Some(limits::GUEST_MESSAGE);
                let config =
                    WebSocketConfig::default().read_buffer_size(SHARE).max_message_size(most).max_frame_size(most);
                let stream = MaybeTlsStream::Plain(Metered::new(stream));
                return Socket::new(WebSocket::from_raw_socket(stream, Role::Server, Some(config)), SHARE).ok();
            }
            Err(_) => {
                push(&mut self.answering, Exchange { stream, since: Instant::now(), bytes: (self.page.0.clone(), 0) });
                return None;
            }
        };
        // A new connection always has room for so little, and a stranger then takes no place in the queue.
        let _ = stream.write_all(&answer(status, "text/plain", refusal.as_bytes()));
        None
    }
}

fn push<T>(queue: &mut VecDeque<T>, exchange: T) {
    queue.push_back(exchange);
    queue.drain(..queue.len().saturating_sub(limits::CONNECTIONS));
}

fn head(response: &Response<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_response(&mut bytes, response).expect("our headers are plain text");
    bytes
}

/// A whole answer. The address holds the secret, so it asks that nothing be stored or passed on.
fn answer(status: StatusCode, sort: &str, body: &[u8]) -> Arc<[u8]> {
    let response = Response::builder()
        .status(status)
        .header("Content-Type", format!("{sort}; charset=utf-8"))
        .header("Content-Length", body.len())
        .header("Cache-Control", "no-store")
        .header("Referrer-Policy", "no-referrer")
        .header("Connection", "close");
    [&head(&response.body(()).expect("our headers are valid")), body].concat().into()
}

fn no_player_advice() -> String {
    format!(
        "The host of this game has no web player, so it cannot be played in a browser.\n\n\
        To join, install Flyers {version} and give this page's address to `flyers join`.\n\n\
        For the host: `flyers bundle clock --web` says how to get the web player. Then host the game again.\n",
        version = env!("CARGO_PKG_VERSION"),
    )
}
