//! Brings an older save's state up to date, as JSON, one version at a time.

mod v1;

use serde_json::Value;

/// The first takes version 1 to version 2.
const STEPS: [fn(Value) -> Value; crate::version::VERSION as usize - 1] = [v1::upgrade];

pub(super) fn upgrade(state: Value, version: u8) -> Value {
    STEPS.iter().skip(usize::from(version).saturating_sub(1)).fold(state, |state, step| step(state))
}
