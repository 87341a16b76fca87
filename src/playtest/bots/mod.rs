//! Bots send the same commands as a player and keep no state, so a loaded run continues identically.

mod chance;
mod dangers;
mod duel;
mod errands;
mod evasion;
mod housekeeping;
mod kite;
mod person;
mod skill;
mod tour;
mod travel;

pub use travel::{Way, way_to};

use crate::geometry::{Vec2, unrotate};
use crate::sim::{Action, Command, Event, GearAction, Refusal, Sim};
use skill::Skill;
use std::str::FromStr;

/// A simulation, on its own or with a recorder around it.
pub trait Driven {
    fn sim(&self) -> &Sim;
    fn step(&mut self, command: Command) -> Vec<Event>;
    fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal>;
}

impl Driven for Sim {
    fn sim(&self) -> &Sim {
        self
    }

    fn step(&mut self, command: Command) -> Vec<Event> {
        Sim::step(self, command)
    }

    fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        Sim::apply(self, &action)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    Stationary,
    Kite,
    Tour,
    Novice,
    Regular,
    Expert,
}

impl Bot {
    pub const ALL: [Self; 6] = [Self::Stationary, Self::Kite, Self::Tour, Self::Novice, Self::Regular, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Stationary => "stationary",
            Self::Kite => "kite",
            Self::Tour => "tour",
            Self::Novice => "novice",
            Self::Regular => "regular",
            Self::Expert => "expert",
        }
    }

    /// Sees to its gear, then plays one tick.
    pub fn play(self, driven: &mut impl Driven) -> Vec<Event> {
        let action = self.gear_action(driven.sim());
        let mut events = action.and_then(|action| driven.apply(Action::Gear(action)).ok()).unwrap_or_default();
        events.append(&mut driven.step(self.command(driven.sim())));
        events
    }

    fn skill(self) -> Skill {
        match self {
            Self::Stationary | Self::Kite => skill::KITE,
            Self::Tour => skill::TOUR,
            Self::Novice => skill::NOVICE,
            Self::Regular => skill::REGULAR,
            Self::Expert => skill::EXPERT,
        }
    }

    fn gear_action(self, sim: &Sim) -> Option<GearAction> {
        let skill = self.skill();
        match self {
            Self::Stationary => None,
            Self::Kite | Self::Tour => housekeeping::next(sim, skill),
            _ => housekeeping::next(sim, skill).or_else(|| person::choose_gear(sim, skill)),
        }
    }

    fn command(self, sim: &Sim) -> Command {
        let skill = self.skill();
        match self {
            Self::Stationary => Command::IDLE,
            Self::Kite => evasion::coast(sim, skill).unwrap_or_else(|| kite::command(sim)),
            Self::Tour => tour::command(sim),
            _ => evasion::coast(sim, skill).unwrap_or_else(|| person::command(sim, skill)),
        }
    }
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|bot| bot.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| format!("there is no bot `{name}`; use one of: {}", Self::ALL.map(Self::name).join(", ")))
    }
}

/// The command that walks this way on the map, whatever the camera's angle.
pub fn walk_on_map(sim: &Sim, heading: Vec2) -> Command {
    Command::walk(unrotate(sim.view().axis(), heading))
}
