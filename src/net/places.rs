//! Who is in a hosted game, and which player each of them controls.

use super::Connection;
use crate::model::limits;

/// A guest whose connection has dropped stays in the game for this many milliseconds, with no key down.
const KEPT_MS: u64 = 30_000;

/// One guest, connected or not.
#[derive(Clone, Debug)]
pub struct Visitor {
    /// It tells this guest from the others, also in a new connection.
    pub ticket: u64,
    /// Its number among those who play, from 2, since the host is 1. With none, it watches.
    pub number: Option<u8>,
    /// Whether it has caught up with the game, and so can play.
    pub is_ready: bool,
    /// None while it is away.
    pub connection: Option<Connection>,
    /// When it went away.
    left_at: u64,
}

/// The guests, in the order in which they came.
#[derive(Default)]
pub struct Places(Vec<Visitor>);

impl Places {
    /// All of them.
    pub fn visitors(&self) -> &[Visitor] {
        &self.0
    }

    /// The one that has `connection`.
    pub fn at(&mut self, connection: Connection) -> Option<&mut Visitor> {
        self.0.iter_mut().find(|visitor| visitor.connection == Some(connection))
    }

    /// Gives `connection` to the guest with this `ticket`, who may be new. Returns the connection that it had.
    pub fn admit(&mut self, ticket: u64, connection: Connection) -> Option<Connection> {
        if let Some(known) = self.0.iter_mut().find(|visitor| visitor.ticket == ticket) {
            return known.connection.replace(connection);
        }
        self.0.push(Visitor { ticket, number: None, is_ready: false, connection: Some(connection), left_at: 0 });
        None
    }

    /// Notes that `connection` has dropped. Only a guest who plays has a place to keep.
    pub fn lose(&mut self, connection: Connection, now: u64) {
        self.at(connection).into_iter().for_each(|visitor| (visitor.connection, visitor.left_at) = (None, now));
        self.0.retain(|visitor| visitor.connection.is_some() || visitor.number.is_some());
    }

    /// Takes out the guest with this `ticket`.
    pub fn remove(&mut self, ticket: u64) -> Option<Visitor> {
        self.0.iter().position(|visitor| visitor.ticket == ticket).map(|index| self.0.remove(index))
    }

    /// Takes out a guest who has been away for too long, if there is one.
    pub fn remove_absent(&mut self, now: u64) -> Option<Visitor> {
        let absent = self.0.iter().find(|it| it.connection.is_none() && now >= it.left_at + KEPT_MS)?;
        self.remove(absent.ticket)
    }

    /// Gives out the free numbers of a game for so many `players`, and returns those that it gave.
    pub fn give_numbers(&mut self, players: u8) -> Vec<u8> {
        // A game for one takes any number's input as its one player's.
        let most = if players == 1 { limits::PLAYERS } else { players };
        self.0.iter_mut().for_each(|visitor| _ = visitor.number.take_if(|number| *number > most));
        let is_free = |number: &u8| self.0.iter().all(|visitor| visitor.number != Some(*number));
        let free: Vec<u8> = (2..=most).filter(is_free).collect();
        let waiting = self.0.iter_mut().filter(|it| it.is_ready && it.number.is_none() && it.connection.is_some());
        waiting.zip(free).map(|(visitor, number)| *visitor.number.insert(number)).collect()
    }
}
