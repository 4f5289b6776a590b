//! `store`: plain data that outlives the coin. Whoever runs the game decides whether it reaches a disk.

use std::rc::Rc;

use mlua::Value;

use super::{Host, args};
use crate::model::limits;
use crate::model::text::quoted;
use crate::script::{Fault, Reply, plain};

pub fn install(host: &Rc<Host>) -> mlua::Result<()> {
    let library = host.library("store")?;
    let this = host.clone();
    let get = host.sandbox().function(move |_, key: Value| {
        let key = args::text(&key, "store.get", "the key")?;
        let carried = this.cabinet.carried.borrow();
        Ok(carried.store.get(&key).map(|data| plain::from_data(&this.vm, data)).transpose()?)
    })?;
    library.raw_set("get", get)?;
    let this = host.clone();
    library.raw_set(
        "set",
        host.sandbox().function(move |_, (key, value)| set(&this, &key, &value).map(|()| Value::Nil))?,
    )?;
    let cabinet = host.cabinet.clone();
    library.raw_set("rewound", host.vm.native(move |_| Ok(Reply::Boolean(cabinet.rewound.get())))?)
}

fn set(host: &Host, key: &Value, value: &Value) -> Result<(), Fault> {
    let key = args::text(key, "store.set", "the key")?;
    let refused = |why: String| format!("store.set: {} must be plain data, but {why}", quoted(&key));
    let data = (!value.is_nil()).then(|| plain::to_data(&host.vm, value, false)).transpose().map_err(refused)?;
    let store = &mut host.cabinet.carried.borrow_mut().store;
    if store.get(&key) == data.as_ref() {
        return Ok(());
    }
    if let Some(data) = data {
        let others: usize =
            store.iter().filter(|(name, _)| **name != key).map(|(name, data)| name.len() + data.size()).sum();
        host.vm.charge(others / 8);
        if others + key.len() + data.size() > limits::DATA_SIZE {
            return Err(format!("store.set: the store may hold {} MB, and is full", limits::DATA_SIZE >> 20).into());
        }
        store.insert(key, data);
    } else {
        store.remove(&key);
    }
    host.cabinet.stored.set(true);
    Ok(())
}
