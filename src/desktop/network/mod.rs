//! The sockets of an online game. None of them blocks, so the app's thread serves them all between two cycles.

mod client;
mod invitation;
mod listener;
mod socket;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

pub use self::client::connect;
pub use self::listener::Listener;
use self::socket::Socket;
use crate::app::Invitation;
use crate::model::limits;
use crate::net::{Connection, Link, NetCommand, NetEvent};

/// Where a game is hosted unless the user says otherwise: on every network that this machine is in.
pub const USUAL_ADDRESS: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 4747);

/// The port that a host listens on, or the link that a guest connects to, and their connections.
#[derive(Default)]
pub struct Network {
    /// None unless a game is being hosted.
    listener: Option<Listener>,
    /// Where the last game was hosted.
    address: Option<SocketAddr>,
    /// What a guest connects to, and the attempt that another thread is making.
    link: Option<Link>,
    attempt: Option<Receiver<Result<Socket, String>>>,
    open: BTreeMap<Connection, Socket>,
    last_connection: Connection,
    /// Those that have been closed, and still have something to send.
    closing: Vec<Socket>,
}

impl Network {
    /// One whose first hosted game is to use `listener`.
    pub fn with(listener: Option<Listener>) -> Self {
        Self { address: listener.as_ref().map(Listener::address), listener, ..Self::default() }
    }

    /// Listens, unless it does already, and returns what to give to friends.
    pub fn host(&mut self) -> Result<Invitation, String> {
        let listener =
            self.listener.take().map_or_else(|| Listener::open(self.address.unwrap_or(USUAL_ADDRESS)), Ok)?;
        Ok(invitation::to(self.listener.insert(listener)))
    }

    /// Listens no longer. A guest will connect to `link`, if there is one.
    pub fn stop_hosting(&mut self, link: Option<Link>) {
        (self.listener, self.link) = (None, link);
    }

    /// Does what the app asks for.
    pub fn obey(&mut self, command: NetCommand) {
        match command {
            NetCommand::Send(connection, bytes) => {
                if let Some(socket) = self.open.get_mut(&connection) {
                    socket.send(bytes);
                }
            }
            NetCommand::Close(connection) => {
                self.attempt = None;
                self.closing.extend(self.open.remove(&connection));
            }
            NetCommand::Connect => {
                self.obey(NetCommand::Close(0));
                let ((sender, attempt), link) = (mpsc::channel(), self.link.clone());
                self.attempt = Some(attempt);
                thread::spawn(move || link.map(|link| sender.send(connect(&link)).is_ok()));
            }
        }
    }

    /// Sends what it can of all that waits. A failure shows at the next [`Network::poll`].
    pub fn flush(&mut self) {
        self.open.values_mut().for_each(Socket::flush);
        self.closing.retain_mut(Socket::linger);
    }

    /// What has happened since the last call.
    pub fn poll(&mut self) -> Vec<NetEvent> {
        let mut events = Vec::new();
        if let Some(outcome) = self.attempt.as_ref().and_then(|attempt| attempt.try_recv().ok()) {
            self.attempt = None;
            events.push(outcome.map_or_else(
                |reason| NetEvent::Closed(0, reason),
                |socket| {
                    self.open.insert(0, socket);
                    NetEvent::Opened
                },
            ));
        }
        let room = limits::CONNECTIONS.saturating_sub(self.open.len() + self.closing.len());
        for socket in self.listener.iter_mut().flat_map(|listener| listener.poll(room)) {
            self.last_connection += 1;
            self.open.insert(self.last_connection, socket);
        }
        self.open.retain(|connection, socket| {
            let outcome = socket.receive(|bytes| events.push(NetEvent::Received(*connection, bytes)));
            outcome.map_err(|reason| events.push(NetEvent::Closed(*connection, reason))).is_ok()
        });
        events
    }

    /// Waits a moment for the last messages to go out.
    pub fn finish(&mut self) {
        while !self.closing.is_empty() {
            self.flush();
            thread::sleep(Duration::from_millis(2));
        }
    }
}
