//! Tiled's custom properties, each as its type.

use crate::maps::node::{Node, list_data, text_data};
use crate::model::data::Data;
use crate::model::map::Properties;
use crate::model::text::quoted;

/// The properties of `owner`. A colour or an object that was left unset is left out.
pub fn of(owner: &Node) -> Result<Properties, String> {
    let mut properties = Properties::new();
    for property in owner.list("properties") {
        let name = property.text("name");
        let value = value(property).map_err(|cause| format!("the property {}: {cause}", quoted(name)))?;
        properties.extend(value.map(|value| (name.into(), value)));
    }
    Ok(properties)
}

/// The class of `owner`, which Tiled has saved under either name.
pub fn class(owner: &Node) -> &str {
    owner.text(if owner.has("class") { "class" } else { "type" })
}

fn value(property: &Node) -> Result<Option<Data>, String> {
    let value = property.get("value");
    let number = || value.as_number().ok_or_else(|| property.wrong("value", "a number"));
    Ok(match (property.text("type"), value) {
        ("int", _) => Some(Data::Integer(number()? as i64)),
        ("float", _) => Some(Data::Number(number()?)),
        ("bool", _) => Some(Data::Boolean(property.flag("value", false))),
        ("color", _) => property.color("value")?.map(|color| text_data(&color.hex())),
        ("object", _) => Some(number()? as i64).filter(|id| *id != 0).map(Data::Integer),
        ("class", Node::Fields(_)) => value.to_data(),
        ("class", _) => Some(Data::Table(of(property)?.into_iter().map(|(name, it)| (text_data(&name), it)).collect())),
        ("list", _) => {
            let items: Result<Vec<_>, _> = property.list("value").iter().map(self::value).collect();
            Some(list_data(items?.into_iter().flatten()))
        }
        _ => value.to_data(),
    })
}
