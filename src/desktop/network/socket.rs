//! One WebSocket that never blocks, and never takes more than its share of a cycle.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tungstenite::stream::MaybeTlsStream;
use tungstenite::{Error, Message, WebSocket};

/// A connection has dropped if nothing has come for this long, or if nothing that waits could be sent.
const SILENCE: Duration = Duration::from_secs(15);
/// A connection that has been closed is given this long to send what is left.
const LINGER: Duration = Duration::from_secs(1);
const LOST: &str = "the connection was lost";

/// A stream that has nothing more to read once its allowance is used up.
#[derive(Debug)]
pub struct Metered {
    stream: TcpStream,
    allowance: usize,
}

impl Metered {
    /// One whose allowance has no end, for the handshake.
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, allowance: usize::MAX }
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(self.allowance);
        let count =
            if self.allowance == 0 { Err(ErrorKind::WouldBlock)? } else { self.stream.read(&mut buffer[..room])? };
        self.allowance -= count;
        Ok(count)
    }
}

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// An open WebSocket, and the messages that wait for it.
pub struct Socket {
    web: WebSocket<MaybeTlsStream<Metered>>,
    /// The bytes that one call of [`Socket::receive`] may read.
    share: usize,
    waiting: VecDeque<Vec<u8>>,
    heard_at: Instant,
    /// When it last had room for more to send.
    drained_at: Instant,
    closed_at: Option<Instant>,
}

impl Socket {
    /// Takes over `web` after its handshake.
    pub fn new(web: WebSocket<MaybeTlsStream<Metered>>, share: usize) -> io::Result<Self> {
        let now = Instant::now();
        let mut socket = Self { web, share, waiting: VecDeque::new(), heard_at: now, drained_at: now, closed_at: None };
        socket.metered().stream.set_nonblocking(true)?;
        socket.metered().stream.set_nodelay(true)?;
        Ok(socket)
    }

    /// Has `message` sent after those before it.
    pub fn send(&mut self, message: Vec<u8>) {
        self.waiting.push_back(message);
    }

    /// Sends what there is room for.
    pub fn flush(&mut self) {
        while self.web.flush().is_ok() {
            self.drained_at = Instant::now();
            let Some(message) = self.waiting.pop_front() else { return };
            // A message that is only partly written is kept by the WebSocket.
            let _ = self.web.write(Message::binary(message));
        }
    }

    /// Hands `take` each message that has come. An error says why the connection has ended.
    pub fn receive(&mut self, mut take: impl FnMut(Vec<u8>)) -> Result<(), String> {
        self.metered().allowance = self.share;
        loop {
            match self.web.read() {
                Ok(message @ (Message::Binary(_) | Message::Text(_))) => {
                    self.heard_at = Instant::now();
                    take(message.into_data().into());
                }
                Ok(Message::Close(_)) => return Err(LOST.into()),
                Ok(_) => {}
                Err(Error::Io(cause)) if cause.kind() == ErrorKind::WouldBlock => break,
                Err(_) => return Err(LOST.into()),
            }
        }
        self.flush();
        let is_alive = self.heard_at.min(self.drained_at).elapsed() < SILENCE;
        is_alive.then_some(()).ok_or_else(|| LOST.into())
    }

    /// Works on closing it, and says whether there is more to do. It goes on reading, since a socket that is dropped
    /// with bytes unread takes what it last sent with it.
    pub fn linger(&mut self) -> bool {
        let closed_at = *self.closed_at.get_or_insert_with(Instant::now);
        self.flush();
        if self.waiting.is_empty() {
            let _ = self.web.close(None);
        }
        self.receive(drop).is_ok() && closed_at.elapsed() < LINGER
    }

    fn metered(&mut self) -> &mut Metered {
        match self.web.get_mut() {
            MaybeTlsStream::Plain(metered) => metered,
            MaybeTlsStream::Rustls(secure) => &mut secure.sock,
            _ => unreachable!("no other TLS is built in"),
        }
    }
}
