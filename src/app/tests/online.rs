use super::*;
use crate::net::{Link, NetCommand, NetEvent};
use crate::simulation::LiveRecording;

const LINK: &str = "http://192.168.1.20:4747/k3mzq7w2xhd5vb6nayrt";

/// A host's app and a guest's, with a connection between them that has no delay.
struct Pair {
    host: TestShell,
    guest: TestShell,
    /// How many commands of each have been looked at.
    carried: [usize; 2],
}

impl Pair {
    fn new() -> Self {
        let (mut host, mut guest) = (TestShell::new(AppSetup::default()), TestShell::new(AppSetup::default()));
        let setup = Setup { sources: files(players::PROBE), ..Setup::default() };
        let recorder = Recorder::new(vec![Box::new(host.recorded.clone())], &setup);
        let invitation = Invitation { link: LINK.into(), code: vec![vec![true]], ..Invitation::default() };
        let hosted = Some((invitation, LiveRecording::new(recorder.clone(), host.recorded.clone())));
        let game = LoadedGame { setup, recorder: Some(recorder), hosted, ..LoadedGame::default() };
        host.send(ShellEvent::GameLoaded(Box::new(game)));
        guest.send(ShellEvent::Joining);
        let mut pair = Self { host, guest, carried: [0; 2] };
        pair.wait(30);
        pair
    }

    fn wait(&mut self, cycles: u32) {
        for _ in 0..cycles {
            let [host, guest] = &mut self.carried;
            step(&mut self.host, host, &mut self.guest);
            step(&mut self.guest, guest, &mut self.host);
        }
    }

    fn guest_taps(&mut self, keys: &'static str) {
        for name in keys.split(' ') {
            self.guest.send(ShellEvent::KeyDown(KeyPress::button(name)));
            self.guest.send(ShellEvent::KeyUp(name));
            self.wait(10);
        }
    }
}

fn files(probe: &str) -> Sources {
    sources(&[("game.lua", players::GAME), ("probe.lua", probe)])
}

/// Lets a cycle's time pass for `from`, and hands `to` what it has sent since the command `carried`.
fn step(from: &mut TestShell, carried: &mut usize, to: &mut TestShell) {
    from.wait(1);
    while let Some(command) = from.commands.get(*carried) {
        *carried += 1;
        match command {
            Platform(PlatformCommand::Net(NetCommand::Connect)) => from.send(ShellEvent::Net(NetEvent::Opened)),
            Platform(PlatformCommand::Net(NetCommand::Send(_, bytes))) => {
                to.send(ShellEvent::Net(NetEvent::Received(0, bytes.clone())));
            }
            _ => {}
        }
    }
}

#[test]
fn the_host_is_shown_its_link_and_neither_the_menu_nor_another_window_stops_the_game() {
    let mut pair = Pair::new();
    assert!(pair.host.shows(LINK) && pair.host.shows("Guests (1)") && pair.guest.shows("you are player 2"));
    pair.host.click_on("Copy link");
    assert!(pair.host.commands.iter().any(|it| matches!(it, Platform(PlatformCommand::Copy(link)) if link == LINK)));
    pair.host.send(ShellEvent::Focus(false));
    pair.guest_taps("space");
    assert_eq!((pair.host.printed(), pair.guest.printed()), (vec!["2fire"], vec!["2fire"]));
}

#[test]
fn each_machine_has_the_first_players_keys_as_its_own_user_chose_them_and_shows_its_own_view() {
    let mut pair = Pair::new();
    pair.host.tap("escape slash left");
    pair.guest.send(ShellEvent::KeysLoaded([("fire".into(), vec!["f".into()])].into()));
    pair.guest_taps("slash space left f b");
    assert_eq!(pair.host.printed(), ["1left", "2left", "2fire"]);
    assert!(pair.host.shows("here 12; view 1;") && !pair.host.shows("view 2"));
    assert!(pair.guest.shows("here 12; view 2;") && !pair.guest.shows("view 1"));
}

#[test]
fn an_error_pauses_everyone_until_the_host_saves_a_fix_and_a_guest_has_no_tools_and_no_save() {
    let mut pair = Pair::new();
    pair.host.send(ShellEvent::FilesChanged(files("return { resident = true, tick = function() error('oh') end }")));
    pair.wait(10);
    assert!(pair.host.shows("oh") && pair.guest.shows("while the host mends a script"));
    let mended =
        "return { resident = true, draw = function(_, screen) store.set('n', 1) screen:text('mended', vec(0, 0)) end }";
    pair.host.send(ShellEvent::FilesChanged(files(mended)));
    pair.guest_taps("f2 f6");
    assert!(
        pair.guest.shows("mended") && !pair.guest.shows("PAUSED") && pair.guest.shows("only the host has the tools")
    );
    assert!(pair.guest.shows("the host has changed the game"));
    let saves = |shell: &TestShell| shell.commands.iter().any(|it| matches!(it, ShellCommand::SaveStore(_)));
    assert!(saves(&pair.host) && !saves(&pair.guest));
}

#[test]
fn the_host_removes_a_guest_from_the_list_and_both_are_told_when_the_other_leaves() {
    let mut pair = Pair::new();
    pair.host.click_on("Guests (1)");
    pair.host.click_on("Player 2");
    pair.wait(5);
    assert!(pair.guest.shows("the host has removed you") && pair.host.shows("kept out"));
    pair.host.click_on("New guests");
    pair.guest_taps("down enter");
    assert!(pair.host.shows("Player 2") && !pair.guest.shows("Not connected"));
    pair.guest.send(ShellEvent::Closing);
    pair.wait(2);
    assert!(pair.host.shows("player 2 has left"));

    let mut pair = Pair::new();
    pair.host.send(ShellEvent::Closing);
    pair.wait(2);
    assert!(pair.guest.shows("the host has ended the game"));
}

#[test]
fn the_menu_of_a_game_played_alone_hosts_it() {
    let mut shell = TestShell::playing(&[]);
    shell.tap("escape");
    shell.click_on("Host");
    let hosted = GameChoice { is_hosted: true, ..GameChoice::default() };
    assert_eq!(shell.opened(), Some(Destination::Game(hosted, Start::Afresh)));
}

#[test]
fn a_link_that_is_pasted_on_the_home_screen_is_joined() {
    let mut shell = home::home();
    shell.click_on("JOIN");
    assert!(shell.commands.iter().any(|command| matches!(command, Platform(PlatformCommand::Paste))));
    shell.send(ShellEvent::Pasted("a password".into()));
    shell.wait(1);
    assert!(shell.opened().is_none() && shell.shows("copy the link") && !shell.shows("password"));
    shell.send(ShellEvent::Pasted(format!("come to {LINK}!")));
    assert_eq!(shell.opened(), Some(Destination::Online(Link::parse(LINK).unwrap())));
}
