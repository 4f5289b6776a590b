//! Real sockets, on loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use super::*;

fn hosting() -> (Network, Link) {
    let mut network = Network::with(Some(Listener::open("127.0.0.1:0".parse().unwrap()).unwrap()));
    let link = Link::parse(&network.host().unwrap().link).unwrap();
    (network, link)
}

/// Serves `host` until `work` is done in another thread, and returns its result with the host's events.
fn served<T: Send>(host: &mut Network, work: impl FnOnce() -> T + Send) -> (T, Vec<NetEvent>) {
    thread::scope(|scope| {
        let (worker, mut events) = (scope.spawn(work), Vec::new());
        while !worker.is_finished() {
            events.extend(host.poll());
            thread::sleep(Duration::from_millis(1));
        }
        (worker.join().unwrap(), events)
    })
}

fn answer_to(host: &mut Network, link: &Link, request: &str) -> String {
    let ask = || {
        let (mut stream, mut answer) = (TcpStream::connect(&link.place).unwrap(), Vec::new());
        let _ = stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_end(&mut answer));
        String::from_utf8(answer).unwrap()
    };
    served(host, ask).0
}

/// Polls both until `pick` finds something in an event of `wanted`.
fn wait_for<T>(wanted: &mut Network, other: &mut Network, mut pick: impl FnMut(NetEvent) -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        other.flush();
        other.poll();
        if let Some(found) = wanted.poll().into_iter().find_map(&mut pick) {
            return found;
        }
        assert!(start.elapsed().as_secs() < 60, "nothing came");
        thread::sleep(Duration::from_millis(1));
    }
}

/// A guest that has said something, and the host's number for it.
fn guest_of(host: &mut Network, link: &Link) -> (Network, Connection) {
    let mut guest = Network::default();
    guest.stop_hosting(Some(link.clone()));
    guest.obey(NetCommand::Connect);
    wait_for(&mut guest, host, |event| matches!(event, NetEvent::Opened).then_some(()));
    guest.obey(NetCommand::Send(0, b"hello".into()));
    let connection = wait_for(host, &mut guest, |event| match event {
        NetEvent::Received(connection, bytes) if bytes == b"hello" => Some(connection),
        _ => None,
    });
    (guest, connection)
}

#[test]
fn nothing_is_served_without_the_secret() {
    let (mut host, link) = hosting();
    let get = |path: &str| format!("GET {path} HTTP/1.1\r\nHost: here\r\n\r\n");
    for path in ["/", "/favicon.ico", &format!("/{}", &link.secret[1..]), &format!("/{}/../save.json", link.secret)] {
        let answer = answer_to(&mut host, &link, &get(path));
        assert!(answer.starts_with("HTTP/1.1 404") && answer.ends_with("has ended.\n"), "{answer}");
    }
    for request in ["nonsense\r\n\r\n".into(), get(&"x".repeat(100_000))] {
        assert_eq!(answer_to(&mut host, &link, &request), "");
    }
    let page = answer_to(&mut host, &link, &get(&format!("/{}?from=chat", link.secret)));
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("no-store") && page.contains("flyers join"), "{page}");
    let wrong = Link { secret: Link::new_secret(), ..link };
    assert!(served(&mut host, || connect(&wrong).err()).0.unwrap().contains("the link is wrong"));
}

#[test]
fn those_who_never_finish_asking_keep_no_guest_out() {
    let (mut host, link) = hosting();
    let idle = || (0..3 * limits::CONNECTIONS).map(|_| TcpStream::connect(&link.place).unwrap()).collect::<Vec<_>>();
    let _idle = served(&mut host, idle);
    assert_eq!(guest_of(&mut host, &link).1, 1);
}

#[test]
fn a_guest_that_does_not_read_holds_up_no_other_and_the_last_message_arrives() {
    let (mut host, link) = hosting();
    let ((_deaf, first), (mut guest, second)) = (guest_of(&mut host, &link), guest_of(&mut host, &link));
    (0..1000).for_each(|_| host.obey(NetCommand::Send(first, vec![0; 32 << 10])));
    host.obey(NetCommand::Send(second, b"goodbye".into()));
    host.obey(NetCommand::Close(second));
    wait_for(&mut guest, &mut host, |event| {
        matches!(event, NetEvent::Received(_, it) if it == b"goodbye").then_some(())
    });
}

#[test]
fn a_message_past_the_limit_ends_that_connection() {
    let (mut host, link) = hosting();
    let (mut guest, connection) = guest_of(&mut host, &link);
    guest.obey(NetCommand::Send(0, vec![0; limits::GUEST_MESSAGE + 1]));
    let event = wait_for(&mut host, &mut guest, Some);
    assert!(matches!(event, NetEvent::Closed(closed, _) if closed == connection), "{event:?}");
}

#[test]
fn a_port_in_use_and_a_host_that_has_gone_are_told_plainly() {
    let (mut host, link) = hosting();
    assert!(Listener::open(link.place.parse().unwrap()).err().unwrap().contains("is in use"));
    host.stop_hosting(None);
    assert_eq!(connect(&link).err().unwrap(), format!("no game is being hosted at {}", link.place));
}
