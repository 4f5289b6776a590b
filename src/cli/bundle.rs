//! `flyers bundle`: a game as one file, one program or one web page.

mod advice;
mod ending;
mod product;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use self::ending::Form;
use self::product::{Destination, Product};
use super::check::Check;
use super::{Stop, output};
use crate::disk::GameFolders;
use crate::disk::bundle::{App, Packed, Program};
use crate::disk::home::RECORDING_ENDING;
use crate::disk::page::{PageContent, WEB_PLAYER};
use crate::model::display::Image;
use crate::model::game_id::declared_id;
use crate::model::manifest::Manifest;
use crate::model::rules::Rules;
use crate::model::sources::Sources;
use crate::model::text::decode;
use crate::raster;
use crate::simulation::{Recording, Simulation};

#[derive(Args)]
#[command(group = ArgGroup::new("with_player").args(["exe", "web"]))]
pub struct Bundle {
    #[command(flatten)]
    check: Check,
    /// The file to write; one that ends in .zip holds the page or the program [default: named after the game]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Writes a program that starts straight into the game
    #[arg(long)]
    exe: bool,
    /// Writes a web page that plays the game; given a recording instead, the page shows that
    #[arg(long)]
    web: bool,
    /// Puts an editor in the page, with which anyone can change the game and pass the change on
    #[arg(long, requires = "web")]
    editor: bool,
    /// Builds on this flyers program or web player [default: the running program, or flyers-web.html beside it]
    #[arg(long, value_name = "FILE", requires = "with_player")]
    player: Option<PathBuf>,
}

/// What the game goes into.
enum Player {
    /// A zip of its own.
    None,
    Program(Program),
    Page(String),
}

/// A game that is ready to be written.
struct Draft {
    destination: Destination,
    product: Product,
    /// The lines that tell the user what it holds.
    contents: Vec<String>,
}

impl Bundle {
    pub fn run(self) -> Result<(), Stop> {
        let given = Path::new(&self.check.target.game);
        let is_recording = given.extension().is_some_and(|it| it.eq_ignore_ascii_case(RECORDING_ENDING));
        let Draft { destination, product, contents } =
            if is_recording && !given.is_dir() { self.of_recording(given) } else { self.of_game() }?;
        let size = destination.write(product).map_err(output::unwritten(&destination.path))?;
        contents.iter().for_each(output::say);
        output::say(format_args!("wrote {} ({} KB)", destination.path.display(), size.div_ceil(1000)));
        Ok(())
    }

    fn of_game(&self) -> Result<Draft, Stop> {
        let folders = self.check.target.open()?;
        let player = self.read_player()?;
        let name = folders.given_folder().unwrap_or(folders.name());
        let destination = self.destination(name, &player, folders.paths())?;
        let path = &destination.path;
        let unwritten = |cause: &str| Stop::Failed(format!("{cause}, so {} is not written", path.display()));
        let sources = folders.read_whole().map_err(|cause| unwritten(&format!("{cause}\nthe game is not whole")))?;
        self.check.run().map_err(|_| unwritten("the game did not pass its check"))?;
        let (Manifest { title, icon, .. }, contents) =
            (manifest_of(&sources), contents(&sources, folders.first_packed()));
        let packed = Packed::new(&folders, &sources, &title);
        let product = match player {
            Player::None => packed.zip().map(Product::File),
            Player::Program(player) if destination.is_app() => {
                let id = id_of(&sources).unwrap_or(name.into());
                let app = App { name: &destination.name(), id: &id, icon: icon_of(&sources, icon) };
                app.members(player, &packed).map(Product::App)
            }
            Player::Program(player) => packed.program(player).map(Product::File),
            Player::Page(player) => {
                Ok(Product::File(PageContent::of_game(&folders, sources, &title).page(&player, &title)))
            }
        };
        Ok(Draft { product: product.map_err(output::unwritten(path))?, destination, contents })
    }

