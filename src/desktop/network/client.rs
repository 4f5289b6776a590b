//! A guest's connection to a host.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use tungstenite::http::{StatusCode, Uri};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, HandshakeError};

use super::socket::{Metered, Socket};
use crate::model::limits;
use crate::net::Link;

const PATIENCE: Duration = Duration::from_secs(8);
/// The bytes that are read from the host between two cycles.
const SHARE: usize = 4 << 20;
/// A message holds one file at most.
const LARGEST_MESSAGE: usize = limits::ASSET_SIZE as usize + (1 << 20);

/// Connects to the game at `link`, which may take some seconds. An error is for the player to read.
pub fn connect(link: &Link) -> Result<Socket, String> {
    let place = &link.place;
    let address: Uri = link.socket_address().parse().map_err(|_| format!("{place} is not an address"))?;
    let unreached = |cause: io::Error| match cause.kind() {
        io::ErrorKind::ConnectionRefused => format!("no game is being hosted at {place}"),
        io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => format!("{place} does not answer"),
        io::ErrorKind::UnexpectedEof if link.is_secure => {
            format!("{place} does not take https; try the link with http")
        }
        _ => format!("cannot reach {place}: {cause}"),
    };
    let stream = open_stream(&address, link.is_secure).map_err(unreached)?;
    let config =
        WebSocketConfig::default().max_message_size(Some(LARGEST_MESSAGE)).max_frame_size(Some(LARGEST_MESSAGE));
    match tungstenite::client_tls_with_config(address, Metered::new(stream), Some(config), None) {
        Ok((web, _)) => Socket::new(web, SHARE).map_err(unreached),
        Err(HandshakeError::Interrupted(_)) => Err(unreached(io::ErrorKind::TimedOut.into())),
        Err(HandshakeError::Failure(Error::Io(cause))) => Err(unreached(cause)),
        Err(HandshakeError::Failure(Error::Http(answer))) => Err(match answer.status() {
            StatusCode::NOT_FOUND => "the link is wrong, or its game has ended: ask the host for a new one".into(),
            StatusCode::SERVICE_UNAVAILABLE => format!("{place} has no room for another guest, or is not ready"),
            other => format!("no game is being hosted at {place}, which answers {other}"),
        }),
        Err(HandshakeError::Failure(cause)) => Err(format!("no game is being hosted at {place}: {cause}")),
    }
}

fn open_stream(address: &Uri, is_secure: bool) -> io::Result<TcpStream> {
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    let mut failure = io::ErrorKind::NotFound.into();
    for address in (host, address.port_u16().unwrap_or(if is_secure { 443 } else { 80 })).to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, PATIENCE) {
            Ok(stream) => return stream.set_read_timeout(Some(PATIENCE)).map(|()| stream),
            Err(cause) => failure = cause,
        }
    }
    Err(failure)
}
