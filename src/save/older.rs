//! The two kinds of save from before today's rules.
//!
//! One with no Threat state has no `director`, and needs nothing done: the simulation finishes its finite encounters.
//! One with no role stream needs that stream. Its bodies have no `contact`, so they keep the static rules' response.

use crate::sim::{Purpose, Stream};
use serde_json::Value;

/// Returns whether anything had to be added.
pub(super) fn upgrade(state: &mut Value) -> bool {
    let seed = state["seed"].as_u64();
    let departure = state["departure"]["number"].as_u64().and_then(|number| u32::try_from(number).ok());
    let director =
        state.get_mut("director").and_then(Value::as_object_mut).filter(|director| !director.contains_key("roles"));
    let (Some(seed), Some(departure), Some(director)) = (seed, departure, director) else { return false };
    director.insert("roles".into(), serde_json::json!(Stream::new(seed, departure, Purpose::Role)));
    true
}