    /// The page that shows the recording in `file`.
    fn of_recording(&self, file: &Path) -> Result<Draft, Stop> {
        let (name, player) = (file.display(), self.read_player()?);
        let (Player::Page(page), [], false) = (&player, &self.check.target.mods[..], self.editor) else {
            return Err(Stop::WrongCall(format!(
                "{name} is a recording, which goes with --web and takes no --mod or --editor"
            )));
        };
        let destination =
            self.destination(&file.file_stem().unwrap_or_default().to_string_lossy(), &player, vec![file.into()])?;
        let unread = |error| Stop::WrongCall(format!("cannot open {name}: {error}"));
        // Reading it as a recording first refuses any other file at once, however large.
        let recording = Recording::read(fs::File::open(file).map_err(unread)?);
        let recording = recording.map_err(|fault| Stop::Failed(format!("{name}: {fault}")))?;
        let sources = recording.sources();
        let bytes = PageContent::of_recording(&fs::read(file).map_err(unread)?).page(page, &manifest_of(sources).title);
        Ok(Draft { destination, product: Product::File(bytes), contents: contents(sources, GameFolders::BENEATH) })
    }

    /// Where to write the game `name`, which is read from `inputs`.
    fn destination(&self, name: &str, player: &Player, mut inputs: Vec<PathBuf>) -> Result<Destination, Stop> {
        let form = match player {
            Player::None => Form::Bundle,
            Player::Program(program) => Form::Program(program.system()),
            Player::Page(_) => Form::Page,
        };
        let path = self.output.clone().unwrap_or_else(|| form.usual_name(name).into());
        inputs.extend([self.player_path(), std::env::current_exe()].into_iter().flatten());
        let destination = Destination::new(&path, form, inputs)?;
        if matches!(player, Player::Program(program) if destination.is_app() && !App::can_use(program)) {
            let player = self.player_path().unwrap_or_default();
            return Err(Stop::WrongCall(format!(
                "{} is too old for an app; give one of this version",
                player.display()
            )));
        }
        Ok(destination)
    }

    fn player_path(&self) -> io::Result<PathBuf> {
        let usual = || std::env::current_exe().map(|own| if self.web { own.with_file_name(WEB_PLAYER) } else { own });
        self.player.clone().map_or_else(usual, Ok)
    }

    fn read_player(&self) -> Result<Player, Stop> {
        if !self.exe && !self.web {
            return Ok(Player::None);
        }
        let unfound = |error| Stop::Failed(format!("cannot find the running program: {error}; name it with --player"));
        let path = self.player_path().map_err(unfound)?;
        let advice = if self.web { advice::web_player() } else { String::new() };
        let wrong = |cause: String| Stop::WrongCall(format!("{} {cause}{advice}", path.display()));
        if !path.is_file() {
            return Err(wrong(if self.web { "is missing" } else { "is not a file; give a flyers program" }.into()));
        }
        let player = fs::read(&path).map_err(|error| wrong(format!("cannot be read: {error}")))?;
        match self.web {
            true => PageContent::check_player(player, self.editor).map(Player::Page),
            false => Program::new(player).map(Player::Program),
        }
        .map_err(wrong)
    }
}

/// A line for each file in the folders of `sources` from `first` on.
fn contents(sources: &Sources, first: usize) -> Vec<String> {
    let line = |file| match sources.get(&file) {
        Some(Ok(bytes)) => format!("packed {} ({} KB)", sources.label(&file), bytes.len().div_ceil(1000)),
        _ => format!("left out {}, which cannot be loaded", sources.label(&file)),
    };
    sources.files().filter(|file| file.folder >= first).map(line).collect()
}

fn manifest_of(sources: &Sources) -> Manifest {
    let (monitor, _watchdog) = output::watched(None);
    Simulation::manifest_of(sources.clone(), monitor).unwrap_or_default()
}

/// The `id` of the topmost folder that has one.
fn id_of(sources: &Sources) -> Option<String> {
    let game_files = sources.folders.iter().rev().filter_map(|folder| folder.files.get("game.lua")?.as_ref().ok());
    game_files.filter_map(|bytes| declared_id(&decode(bytes))).next()
}

/// The image called `name`, or else the icon of Flyers.
fn icon_of(sources: &Sources, name: Option<String>) -> Image {
    let file = name.and_then(|name| sources.image(&Rules::default(), &name));
    file.and_then(|file| Image::decode(&file.content.ok()?).ok()).unwrap_or_else(|| raster::icon(App::ICON_SIDE))
}
