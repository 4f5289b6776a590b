//! The frames and tags that an Aseprite file, or a sheet's JSON, gives to a picture.

use std::sync::Arc;

use super::images::{self, DescribedImages};
use super::new_sprite;
use super::pixels::{self, NAMED};
use crate::api::args::Args;
use crate::api::library::counted;
use crate::model::display::ImagePart;
use crate::model::sheet::{Document, Export, Frame, Sheet, is_aseprite};
use crate::model::sources::{Asset, asset_name};
use crate::model::text::{quoted, unknown};
use crate::script::sandbox::{Sandbox, costly};
use crate::script::vm::{Answer, Lua, Refusal, Table, Value};

/// What one frame's sprite costs to make, and what listing it in a tag costs, in instructions.
const FRAME_COST: i64 = 50;
const LISTING_COST: i64 = 4;
/// What a file that cannot be read costs, since it is read again each time that it is asked for.
const FAILURE_COST: usize = 500_000;

/// Adds the module that `lib.animation` reads files with. Its sprites get `metatable`.
pub fn install(lua: &Lua, sandbox: &Sandbox, metatable: Table) {
    if lua.rules().has("lib.sheets") {
        let module = lua.table();
        module.set("read", lua.native(&[Value::Table(metatable)], costly(counted("Animation.new", 1, read))));
        sandbox.built_in_modules(lua).set("sheets", module);
    }
}

/// The animation called `name`.
pub fn named(args: Args, name: &[u8]) -> Result<Arc<Sheet>, String> {
    if let Some(sheet) = args.host().images.borrow().sheets.get(name) {
        return Ok(sheet.clone());
    }
    let sheet = Arc::new(load(args, &String::from_utf8_lossy(name)).inspect_err(|_| args.call.charge(FAILURE_COST))?);
    args.call.charge(sheet.bytes() / 16);
    let mut kept = args.host().images.borrow_mut();
    DescribedImages::with_room(&mut kept, sheet.bytes() + name.len()).sheets.insert(name.into(), sheet.clone());
    Ok(sheet)
}

fn load(args: Args, name: &str) -> Result<Sheet, String> {
    let (sources, rules) = (args.host().modules.sources(), args.call.rules());
    let Some(Asset { file, label, content }) = sources.animation(rules, name) else {
        let Some(picture) = sources.image(rules, name) else {
            return Err(unknown("image", name, sources.image_names().iter().map(String::as_str)));
        };
        let advice = "export its JSON from Aseprite beside it, or cut it with sprite:frames(width, height)";
        let cause = picture.content.err().unwrap_or_else(|| format!("this picture has no frames of its own; {advice}"));
        return Err(format!("{}: {}: {cause}", args.function, picture.label));
    };
    let in_file = |cause: String| format!("{label}: {cause}");
    let bytes = content.map_err(in_file)?;
    if is_aseprite(&bytes) {
        return Document::read(&bytes).and_then(|document| document.sheet()).map_err(in_file);
    }
    let export = Export::read(&bytes).map_err(in_file)?;
    // The picture has the name of the JSON, or else the one that the JSON gives, in the same subfolder.
    let own_name = ["images/", "data/"].iter().find_map(|folder| asset_name(&file.path, folder)).unwrap_or_default();
    let given = export.picture.rsplit(['/', '\\']).next().unwrap_or_default();
    let beside = format!("{}{given}", &own_name[..own_name.rfind('/').map_or(0, |slash| slash + 1)]);
    let picture = [&own_name, &beside].into_iter().find(|name| sources.image(rules, name).is_some());
    let picture = picture.ok_or_else(|| in_file(format!("its picture {} is not in images/", quoted(given))))?;
    let picture = images::described(args, &[&[NAMED], picture.as_bytes()].concat())?;
    export.sheet(&picture).map_err(in_file)
}

/// A list of a sprite for each frame of `sheet`, which is called `name`.
pub fn sprites<'a>(
    args: Args<'a>,
    name: &[u8],
    sheet: &Sheet,
    metatable: Option<Table<'a>>,
) -> Result<Table<'a>, Refusal> {
    args.call.pay(sheet.frames.len() as i64 * FRAME_COST)?;
    Ok(args.call.list(sheet.frames.iter().enumerate().map(|(number, frame)| {
        let packed = Value::Text(args.call.text(pixels::pack_frame(name, number as u16)));
        new_sprite(args.call, packed, ImagePart::all_of(&frame.image).size, metatable)
    })))
}

/// The `whole` of the animation that argument 1 names, and its `tags`, as `lib.animation` plays them. The same table is
/// given until a file changes, so an animation can ask in every cycle, and follows each save.
fn read(args: Args<'_>) -> Answer<'_> {
    let (lua, host) = (args.call, args.host());
    let name = args.get(1).as_bytes().ok_or_else(|| args.wrong(1, "the name", "a string"))?;
    let slot = host.animations.get().unwrap_or_else(|| lua.hold(lua.table()));
    host.animations.set(Some(slot));
    if let Some(known) = lua.held_table(slot).get(args.get(1)).as_table() {
        return args.reply(known);
    }
    let sheet = named(args, name)?;
    let sprites = sprites(args, name, &sheet, lua.upvalue(1).as_table())?;
    let durations = |frames: &[Frame]| lua.list(frames.iter().map(|frame| f64::from(frame.milliseconds) / 1000.0));
    let tags = lua.table();
    // Of two tags with one name, the first is used.
    for tag in sheet.tags.iter().rev() {
        lua.pay(FRAME_COST + (tag.to - tag.from) as i64 * LISTING_COST)?;
        let clip = lua.list((tag.from..=tag.to).map(|frame| sprites.get(frame + 1)));
        clip.set("duration", durations(&sheet.frames[tag.from..=tag.to]));
        clip.set("direction", tag.direction);
        clip.set("repeats", Some(i64::from(tag.repeats)).filter(|repeats| *repeats > 0));
        tags.set(&tag.name, clip);
    }
    sprites.set("duration", durations(&sheet.frames));
    let animation = lua.table();
    animation.set("whole", sprites);
    animation.set("tags", tags);
    lua.held_table(slot).set(args.get(1), animation);
    args.reply(animation)
}
