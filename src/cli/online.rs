//! `flyers host` and `flyers join`: playing together over a network.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use clap::Args;

use super::play::{Play, WindowOptions};
use super::{Stop, output};
use crate::desktop::network::{self, Listener, USUAL_ADDRESS};
use crate::desktop::{self, FirstScreen};
use crate::net::Link;

#[derive(Args)]
pub struct Host {
    #[command(flatten)]
    play: Play,
    /// The port that guests connect to; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = USUAL_ADDRESS.port())]
    port: u16,
    /// Listens at this one of the machine's addresses; 127.0.0.1 lets in only a tunnel that runs here
    #[arg(long, value_name = "ADDRESS", default_value_t = USUAL_ADDRESS.ip())]
    listen: IpAddr,
}

impl Host {
    pub fn run(self) -> Result<(), Stop> {
        self.play.run_with(|| Listener::open(SocketAddr::new(self.listen, self.port)).map(Some).map_err(Stop::Failed))
    }
}

#[derive(Args)]
pub struct Join {
    /// The link that the host was shown, or a tunnel's address with the same secret at its end
    link: String,
    /// Writes a recording of the game
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    window: WindowOptions,
}

impl Join {
    pub fn run(self) -> Result<(), Stop> {
        let link = Link::parse(&self.link).map_err(Stop::WrongCall)?;
        output::check_places([&self.record], Vec::new)?;
        // A link that leads nowhere opens no window.
        network::connect(&link).map_err(Stop::Failed)?;
        desktop::run(FirstScreen::Guest { link, record: self.record }, self.window.setup()).map_err(Stop::Failed)
    }
}
