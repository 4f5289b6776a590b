use super::*;

#[test]
fn a_link_is_read_however_a_chat_has_left_it() {
    let secret = Link::new_secret();
    let link = format!("http://192.168.1.20:4747/{secret}");
    let typed = [
        format!(" {link}\r\n"),
        format!("come and play at <{link}>!"),
        format!("it is {link}."),
        format!("\"{link}/\""),
        format!("{link}?from=chat#tools"),
        link.to_uppercase(),
        link.replace("http://", ""),
    ];
    for text in typed {
        assert_eq!(Link::parse(&text).map(|it| it.to_string()), Ok(link.clone()), "{text}");
    }
    let tunnel = Link::parse(&format!("https://games.example/mine/{secret}")).unwrap();
    assert_eq!(tunnel.socket_address(), format!("wss://games.example/mine/{secret}"));
    assert_ne!(secret, Link::new_secret());
}

#[test]
fn a_link_without_its_whole_secret_is_refused() {
    let secret = Link::new_secret();
    let wrong = [
        "",
        "http://a:4747",
        "http://a/",
        &secret,
        &format!("http://a/{}", &secret[1..]),
        &format!("ftp://a/{secret}"),
    ];
    for text in wrong {
        assert!(Link::parse(text).unwrap_err().contains("not the link to a game"), "{text}");
    }
}
