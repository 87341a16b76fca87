//! A simulation, with short ways to drive it and look at it.

use std::ops::{Deref, DerefMut};
use threat::geometry::{Ticks, Vec2, ticks, unrotate, vec2};
use threat::save::{Save, encode, state_hash};
use threat::sim::*;

pub struct Game(pub Sim);

impl Deref for Game {
    type Target = Sim;

    fn deref(&self) -> &Sim {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Sim {
        &mut self.0
    }
}

impl Game {
    pub fn tick(&mut self) -> Vec<Event> {
        self.step(Command::IDLE)
    }

    pub fn wait(&mut self, seconds: f64) -> Vec<Event> {
        self.walk(Vec2::ZERO, seconds)
    }

    /// One tick along a heading on the map.
    pub fn stride(&mut self, heading: Vec2) -> Vec<Event> {
        let stick = unrotate(self.view().axis(), heading);
        self.step(Command::walk(stick))
    }

    pub fn walk(&mut self, heading: Vec2, seconds: f64) -> Vec<Event> {
        (0..ticks(seconds)).flat_map(|_| self.stride(heading)).collect()
    }

    /// The ticks, counted from 1, in which a wanted event falls during the wait. One for each such event.
    pub fn times_of(&mut self, seconds: f64, is_wanted: impl Fn(&Event) -> bool) -> Vec<Ticks> {
        let count = |events: Vec<Event>| events.iter().filter(|event| is_wanted(event)).count();
        (1..=ticks(seconds)).flat_map(|tick| vec![tick; count(self.tick())]).collect()
    }

    pub fn press_e(&mut self) -> Vec<Event> {
        self.step(Command::IDLE.pressing(Button::Interact))
    }

    /// Steps up to a door of this zone and presses E, which takes one tick.
    pub fn use_door(&mut self, name: &str) -> Vec<Event> {
        let zone = self.zone().clone();
        let door = zone.map.doors.iter().find(|door| *door.name == *name).expect("the zone has that door");
        self.cheat(Cheat::Teleport(door.inside(door.rooms[0], 0.4)));
        self.press_e()
    }

    pub fn cheat(&mut self, cheat: Cheat) {
        self.apply(&Action::Cheat(cheat)).unwrap();
    }

    pub fn gear(&mut self, action: GearAction) -> Result<Vec<Event>, Refusal> {
        self.apply(&Action::Gear(action))
    }

    pub fn use_item(&mut self, item: &str) -> Result<Vec<Event>, Refusal> {
        self.gear(GearAction::Use(self.slot_of(item).expect("the item is carried")))
    }

    pub fn tune(&mut self, key: &str, value: impl ToString) {
        self.apply(&Action::Tune { key: key.into(), value: value.to_string() }).unwrap();
    }

    pub fn teleport(&mut self, x: f32, y: f32) {
        self.cheat(Cheat::Teleport(vec2(x, y)));
    }

    pub fn give(&mut self, item: &str) {
        self.cheat(Cheat::Give(item.into()));
    }

    pub fn fill_pack(&mut self) {
        while self.inventory().free_slot(Rack::Pack).is_some() {
            self.give("medkit");
        }
    }

    /// Returns the new body's id.
    pub fn summon(&mut self, role: &str, x: f32, y: f32) -> u32 {
        self.cheat(Cheat::Summon { role: role.into(), at: vec2(x, y) });
        self.bodies().last().unwrap().id
    }

    /// Stands above a placed chest and presses E.
    pub fn open_chest(&mut self, index: usize) -> Vec<Event> {
        let at = self.loot().chests[index].at;
        let sides = [vec2(0.0, -0.75), vec2(0.0, 0.75), vec2(0.85, 0.0), vec2(-0.85, 0.0)];
        let is_beside = sides.into_iter().any(|side| {
            self.apply(&Action::Cheat(Cheat::Teleport(at + side))).is_ok()
                && self.in_reach().first().is_some_and(|&(thing, _)| thing == Interaction::Chest(index))
        });
        assert!(is_beside, "chest {index} has no free side");
        self.press_e()
    }

    /// Returns at the shuttle and sets out again.
    pub fn depart_again(&mut self) {
        self.cheat(Cheat::Teleport(self.zone().map.shuttle.unwrap()));
        assert_eq!(self.press_e(), [Event::Ended(Ending::Returned)]);
        self.apply(&Action::Depart).unwrap();
    }

    /// Goes through the save's text, as a new process would.
    pub fn reload(&mut self) {
        self.0 = Save::decode(encode(self).as_bytes()).unwrap().resume(self.zones().clone());
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut State)) {
        let mut state = self.state().clone();
        change(&mut state);
        self.restore(state);
    }

    pub fn hash(&self) -> String {
        state_hash(self.state())
    }

    pub fn at(&self) -> Vec2 {
        self.astronaut().at
    }

    pub fn hp(&self) -> f32 {
        self.astronaut().hp
    }

    pub fn threat(&self) -> Ticks {
        self.state().threat()
    }

    pub fn director(&self) -> &Director {
        self.state().visit.director.as_ref().unwrap()
    }

    pub fn rewards(&self) -> &Rewards {
        &self.state().departure.rewards
    }

    pub fn slot_of(&self, item: &str) -> Option<Slot> {
        self.inventory().find(item)
    }

    pub fn carried(&self) -> Vec<&str> {
        self.inventory().carried().map(|(_, item)| item.as_ref()).collect()
    }

    pub fn bodies(&self) -> Vec<Body> {
        self.state().visit.bodies.enemies().into_iter().map(|enemy| enemy.body).collect()
    }

    pub fn crowd(&self) -> Vec<Body> {
        self.bodies().into_iter().filter(|body| body.is_dynamic).collect()
    }

    pub fn enemy(&self, id: u32) -> Enemy {
        self.state().visit.bodies.enemies().into_iter().find(|enemy| enemy.body.id == id).expect("the body is alive")
    }

    pub fn body(&self, id: u32) -> Body {
        self.enemy(id).body
    }

    /// The body's removal timer.
    pub fn remote(&self, id: u32) -> Ticks {
        self.enemy(id).roamer.unwrap().remote
    }
}

pub fn births(events: &[Event]) -> Vec<Birth> {
    pick!(events, Event::Opportunity { birth: Some(birth), .. } | Event::Arrival(Some(birth)) => birth.clone())
}

pub fn rushes(events: &[Event]) -> Vec<RushBirth> {
    pick!(events, Event::Rush(birth) => birth.clone())
}

pub fn harms(events: &[Event]) -> Vec<(Harm, f32)> {
    pick!(events, Event::Hurt { by, damage, .. } => (*by, *damage))
}

pub fn outcomes(events: &[Event]) -> Vec<Outcome> {
    pick!(events, Event::Opportunity { outcome, .. } => *outcome)
}

pub fn hurts(events: &[Event]) -> Vec<f32> {
    pick!(events, Event::Hurt { damage, .. } => *damage)
}

pub fn is_opportunity(event: &Event) -> bool {
    matches!(event, Event::Opportunity { .. })
}

pub fn is_hurt(event: &Event) -> bool {
    matches!(event, Event::Hurt { .. })
}

pub fn is_shot(event: &Event) -> bool {
    matches!(event, Event::Fired { .. })
}
