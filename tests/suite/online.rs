//! `flyers host` and `flyers join`, as far as they go with no window.

use std::net::TcpListener;

use crate::support::*;

#[test]
fn a_port_in_use_is_named_before_any_window_opens() {
    let (scratch, taken) = (Scratch::empty(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let outcome = flyers_in(&scratch.path(""), &["host", "clock", "--listen", "127.0.0.1", "--port", &port]);
    assert_eq!(outcome.fails(1, &[&format!("port {port} is in use"), "--port"]).out, "");
}

#[test]
fn a_link_that_is_none_or_leads_nowhere_is_refused_and_overwrites_no_recording() {
    let scratch = Scratch::empty();
    scratch.write("kept.flyrec", "an earlier game");
    let place = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let join = |link: &str| flyers_in(&scratch.path(""), &["join", link, "--record", "kept.flyrec"]);
    join(&format!("http://{place}")).fails(2, &["not the link to a game", "secret"]);
    join(&format!("http://{place}/{}", "a".repeat(20))).fails(1, &[&format!("no game is being hosted at {place}")]);
    assert_eq!(std::fs::read_to_string(scratch.path("kept.flyrec")).unwrap(), "an earlier game");
}
