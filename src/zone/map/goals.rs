//! What a map asks of the player, in order: a `goal` on any chest, door, enemy or shuttle.

use super::objects::Object;
use super::{Goal, Subject};
use crate::zone::ZoneError;

/// It is one line of the HUD.
const LONGEST_TEXT: usize = 80;

pub(super) fn read(objects: &[Object]) -> Result<Vec<Goal>, ZoneError> {
    let of = |class: &'static str| objects.iter().filter(move |object| object.class == class).enumerate();
    let subjects = (of("chest").map(|(index, object)| (Subject::Chest(index), object)))
        .chain(of("door").map(|(index, object)| (Subject::Door(index), object)))
        .chain(of("enemy").map(|(index, object)| (Subject::Enemy(index), object)))
        .chain(of("shuttle").map(|(_, object)| (Subject::Shuttle, object)));
    let mut goals: Vec<(u32, &Object, Goal)> = Vec::new();
    for (subject, object) in subjects {
        let Some((order, text)) = order_and_text(object)? else { continue };
        let place = goals.partition_point(|&(earlier, ..)| earlier < order);
        if let Some((_, other, _)) = goals.get(place).filter(|&&(next, ..)| next == order) {
            return Err(object.error(format!(
                "{} has the same `order`, {order} (it is 1 if left out); give each goal its own",
                other.label()
            )));
        }
        goals.insert(place, (order, object, Goal { text, subject }));
    }
    Ok(goals.into_iter().map(|(.., goal)| goal).collect())
}

fn order_and_text(object: &Object) -> Result<Option<(u32, String)>, ZoneError> {
    let (text, order) = match (object.property("goal"), object.property("order")) {
        (None, None) => return Ok(None),
        (None, Some(_)) => return Err(object.error("it has an `order` but no `goal`; add the line that the HUD shows")),
        (Some(text), order) => (Vec::from_iter(text.split_whitespace()).join(" "), order.unwrap_or("1")),
    };
    if text.chars().count() > LONGEST_TEXT {
        return Err(object.error(format!("its `goal` is over the limit of {LONGEST_TEXT} letters; shorten it")));
    }
    let order =
        order.parse().map_err(|_| object.error(format!("order: `{order}` is not a whole number from 0, such as 2")))?;
    Ok(Some((order, text)))
}
