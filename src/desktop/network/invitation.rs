//! The links that reach a host, and a QR code of the likeliest.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use qrcodegen::{QrCode, QrCodeEcc};

use super::Listener;
use crate::app::Invitation;

/// The invitation to the game that `listener` hosts.
pub fn to(listener: &Listener) -> Invitation {
    let address = listener.address();
    let places = if address.ip().is_unspecified() { own_addresses() } else { vec![address.ip()] };
    let is_for_tunnel = places[0].is_loopback();
    let link_at = |place| listener.link_at(SocketAddr::new(place, address.port())).to_string();
    let mut links: Vec<String> = places.into_iter().map(link_at).collect();
    let link = links.remove(0);
    let code = QrCode::encode_text(&link, QrCodeEcc::Medium).expect("a link is short");
    let row = |y| (0..code.size()).map(|x| code.get_module(x, y)).collect();
    let code = (0..code.size()).map(row).collect();
    Invitation { link, other_links: links, code, is_for_tunnel, has_web_player: listener.has_web_player() }
}

/// This machine's addresses, those of a home network first. There is at least one.
fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|it| it.is_oper_up());
    let mut addresses: Vec<Ipv4Addr> = interfaces
        .filter_map(|interface| if let IpAddr::V4(address) = interface.ip() { Some(address) } else { None })
        .filter(|address| !address.is_loopback() && !address.is_link_local())
        .collect();
    // Containers and virtual machines take their addresses from 172.
    addresses.sort_by_key(|address| [192, 10].iter().position(|first| *first == address.octets()[0]).unwrap_or(2));
    addresses.extend(addresses.is_empty().then_some(Ipv4Addr::LOCALHOST));
    addresses.into_iter().map(IpAddr::V4).collect()
}
