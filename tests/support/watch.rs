//! What must hold after every tick of any play, on any zone.

use super::plain::{self, HAIR, Mover, Solid, Solids};
use super::{Game, births, groups};
use std::collections::BTreeMap;
use threat::geometry::{Ticks, Vec2};
use threat::sim::*;
use threat::zone::{Arrival, DoorState, Name, RoomKind};

const LOOK_EVERY: Ticks = 12;
const STUCK_AFTER: Ticks = 240;

/// Every item that is carried, stored, in a chest or on the floor, in order of name.
pub fn possessions(state: &State) -> Vec<Name> {
    sorted(state.items().cloned().collect())
}

fn sorted(mut names: Vec<Name>) -> Vec<Name> {
    names.sort();
    names
}

#[derive(Default)]
pub struct Watch {
    /// Where each body has been standing, and since when.
    rests: BTreeMap<u32, (Vec2, Ticks)>,
    /// For each kind of mover. Dropped when a door or a chest changes.
    solids: Option<[Solids; 3]>,
    passers: groups::Passers,
    pub births: usize,
    /// Births by a rush or a split.
    pub grouped: usize,
    pub counts: usize,
    pub crossings: usize,
}

impl Watch {
    /// Runs one tick, or one change of departure, and judges it.
    pub fn observe(&mut self, game: &mut Game, play: impl FnOnce(&mut Sim) -> Vec<Event>) -> Vec<Event> {
        let (mut start, clock, number) = (game.at(), game.threat(), game.state().departure.number);
        let (owned, drawn) = (possessions(game.state()), game.rewards().deck.drawn.len());
        let (earned, visits) = (game.rewards().earned, game.state().frozen.len());
        let kept = game.state().departure.ending.map(|ending| outlasting(game.state(), ending));
        let events = play(game);
        let place = Place(game);
        check_cards(game);
        if game.state().departure.number != number {
            check_new_departure(game, kept.unwrap());
            (self.rests, self.solids, self.passers) = Default::default();
            return events;
        }
        let has_crossed = events.iter().any(|event| matches!(event, Event::Zone(_)));
        // A zone's chests are stocked as it is first entered.
        let stock = game.loot().chests.iter().filter(|chest| chest.is_unopened() && game.state().frozen.len() > visits);
        let stock: Vec<Name> = stock.filter_map(Chest::item).cloned().collect();
        let cards = game.rewards().deck.drawn[drawn..].iter().map(|card| {
            let opened = pick!(events, Event::ChestOpened { item, .. } => item.clone());
            let better = game.tuning().items[card].better_grades().find(|better| opened.contains(better));
            better.unwrap_or(card).clone()
        });
        let gained = [owned, cards.collect(), stock].concat();
        let accounted = [possessions(game.state()), pick!(events, Event::Used(item) => item.clone())].concat();
        assert_eq!(sorted(accounted), sorted(gained), "an item was made or lost, {place}");
        let is_running = game.whereabouts().is_dynamic() && game.state().departure.ending.is_none();
        assert_eq!(game.rewards().earned - earned, u32::from(is_running), "the Threat earned, {place}");
        assert_eq!(game.rewards().ledger.events, game.rewards().earned / game.tuning().chests.every, "{place}");
        if has_crossed {
            (self.rests, self.solids, start) = (BTreeMap::new(), None, game.at());
            self.crossings += 1;
        } else {
            assert_eq!(game.threat() - clock, u32::from(is_running), "the clock, {place}");
        }

        let moves_solids =
            |event: &Event| matches!(event, Event::Door { .. } | Event::ChestPlaced { .. } | Event::ChestOpened { .. });
        if events.iter().any(moves_solids) {
            self.solids = None;
        }
        let solids = self
            .solids
            .get_or_insert_with(|| [Mover::Astronaut, Mover::Crowd, Mover::Guard].map(|mover| Solids::of(game, mover)));
        assert!(solids[0].fits(game.at(), game.tuning().astronaut.radius), "the astronaut is in something, {place}");
        for birth in births(&events) {
            check_birth(game, &birth, start, &solids[1]);
            self.births += 1;
        }
        self.grouped += groups::check_births(game, &events, start, solids);
        if events.iter().any(|event| matches!(event, Event::ChestPlaced { .. })) {
            check_exits(game, &solids[0]);
        }
        if game.state().departure.tick.is_multiple_of(LOOK_EVERY) {
            check_standing(game, solids);
            self.check_progress(game);
            self.passers.check(game, LOOK_EVERY);
        }
        self.counts += check_counts(game, &events);
        events
    }

