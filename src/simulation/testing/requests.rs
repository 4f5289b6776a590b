//! What a test asks the host to do for it.

use super::players::Gesture;
use crate::api::Host;
use crate::model::device::Device;
use crate::model::input::{FULL_TILT, Press};
use crate::script::vm::Value;

/// One request, copied out of Lua so that the game can run while it is served.
pub enum Request {
    Cycle,
    ApplyChanges,
    InsertCoin,
    MarkRewound,
    Gesture(u8, Gesture),
    Join(Option<u8>),
    Leave(u8),
    Type(String),
    Stall(u32),
    Use(Device),
    Write { path: String, text: Option<String> },
    Edit { path: String, old: String, new: String },
    Replay { path: String, cycle: Option<u64> },
    Look(Sight),
}

/// What a test can ask to be shown.
pub enum Sight {
    Player(u8),
    Sounds,
    Music,
    Intensity,
    Texts(Option<u8>),
    Drawn(Option<u8>),
    Flyers(serde_json::Value),
}

impl Request {
    /// Reads what `test.lua` has yielded, or says what is wrong with it.
    pub fn read(host: &Host, name: &str, arguments: &[Value]) -> Result<Self, String> {
        let get = |index: usize| arguments.get(index).copied().unwrap_or_default();
        let wrong = |index: usize, should: &str| format!("t:{name}: expected {should}, got {}", get(index).type_name());
        let text = |index| get(index).as_text().map(String::from).ok_or_else(|| wrong(index, "a string"));
        let number = |index, most: f64, should| {
            get(index).to_number().filter(|number| (0.0..=most).contains(number)).ok_or_else(|| wrong(index, should))
        };
        let time = |index| number(index, u32::MAX.into(), "milliseconds").map(|time| time as u32);
        let manifest = host.manifest();
        let of_action = |gesture: &dyn Fn(String) -> Gesture| -> Result<Self, String> {
            let named = text(0)?;
            let (player, action) = manifest.find_action(&named)?;
            Ok(Self::Gesture(player.unwrap_or(1), gesture(action.into())))
        };
        let player = |index: usize| {
            let number = get(index).to_integer().ok_or_else(|| wrong(index, "the number of a player"))?;
            manifest.find_player(number).map_err(|cause| format!("t:{name}: {cause}"))
        };
        let any_player = |index: usize| (!get(index).is_nil()).then(|| player(index)).transpose();
        Ok(match name {
            "cycle" => Self::Cycle,
            "apply" => Self::ApplyChanges,
            "coin" => Self::InsertCoin,
            "rewound" => Self::MarkRewound,
            "press" => {
                let ago = time(1)?;
                of_action(&|action| Gesture::Press(Press { action, ago }))?
            }
            "hold" | "release" => of_action(&|action| Gesture::Hold { action, down: name == "hold" })?,
            "tilt" => {
                let tilt = number(1, 1.0, "a number from 0 to 1")? * f64::from(FULL_TILT);
                of_action(&|action| Gesture::Tilt { action, tilt: tilt.round() as u8 })?
            }
            "point" => {
                let at = get(0).as_vector().filter(|at| at.is_finite()).ok_or_else(|| wrong(0, "a vector"))?;
                Self::Gesture(any_player(1)?.unwrap_or(1), Gesture::Point([at.x, at.y].map(|part| part.round() as i16)))
            }
            "join" => Self::Join(any_player(0)?),
            "leave" => Self::Leave(player(0)?),
            "type" => Self::Type(text(0)?),
            "stall" => Self::Stall(time(0)?),
            "device" => {
                let name = text(0)?;
                let device = Device::ALL.into_iter().find(|device| device.name() == name);
                Self::Use(device.ok_or(r#"t:device: expected "keyboard", "gamepad" or "touch""#)?)
            }
            "write" => Self::Write { path: text(0)?, text: (!get(1).is_nil()).then(|| text(1)).transpose()? },
            "edit" => Self::Edit { path: text(0)?, old: text(1)?, new: text(2)? },
            "replay" => {
                let cycle = get(1).to_integer().and_then(|cycle| u64::try_from(cycle).ok());
                if cycle.is_none() && !get(1).is_nil() {
                    return Err(wrong(1, "a whole number of cycles from 0"));
                }
                Self::Replay { path: text(0)?, cycle }
            }
            "sounds" => Self::Look(Sight::Sounds),
            "music" => Self::Look(Sight::Music),
            "intensity" => Self::Look(Sight::Intensity),
            "texts" => Self::Look(Sight::Texts(any_player(0)?)),
            "drawn" => Self::Look(Sight::Drawn(any_player(0)?)),
            _ => return Err(format!("a test cannot ask for {name}")),
        })
    }
}
