//! The host's pages of the menu: the link for friends, and the list of guests.

use super::hosting::Hosting;
use crate::app::PlatformCommand;
use crate::app::ShellEvent;
use crate::app::context::Context;
use crate::app::menu::{CHOOSE_HINTS, Cursor, Gesture, Outcome, Page, Row, Shape, Value};
use crate::app::overlay::{Overlay, draw_invitation, draw_page};
use crate::net::Visitor;

/// One of the two pages, while it is open.
#[derive(Default)]
pub struct InvitePage {
    cursor: Cursor,
    /// Some while the list of guests is open.
    in_list: Option<Cursor>,
}

/// What the host has chosen, for the screen to do.
#[derive(Clone, Copy)]
pub enum HostAction {
    /// Let no new guests in, or let them in again.
    Lock(bool),
    /// Put out the guest with this ticket.
    Remove(u64),
}

/// What an event on these pages has led to.
pub enum Chosen {
    /// They are left for the game.
    Play,
    /// The host wants this done.
    Action(HostAction),
}

enum Item {
    Copy,
    Guests,
}

impl HostAction {
    /// Does it.
    pub fn apply(self, hosting: &mut Hosting) {
        match self {
            Self::Lock(locked) => hosting.host.is_locked = locked,
            Self::Remove(ticket) => hosting.host.remove(ticket),
        }
    }
}

impl InvitePage {
    /// Answers an event.
    pub fn update(&mut self, event: &ShellEvent, hosting: &Hosting, context: &mut Context) -> Option<Chosen> {
        if let Some(cursor) = &mut self.in_list {
            match cursor.update(list_page(hosting), event, context)? {
                Outcome::Back => self.in_list = None,
                Outcome::Row(action @ HostAction::Lock(_), _) | Outcome::Row(action, Gesture::Accept) => {
                    return Some(Chosen::Action(action));
                }
                Outcome::Row(..) => {}
            }
            return None;
        }
        match self.cursor.update(link_page(hosting), event, context)? {
            Outcome::Back => return Some(Chosen::Play),
            Outcome::Row(Item::Copy, Gesture::Accept) => {
                context.send(PlatformCommand::Copy(hosting.invitation.link.clone()));
            }
            Outcome::Row(Item::Guests, Gesture::Accept) => self.in_list = Some(Cursor::default()),
            Outcome::Row(..) => {}
        }
        None
    }

    /// Draws the page that is open.
    pub fn draw(&self, overlay: &mut Overlay, hosting: &Hosting) {
        match self.in_list {
            Some(cursor) => _ = draw_page(overlay, &list_page(hosting), cursor),
            None => {
                if let [Some(beside), Some(beneath)] = draw_page(overlay, &link_page(hosting), self.cursor) {
                    draw_invitation(overlay, [beside, beneath], &hosting.invitation);
                }
            }
        }
    }
}

fn link_page(hosting: &Hosting) -> Page<Item> {
    let guests = format!("Guests ({})", hosting.host.visitors().len());
    let rows = vec![Row::back("To the game"), Row::new("Copy link", Item::Copy), Row::new(guests, Item::Guests)];
    Page { title: "Invite friends".into(), tag: "THE GAME GOES ON", shape: Shape::Narrow, rows, hints: CHOOSE_HINTS }
}

fn list_page(hosting: &Hosting) -> Page<HostAction> {
    let locked = hosting.host.is_locked;
    let mut rows = vec![Row {
        value: Value::Adjustable(if locked { "kept out" } else { "let in" }.into()),
        note: "Those who are in the game can always come back after a dropped connection.".into(),
        ..Row::new("New guests", HostAction::Lock(!locked))
    }];
    rows.extend(hosting.host.visitors().iter().map(guest_row));
    rows.push(Row::back("Back"));
    Page { title: "Guests".into(), tag: "ONLINE", shape: Shape::Wide, rows, hints: CHOOSE_HINTS }
}

fn guest_row(visitor: &Visitor) -> Row<HostAction> {
    let detail = match (visitor.connection, visitor.is_ready, visitor.number) {
        (None, ..) => "cut off",
        (_, false, _) => "joining",
        (_, _, None) => "watching",
        _ => "playing",
    };
    let label = visitor.number.map_or("Guest".into(), |number| format!("Player {number}"));
    Row {
        detail: detail.into(),
        value: Value::Text("Remove".into()),
        note: "A guest whom you remove still has the link, so new guests are then kept out.".into(),
        ..Row::new(label, HostAction::Remove(visitor.ticket))
    }
}