    /// A body may stand still only with no route, or in a queue behind the astronaut or a body that is moving.
    fn check_progress(&mut self, game: &Game) {
        let (now, earlier) = (game.state().departure.tick, std::mem::take(&mut self.rests));
        let mut resting = Vec::new();
        let mut queue = vec![(game.at(), game.tuning().astronaut.radius)];
        let enemies = game.state().visit.bodies.enemies().into_iter();
        for enemy in enemies.filter(|enemy| enemy.body.is_dynamic && enemy.body.is_engaged && enemy.passing.is_none()) {
            let (is_holding, body) = (is_holding_its_ground(&enemy, game), enemy.body);
            let stays = |&&(at, since): &&(Vec2, Ticks)| {
                at.distance(body.at) < 0.3 && body.hit_at.is_none_or(|hit| hit < since)
            };
            let rest = earlier.get(&body.id).filter(stays).copied().filter(|_| !is_holding);
            self.rests.insert(body.id, rest.unwrap_or((body.at, now)));
            if rest.is_some() { resting.push(body) } else { queue.push((body.at, body.radius)) }
        }
        while let Some((at, radius)) = queue.pop() {
            for body in resting.extract_if(.., |body| body.at.distance(at) < body.radius + radius + 0.25) {
                queue.push((body.at, body.radius));
                self.rests.entry(body.id).and_modify(|rest| rest.1 = now);
            }
        }
        for body in resting.iter().filter(|body| now - self.rests[&body.id].1 == STUCK_AFTER) {
            let near = || Vec::from_iter(resting.iter().filter(|other| other.at.distance(body.at) < 2.5));
            assert!(game.route_of(body).is_none(), "body {} is stuck, {}, among {:?}", body.id, Place(game), near());
        }
    }
}

fn is_holding_its_ground(enemy: &Enemy, game: &Game) -> bool {
    let distance = enemy.body.at.distance(game.at());
    enemy.fighter.as_ref().is_some_and(Fighter::is_attacking)
        || enemy.keep_away.as_ref().is_some_and(|keep_away| distance <= keep_away.0 + 0.1)
}

/// Says where to look when a check fails.
pub(super) struct Place<'a>(pub &'a Game);

impl std::fmt::Display for Place<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (State { profile, departure, .. }, zone) = (self.0.state(), &self.0.zone().name);
        let (seed, number, tick, at) = (profile.seed, departure.number, departure.tick, departure.astronaut.at);
        write!(out, "seed {seed}, departure {number}, tick {tick}, astronaut at {at} in {zone}")
    }
}

fn check_cards(game: &Game) {
    let (state, Rewards { deck, pending, .. }) = (game.state(), game.rewards());
    let chests = state.visits().flat_map(|visit| &visit.loot.chests);
    let unopened = chests.filter(|chest| chest.contents == Contents::Reserved).count();
    let entered = game.zones().all().iter().filter(|zone| state.visit_to(zone).is_some());
    let mut cards = game.tuning().chests.deck.clone();
    cards.extend(entered.flat_map(|zone| zone.tuning.zone.cards.clone()));
    let counted = deck.drawn.len() + pending.len() + unopened + state.free_cards();
    assert_eq!(counted, cards.len(), "drawn + reserved + free, {}", Place(game));
    assert_eq!(sorted([&deck.cards[..], &deck.drawn[..]].concat()), sorted(cards), "{}", Place(game));
}

/// What the player keeps, and what is left lying.
fn outlasting(state: &State, ending: Ending) -> [Vec<Name>; 2] {
    let carried = state.departure.inventory.carried().map(|(_, item)| item).filter(|_| ending == Ending::Returned);
    let left =
        state.loot().flat_map(|(_, loot)| &loot.chests).filter(|chest| !chest.is_unopened()).filter_map(Chest::item);
    let dropped = state.loot().flat_map(|(_, loot)| &loot.dropped).map(|dropped| &dropped.item);
    [carried.chain(&state.profile.locker).cloned().collect(), left.chain(dropped).cloned().collect()]
}

/// All that a departure may add is the static chests' stock and the starting weapons. A door's key that was left lying
/// may have gone back to its chest.
fn check_new_departure(game: &Game, [mut kept, lying]: [Vec<Name>; 2]) {
    let is_recalled = |item: &Name| {
        game.zone().map.doors.iter().any(|door| door.key.as_ref() == Some(item))
            && game.loot().chests.iter().any(|chest| chest.is_unopened() && chest.item() == Some(item))
    };
    kept.extend(lying.into_iter().filter(|item| !is_recalled(item)));
    kept.extend(game.loot().chests.iter().filter(|chest| chest.is_unopened()).filter_map(Chest::item).cloned());
    let (owned, rearmed) = (possessions(game.state()), [&kept[..], &game.tuning().astronaut.starting_weapons].concat());
    assert!(owned == sorted(kept) || owned == sorted(rearmed), "a departure began with {owned:?}, {}", Place(game));
    let is_second = |pair: &[Name]| pair[0] == pair[1] && game.tuning().items[&pair[0]].unique;
    assert!(!owned.windows(2).any(is_second), "a second unique item among {owned:?}, {}", Place(game));
}

