//! A seeded player who hands over to the bots, mashes keys and rummages in the pack.

use super::plain::unit;
use threat::geometry::{Vec2, vec2};
use threat::playtest::Bot;
use threat::sim::*;

/// SplitMix64.
#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % count as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 20) as f32 / (1 << 20) as f32
    }

    pub fn point(&mut self, min: Vec2, max: Vec2) -> Vec2 {
        vec2(self.between(min.x, max.x), self.between(min.y, max.y))
    }
}

#[derive(Clone, Copy)]
enum Whim {
    Bot(Bot),
    Hold(Command),
    /// Heads straight for a point, pressing E now and then.
    Visit(Vec2),
}

#[derive(Clone)]
pub struct Player {
    dice: Dice,
    whim: Whim,
    ticks_left: usize,
}

impl Player {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice(seed), whim: Whim::Bot(Bot::Kite), ticks_left: 240 }
    }

    /// Plays one tick, or starts the next departure if this one has ended.
    pub fn play(&mut self, sim: &mut Sim) -> Vec<Event> {
        if sim.state().departure.ending.is_some() {
            return sim.apply(&Action::Depart).unwrap();
        }
        if self.ticks_left == 0 {
            (self.whim, self.ticks_left) = self.next_whim(sim);
        }
        self.ticks_left -= 1;
        let mut events = if self.dice.one_in(90) { sim.apply(&self.action()).unwrap_or_default() } else { Vec::new() };
        events.extend(match self.whim {
            Whim::Bot(bot) => bot.play(sim),
            Whim::Hold(command) => sim.step(self.fidget(command)),
            Whim::Visit(goal) => {
                let (axis, offset) = (sim.view().axis(), goal - sim.astronaut().at);
                sim.step(self.fidget(Command::walk(vec2(offset.dot(axis), offset.dot(axis.perp())))))
            }
        });
        events
    }

    fn next_whim(&mut self, sim: &Sim) -> (Whim, usize) {
        let (dice, map) = (&mut self.dice, &sim.zone().map);
        match dice.below(10) {
            0 | 1 => (Whim::Bot(Bot::Kite), 60 + dice.below(600)),
            2 | 3 => (Whim::Bot(Bot::Tour), 60 + dice.below(900)),
            4 => (Whim::Bot(Bot::Stationary), 1 + dice.below(400)),
            5 if let Some(gate) = any_gate(sim, dice) => (Whim::Visit(gate), 200 + dice.below(600)),
            5 | 6 => {
                let doors = &map.rooms[sim.whereabouts().room].doors;
                let door = map.doors[doors[dice.below(doors.len())]].floor.bounds().grown(1.5);
                (Whim::Visit(dice.point(door.min, door.max)), 60 + dice.below(400))
            }
            _ => {
                let turn = if dice.one_in(3) { dice.between(-6.0, 6.0) } else { 0.0 };
                let stick = unit(dice.between(0.0, 360.0)) * dice.between(0.2, 2.0);
                (Whim::Hold(Command::walk(stick).turning(turn)), 1 + dice.below(180))
            }
        }
    }

    fn fidget(&mut self, command: Command) -> Command {
        match self.dice.below(300) {
            0..10 => command.pressing(Button::Interact),
            10 => command.pressing(Button::ResetCamera),
            11 => command.pressing(Button::Quick(self.dice.below(3) as u8)),
            _ => command,
        }
    }

    fn action(&mut self) -> Action {
        let mut slot = || Slot(Rack::ALL[self.dice.below(4).min(2)], self.dice.below(7));
        let (from, to) = (slot(), slot());
        Action::Gear(match self.dice.below(9) {
            0 => return Action::Resize(self.dice.between(0.3, 3.0)),
            1 => GearAction::Use(from),
            2 => GearAction::Drop(from),
            3 => GearAction::Store(from),
            4 => GearAction::Retrieve(to.1),
            5 => GearAction::SwapWithChest(from),
            _ => GearAction::Move { from, to },
        })
    }
}

/// A door to another zone, in the astronaut's room.
fn any_gate(sim: &Sim, dice: &mut Dice) -> Option<Vec2> {
    let (map, room) = (&sim.zone().map, sim.whereabouts().room);
    let gates = Vec::from_iter(map.doors.iter().filter(|door| door.to.is_some() && door.rooms[0] == room));
    (!gates.is_empty()).then(|| gates[dice.below(gates.len())].inside(room, 0.5))
}
