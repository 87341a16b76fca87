//! The floor plans: deaths, notes, and where standing starves the spawns.

use super::markup::{card, clock, escape, table, wide};
use super::starvation::{ANGLES, Starvation};
use super::{Figure, Group};
use crate::geometry::{Shape, Vec2};
use crate::zone::{Map, Room, RoomKind, Zone};

const MOST_NOTES_SHOWN: usize = 6;

/// One plan for each map on which something happened, whichever groups played it, and then the notes.
pub(super) fn deaths_and_notes(groups: &[Group], figures: &[Figure]) -> String {
    let notes = Vec::from_iter((1..).zip(figures.iter().filter(|figure| figure.table == "notes")));
    let mut plans: Vec<(&Zone, String)> = Vec::new();
    for (group, zone) in groups.iter().flat_map(|group| group.zones.all().iter().map(move |zone| (group, zone))) {
        let is_here = |figure: &Figure| figure.group == group.name && figure.zone == group.name_of(zone);
        let size = f64::from(zone.map.bounds.size().x) / 60.0;
        let deaths = figures.iter().filter(|run| run.table == "runs" && run.measure == "died" && is_here(run));
        let numbers = notes.iter().filter(|(_, note)| is_here(note)).map(|(number, note)| {
            let (x, y, letter) = (note.x.unwrap_or(0.0), note.y.unwrap_or(0.0), 1.3 * size);
            format!(
                "{}<text class=number x={x} y={y} style='font-size:{letter:.2}px'>{number}</text>",
                dot(note, "note", size)
            )
        });
        let marks: String = deaths.map(|run| dot(run, "death", size / 2.0)).chain(numbers).collect();
        match plans.iter_mut().find(|(known, _)| known.map == zone.map) {
            Some((_, all)) => *all += &marks,
            None => plans.push((zone, marks)),
        }
    }
    let plans = plans
        .iter()
        .filter(|(_, marks)| !marks.is_empty())
        .map(|(zone, marks)| card(&zone.title, &plan(&zone.map, "", marks)));
    let row = |(number, note): &(u32, &Figure)| {
        let (who, when) = (format!("{} ({})", note.key, note.group), clock(note.at.unwrap_or(0.0)));
        vec![number.to_string(), escape(&who), when, escape(&note.measure), escape(&note.text)]
    };
    let list = (!notes.is_empty()).then(|| {
        card("Notes", &table(&["", "Run", "Threat", "Felt", "Note"], notes.iter().map(row), MOST_NOTES_SHOWN))
    });
    plans.chain(list).collect()
}

fn dot(figure: &Figure, class: &str, radius: f64) -> String {
    let (x, y, when) = (figure.x.unwrap_or(0.0), figure.y.unwrap_or(0.0), clock(figure.at.unwrap_or(0.0)));
    let about = escape(&format!("{} ({}), {when}", figure.key, figure.group));
    format!("<circle class={class} cx={x} cy={y} r={radius:.2}><title>{about}</title></circle>")
}

/// Groups whose maps come out the same share one, and a map on which nothing fails has only a line.
pub(super) fn starvation(groups: &[Group]) -> String {
    let mut maps: Vec<(&Zone, &Starvation, Vec<String>)> = Vec::new();
    for (group, zone) in groups.iter().flat_map(|group| group.zones.all().iter().map(move |zone| (group, zone))) {
        let starvation = &group.starvation[zone.id];
        match maps.iter_mut().find(|(earlier, theirs, _)| *theirs == starvation && earlier.map == zone.map) {
            Some((.., names)) => names.push(group.heading(zone)),
            None => maps.push((zone, starvation, vec![group.heading(zone)])),
        }
    }
    let card = |(zone, starvation, names): (&Zone, &Starvation, Vec<String>)| {
        let angles: String = (0..ANGLES.len()).map(|angle| heat_map(zone, starvation, angle)).collect();
        let is_fed = (0..ANGLES.len()).all(|angle| starvation.mean(angle) == 0.0);
        let body = if is_fed {
            "<p>No placement fails, at any of four camera angles.</p>".into()
        } else {
            format!("<div class=angles>{angles}</div>")
        };
        wide(&names.join("; "), &body)
    };
    maps.into_iter().map(card).collect()
}

fn heat_map(zone: &Zone, starvation: &Starvation, angle: usize) -> String {
    let side = starvation.cell_size;
    let cells = starvation.cells.iter().filter(|(_, failed)| failed[angle] > 0.0).map(|(center, failed)| {
        let corner = *center - side / 2.0;
        format!(
            "<rect class=starved x={} y={} width={side} height={side} opacity={:.2} />",
            corner.x,
            corner.y,
            0.15 + failed[angle] / 120.0
        )
    });
    let plan = plan(&zone.map, &cells.collect::<String>(), "");
    format!("<div><p>Camera at {}°: {:.1}% of placements fail</p>{plan}</div>", ANGLES[angle], starvation.mean(angle))
}

/// The floor plan, with `under` drawn beneath the furniture and `over` on top, both in metres.
fn plan(map: &Map, under: &str, over: &str) -> String {
    let polygon = |points: &[Vec2], class: &str| {
        format!(
            "<polygon class={class} points='{}'/>",
            points.iter().map(|point| format!("{:.1},{:.1} ", point.x, point.y)).collect::<String>()
        )
    };
    let rooms = map
        .rooms
        .iter()
        .map(|room| polygon(room.floor.points(), if room.kind == RoomKind::Dynamic { "dynamic" } else { "quiet" }));
    let floors: String = map.doors.iter().map(|door| polygon(door.floor.points(), "dynamic")).chain(rooms).collect();
    let furniture = map.furniture.iter().map(|piece| match &piece.shape {
        Shape::Polygon(outline) => polygon(outline.points(), "solid"),
        Shape::Disc { center, radius } => {
            format!("<circle class=solid cx={:.1} cy={:.1} r={radius:.1} />", center.x, center.y)
        }
    });
    let (bounds, letter) = (map.bounds.grown(1.0), map.bounds.size().x / 52.0);
    let has_space = |room: &Room| room.floor.bounds().size().x > 0.5 * letter * room.name.len() as f32;
    let names = map.rooms.iter().filter(|room| room.kind == RoomKind::Dynamic || has_space(room)).map(|room| {
        let corner = room.floor.bounds().min + letter * Vec2::new(0.3, 1.1);
        format!(
            "<text x={:.1} y={:.1} style='font-size:{letter:.2}px'>{}</text>",
            corner.x,
            corner.y,
            escape(&room.name)
        )
    });
    let (furniture, names): (String, String) = (furniture.collect(), names.collect());
    format!(
        "<svg class=plan viewBox='{} {} {} {}' role=img>{floors}{under}{furniture}{names}{over}</svg>",
        bounds.min.x,
        bounds.min.y,
        bounds.size().x,
        bounds.size().y
    )
}
