//! The routes of the zones that the astronaut is not in, kept so that a crossing need not wait for them.

use super::{State, visit, walker};
use crate::nav::{Footprint, Nav};
use crate::zone::{Zone, ZoneId, ZoneSet};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

/// A copy of the simulation shares them, until it crosses.
#[derive(Clone, Default)]
pub(super) struct ParkedNavs(BTreeMap<ZoneId, Rc<Nav>>);

impl ParkedNavs {
    pub fn has(&self, zone: &Zone) -> bool {
        self.0.contains_key(&zone.id)
    }

    pub fn park(&mut self, zone: &Zone, nav: Nav) {
        self.0.insert(zone.id, Rc::new(nav));
    }

    /// The zone's parked routes, or new ones.
    pub fn take(&mut self, zone: &Arc<Zone>, state: &State) -> Nav {
        self.0.remove(&zone.id).map_or_else(|| Nav::new(zone.clone(), footprints(zone, state)), Rc::unwrap_or_clone)
    }

    /// Those that still serve after an edit. Most edits change a number, and leave the routes as they are.
    pub fn on(self, before: &ZoneSet, after: &ZoneSet, state: &State) -> Self {
        let carried_over = |(id, nav): (ZoneId, Rc<Nav>)| {
            let zone = after.in_folder(&before[id].folder)?;
            Some((zone.id, Rc::new(Rc::unwrap_or_clone(nav).on(zone.clone(), &footprints(zone, state))?)))
        };
        Self(self.0.into_iter().filter_map(carried_over).collect())
    }
}

/// Its enemies' and the astronaut's.
pub(super) fn footprints(zone: &Zone, state: &State) -> Vec<Footprint> {
    [visit::footprints(zone, state.visit_to(zone)), vec![walker(&zone.tuning.astronaut)]].concat()
}
