//! Version 1 had one zone, and all its parts side by side. Whatever is missing here is left for serde to name.
//!
//! One with no Threat state has no `director`, and the simulation finishes its finite encounters.
//! One with no role stream needs that stream. Its bodies have no `contact`, so they keep the static rules' response.

use crate::sim::{Purpose, Stream};
use serde_json::{Value, json};

/// Each part's old place and its new one, in the order in which they move.
const MOVES: [(&str, &str); 19] = [
    ("/seed", "/profile/seed"),
    ("/is_invulnerable", "/profile/is_invulnerable"),
    ("/inventory/locker", "/profile/locker"),
    ("/departure/visited", "/visit/rooms"),
    ("/astronaut", "/departure/astronaut"),
    ("/camera", "/departure/camera"),
    ("/inventory", "/departure/inventory"),
    ("/combat/weapons", "/departure/weapons"),
    ("/chests/placed", "/visit/loot/chests"),
    ("/chests/dropped", "/visit/loot/dropped"),
    ("/chests/rewards", "/chests/stream"),
    ("/chests", "/departure/rewards"),
    ("/director", "/visit/director"),
    ("/doors", "/visit/doors"),
    ("/bodies", "/visit/bodies"),
    ("/combat/bolts", "/combat/enemy_shots"),
    ("/combat", "/visit/combat"),
    ("/pursuit/quarries", "/pursuit/goals"),
    ("/pursuit", "/visit/routes"),
];

pub(super) fn upgrade(mut state: Value) -> Value {
    add_streams(&mut state);
    let earned = state.pointer("/director/clock").cloned().unwrap_or(0.into());
    let added = [
        ("/profile", json!({ "leftovers": {} })),
        ("/visit", json!({ "zone": "", "loot": {} })),
        ("/bodies/lacks_behaviours", true.into()),
        ("/frozen", json!([])),
        ("/chests/earned", earned),
    ];
    for (path, value) in added {
        put(&mut state, path, value);
    }
    for shot in state.pointer_mut("/combat/shots").and_then(Value::as_array_mut).into_iter().flatten() {
        shift(shot, "/punch", "/effect");
    }
    for (from, to) in MOVES {
        shift(&mut state, from, to);
    }
    state
}

fn add_streams(state: &mut Value) {
    let departure = state["departure"]["number"].as_u64().and_then(|number| u32::try_from(number).ok());
    let Some((seed, departure)) = state["seed"].as_u64().zip(departure) else { return };
    if state.pointer("/director/roles").is_none() {
        put(state, "/director/roles", json!(Stream::new(seed, departure, Purpose::Role)));
    }
    put(state, "/director/rushes", json!({ "stream": Stream::new(seed, departure, Purpose::Rush) }));
}

fn shift(root: &mut Value, from: &str, to: &str) {
    let (holder, key) = from.rsplit_once('/').unwrap_or_default();
    if let Some(value) = root.pointer_mut(holder).and_then(|holder| holder.as_object_mut()?.remove(key)) {
        put(root, to, value);
    }
}

fn put(root: &mut Value, path: &str, value: Value) {
    let (holder, key) = path.rsplit_once('/').unwrap_or_default();
    if let Some(holder) = root.pointer_mut(holder).and_then(Value::as_object_mut) {
        holder.insert(key.into(), value);
    }
}