fn check_birth(game: &Game, birth: &Birth, start: Vec2, solids: &Solids) {
    let (tuning, place) = (&game.tuning().director, format!("{birth:?}, {}", Place(game)));
    let largest = game.tuning().scheduled_roles().map(|(_, role)| role.radius).fold(0.0, f32::max);
    let depth = plain::beyond_view(&game.view(), tuning.margin, birth.at);
    assert!(depth > 0.0 || tuning.arrival == Arrival::Signalled, "seen: {place}");
    assert!(depth <= tuning.band || tuning.arrival != Arrival::Offscreen, "beyond the band: {place}");
    assert!(birth.at.distance(start).min(birth.at.distance(game.at())) >= tuning.min_distance, "too close: {place}");
    for other in game.bodies().iter().filter(|other| other.id < birth.id) {
        assert!(other.at.distance(birth.at) >= other.radius + largest - HAIR, "on body {}: {place}", other.id);
    }
    // The router only proposes a walk. Plain geometry then proves that it is clear, short and arrives.
    let mut widest = game.body(birth.id);
    widest.radius = largest;
    let points = game.route_of(&widest).unwrap_or_else(|| panic!("no route: {place}")).points;
    let length = solids.walk(birth.at, &points, largest).unwrap_or_else(|| panic!("not clear: {place}"));
    let longest = if tuning.arrival == Arrival::Distant { tuning.distant_route } else { tuning.nearby };
    assert!(length <= longest + 0.01, "{length} m of route: {place}");
    let touch = largest + game.tuning().astronaut.radius + game.tuning().combat.touch;
    assert!(points[points.len() - 1].distance(game.at()) <= touch, "its route stops short: {place}");
}

/// Returns how many opportunities it checked.
fn check_counts(game: &Game, events: &[Event]) -> usize {
    let opportunities = pick!(events, Event::Opportunity { nearby, living, birth, .. } => (*nearby, *living, birth));
    if opportunities.is_empty() || game.tuning().director.arrival != Arrival::Offscreen {
        return 0;
    }
    let crowd = game.crowd().into_iter().filter(|body| body.is_engaged);
    let route = |body: Body| game.route_of(&body).filter(|_| !body.is_passing).map_or(f32::MAX, |route| route.length);
    let mut routes: Vec<_> = crowd.map(route).collect();
    for &(nearby, living, birth) in opportunities.iter().rev() {
        routes.truncate(routes.len() - usize::from(birth.is_some()));
        let fresh = routes.iter().filter(|&&length| length <= game.tuning().director.nearby).count();
        let nearby = nearby.unwrap_or_else(|| game.census().nearby);
        assert_eq!((nearby as usize, living as usize), (fresh, routes.len()), "routes {routes:?}, {}", Place(game));
    }
    opportunities.len()
}

fn check_standing(game: &Game, [_, crowd, guards]: &[Solids; 3]) {
    let map = &game.zone().map;
    for body in game.bodies() {
        let (solids, kind) = if body.is_dynamic { (crowd, RoomKind::Dynamic) } else { (guards, RoomKind::Static) };
        assert!(solids.fits(body.at, body.radius), "{body:?} is in something solid, {}", Place(game));
        let is_in_doorway = || {
            let mut doors = map.doors.iter().filter(|door| door.rooms.iter().all(|&room| map.rooms[room].kind == kind));
            doors.any(|door| Solid::new(door.floor.points(), 0.0).distance(body.at, body.at) < 0.05)
        };
        let is_at_home = plain::room_at(map, body.at).map_or_else(is_in_doorway, |room| map.rooms[room].kind == kind);
        assert!(is_at_home, "{body:?} has left its kind of room, {}", Place(game));
    }
}

/// For zones whose open doors can all be walked to when there are no chests.
fn check_exits(game: &Game, solids: &Solids) {
    let (map, footprint) = (&game.zone().map, walker(&game.tuning().astronaut));
    let doors = map.rooms[game.whereabouts().room].doors.iter().map(|&door| &map.doors[door]);
    for door in doors.filter(|door| game.state().visit.doors.state(door) == DoorState::Open) {
        let goal = if door.to.is_some() { door.inside(door.rooms[0], 0.5) } else { door.floor.bounds().center() };
        let route = game.nav().router(footprint).route(game.at(), goal, f32::MAX);
        let walk = route.and_then(|route| solids.walk(game.at(), &route.points, footprint.radius));
        assert!(walk.is_some(), "a chest cut off {}, {}", door.name, Place(game));
    }
}
