//! The functions of a kind that the host calls.

/// What the name of a handler for one other kind begins with.
pub const MEETING_PREFIX: &str = "interact_with_";

/// Every handler but those for one other kind, with what it is passed after `self`.
pub const HANDLERS: [(&str, &[&str]); 8] = [
    ("init", &["fleets"]),
    ("move", &["dt", "fleets"]),
    ("begin_interactions", &["fleets"]),
    ("interact_with", &["other", "fleets"]),
    ("end_interactions", &["fleets"]),
    ("tick", &["dt", "fleets"]),
    ("draw", &["screen"]),
    ("reloaded", &["fleets"]),
];

/// What the handler of this name is passed after `self`.
pub(super) fn parameters(handler: &str) -> Option<&'static [&'static str]> {
    let name = if handler.starts_with(MEETING_PREFIX) { "interact_with" } else { handler };
    HANDLERS.iter().find(|(known, _)| *known == name).map(|(_, parameters)| *parameters)
}

/// Whether the host would call a function of this name.
pub fn is_handler(name: &str) -> bool {
    parameters(name).is_some()
}
