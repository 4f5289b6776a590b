//! Seeding the mix: a coin, and then the residents.

use super::{Runner, World};
use crate::api::Coin;
use crate::fleets::KindId;
use crate::model::error::ScriptError;
use crate::model::text::unknown;
use crate::script::sandbox::plain;
use crate::script::vm::Value;
use crate::script::wording;

impl World {
    /// Replaces the mix with what `coin` adds and then the residents. If the coin fails, the mix is left empty.
    pub fn seed(&mut self, coin: &Coin) -> Result<(), Box<ScriptError>> {
        self.run(None, |runner| runner.seed(coin))?;
        self.collect(true);
        Ok(())
    }

    /// Whether `coin` found nothing to run, which a file that did not load may be the reason for.
    pub fn misses(&self, coin: &Coin) -> bool {
        self.bookkeeping.incomplete && coin.name.is_none() && self.host.manifest().start.is_none()
    }
}

impl Runner<'_> {
    fn seed(&mut self, coin: &Coin) -> Result<(), Box<ScriptError>> {
        self.clear();
        self.run_coin(coin).inspect_err(|_| self.clear())?;
        let kinds = self.host.kinds();
        let mut residents: Vec<_> = kinds.present().filter(|(_, blueprint)| blueprint.resident).collect();
        residents.sort_by_key(|(_, blueprint)| &blueprint.name);
        residents.into_iter().for_each(|(kind, _)| self.add_resident(kind));
        self.apply_changes();
        Ok(())
    }

    fn clear(&self) {
        self.host.mix.borrow_mut().remove_where(|_| true);
        self.host.waiting_coin.take();
        self.host.shows_cursor.set(true);
        self.host.touch.take();
        self.apply_changes();
    }

    fn run_coin(&self, coin: &Coin) -> Result<(), Box<ScriptError>> {
        let (lua, host) = (self.lua, self.host);
        let game = host.definition(lua);
        let Some(name) = coin.name.as_ref().or(game.manifest.start.as_ref()) else { return Ok(()) };
        host.touch.borrow_mut().coin = Some(name.clone());
        let missing = || ScriptError::in_file("game.lua", unknown("coin", name, game.coins.keys().map(String::as_str)));
        let function = *game.coins.get(name).ok_or_else(missing)?;
        let context = Some(format!("in the coin {name}"));
        let site = ScriptError { context, ..wording::at_function(&host.modules.sources(), function) };
        self.tell_onlooker(|| (format!("in the coin {name}"), Some(site.place())));
        host.modules.run_at(lua, &site, || {
            let data = coin.data.as_ref().map(|data| plain::from_data(lua, data));
            lua.call(function, &[lua.held(host.fleets), data.unwrap_or_default()]).map(drop)
        })
    }

    pub(super) fn add_resident(&mut self, kind: KindId) {
        let (lua, host) = (self.lua, self.host);
        let (kinds, sources) = (host.kinds(), host.modules.sources());
        let Some(blueprint) = &kinds.all[kind].blueprint else { return };
        let site = match blueprint.handlers.get("init") {
            Some(init) => wording::at_function(&sources, lua.held_function(*init)),
            None => ScriptError::in_file(sources.label(&blueprint.files[0]), ""),
        };
        let site = ScriptError { context: Some("while adding the resident".into()), ..site };
        self.tell_onlooker(|| ("as a resident".into(), Some(site.place())));
        let mark = lua.newest_serial();
        self.bookkeeping.owed.remove(&kind);
        if let Err(error) = host.modules.run_at(lua, &site, || Ok(host.add(lua, &blueprint.name, Value::Nil)?)) {
            self.undo_adds_since(mark);
            self.bookkeeping.owed.insert(kind);
            self.report(*error);
        }
    }
}
