//! What a coin was handed as it went in. A game can be started again from that, without the cycles before it.

use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use super::recording::StoredData;
use super::state::State;
use crate::api::{Carried, Coin, Controls, LiveStore};
use crate::model::cue::{Cue, Music};
use crate::model::device::Device;
use crate::model::keys::Bindings;

/// All that a game consists of just after a coin, but for its sources. Its bytes may change with the revision, since a
/// recording plays the same without them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) frame: u64,
    pub(super) shown: u64,
    /// The cues that were still waiting once the coin was in.
    pub(super) waiting_cues: Vec<Cue>,
    coin: Option<String>,
    data: Option<StoredData>,
    generator: Pcg64,
    began: u64,
    controls: Controls,
    bindings: Bindings,
    store: Vec<(String, StoredData)>,
    store_digest: u64,
    rewound: bool,
    ranked: bool,
    cues: Vec<Cue>,
    music: Option<Music>,
    device: Device,
}

impl Checkpoint {
    /// Of a game in `state`, whose coin has just gone in with `handed`.
    pub(super) fn new(state: &State, handed: Carried, waiting_cues: Vec<Cue>) -> Self {
        let Carried { generator, began, controls, bindings, store, rewound, ranked, cues, music, device, maps: _ } =
            handed;
        let Coin { name, data } = &state.coin.0;
        Self {
            frame: state.frame,
            shown: state.shown,
            waiting_cues,
            coin: name.clone(),
            data: data.as_deref().cloned().map(StoredData::from),
            generator,
            began,
            controls,
            bindings: Bindings::clone(&bindings),
            store: store.to_store().into_iter().map(|(key, data)| (key, data.into())).collect(),
            store_digest: store.digest,
            rewound,
            ranked,
            cues,
            music,
            device,
        }
    }

    /// The coin, and what it was handed.
    pub(super) fn handed(&self) -> (Coin, Carried) {
        let Self { coin, data, generator, began, controls, bindings, rewound, ranked, cues, music, .. } = self.clone();
        let mut store = LiveStore::new(&self.store.iter().cloned().map(|(key, data)| (key, data.into())).collect());
        store.digest = self.store_digest;
        let bindings = bindings.into();
        (
            Coin { name: coin, data: data.map(|data| std::rc::Rc::new(data.into())) },
            Carried {
                generator,
                began,
                controls,
                bindings,
                store,
                rewound,
                ranked,
                cues,
                music,
                device: self.device,
                maps: Default::default(),
            },
        )
    }

    /// As a recording holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("writing to memory cannot fail")
    }

    /// The one that `bytes` hold, if they are of this revision.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }
}
