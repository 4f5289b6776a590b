//! `store`: plain data that outlives the coin. Whoever runs the game decides whether it reaches a disk.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::args::Args;
use super::library::Library;
use crate::model::data::{Data, Store};
use crate::model::digest::stir_bytes;
use crate::model::text::quoted;
use crate::model::{limits, scores};
use crate::script::sandbox::{Sandbox, plain};
use crate::script::vm::{Answer, Lua, Value};

/// The store of a running game. Copying it is free, and setting a key costs only as much as its value.
#[derive(Clone, Debug, Default)]
pub struct LiveStore {
    entries: Rc<BTreeMap<Rc<str>, Rc<Data>>>,
    /// What the entries count for against [`limits::DATA_SIZE`].
    size: usize,
    /// A hash of every change since the game began.
    pub digest: u64,
}

impl LiveStore {
    /// One that holds `store`.
    pub fn new(store: &Store) -> Self {
        let entries = store.iter().map(|(key, data)| (key.as_str().into(), Rc::new(data.clone()))).collect();
        Self {
            entries: Rc::new(entries),
            size: store.iter().map(|(key, data)| key.len() + data.size()).sum(),
            digest: 0,
        }
    }

    /// What it counts for against [`limits::DATA_SIZE`].
    pub fn size(&self) -> usize {
        self.size
    }

    /// Replaces its tables of high scores with those of `other`.
    pub fn take_high_scores(&mut self, other: &Self) {
        let keys = self.entries.keys().chain(other.entries.keys()).filter(|key| scores::is_table(key));
        for key in keys.cloned().collect::<Vec<_>>() {
            if self.entries.get(&key) != other.entries.get(&key) {
                self.put(&key, other.entries.get(&key).cloned());
            }
        }
    }

    fn put(&mut self, key: &str, data: Option<Rc<Data>>) {
        let digest = stir_bytes(self.digest, key.as_bytes());
        self.digest = data.as_ref().map_or(digest, |data| data.stir_into(digest));
        self.size += entry_size(key, data.as_deref());
        let entries = Rc::make_mut(&mut self.entries);
        let old = match data {
            Some(data) => entries.insert(key.into(), data),
            None => entries.remove(key),
        };
        self.size -= entry_size(key, old.as_deref());
    }

    /// A copy to save.
    pub fn to_store(&self) -> Store {
        self.entries.iter().map(|(key, data)| (key.to_string(), Data::clone(data))).collect()
    }
}

fn entry_size(key: &str, data: Option<&Data>) -> usize {
    data.map_or(0, |data| key.len() + data.size())
}

pub fn install(lua: &Lua, sandbox: &Sandbox) {
    let store = Library::named(lua, sandbox, "store");
    store.add_costly("store.get", 1, |args| {
        let data = args.host().carried.borrow().store.entries.get(&*args.text(1, "the key")?).cloned();
        args.reply(data.map(|data| plain::from_data(args.call, &data)))
    });
    store.add_costly("store.set", 2, set);
    store.add("store.rewound", 0, |args| args.reply(args.host().carried.borrow().rewound));
    store.add("store.ranked", 0, |args| args.reply(args.host().carried.borrow().ranked));
}

fn set(args: Args<'_>) -> Answer<'_> {
    let (key, value) = (args.text(1, "the key")?, args.get(2));
    let refused = |why: String| format!("store.set: {} must be plain data, but {why}", quoted(&key));
    let data = (!value.is_nil()).then(|| plain::to_data(args.call, value, false)).transpose().map_err(refused)?;
    let is_ranked = args.host().carried.borrow().ranked || args.call.rules().forgets_rewound_store;
    let store = &mut args.host().carried.borrow_mut().store;
    let old = store.entries.get(&*key).map(|old| &**old);
    if old == data.as_ref() {
        return args.reply(Value::Nil);
    }
    if !is_ranked && scores::is_table(&key) && !scores::gained(old, data.as_ref()).is_empty() {
        args.warn("unranked", || format!("store.set: this game is unranked, so it adds no score to {}", quoted(&key)));
        return args.reply(Value::Nil);
    }
    let (others, own) = (store.size - entry_size(&key, old), entry_size(&key, data.as_ref()));
    if data.is_some() && args.call.rules().pays_for_whole_store {
        args.call.charge(others / 8);
    }
    args.call.pay_work(key.len() as i64)?;
    if data.is_some() && others + own > limits::DATA_SIZE {
        return Err(format!("store.set: the store may hold {} MB, and is full", limits::DATA_SIZE >> 20).into());
    }
    store.put(&key, data.map(Rc::new));
    args.reply(Value::Nil)
}
