//! The rules: commands in, events out. The same zone, state and commands give the same result everywhere.

mod astronaut;
mod bodies;
mod camera;
mod chests;
mod combat;
mod command;
mod context;
mod departure;
mod director;
mod doors;
mod event;
mod fit;
mod gear;
mod interaction;
mod inventory;
mod movement;
mod neighbours;
mod random;
mod routes;
mod simulation;
mod state;
mod whereabouts;

pub use astronaut::{Astronaut, walker};
pub use bodies::{Attack, Bodies, Body, Contact, Enemy, Fighter, Inbound, Roamer, Stance};
pub use camera::{Camera, WIDEST_ASPECT};
pub use chests::{Chest, Chests, Contents, Deck, Dropped, Odds, Origin, Rarity, Reward};
pub use combat::{Combat, EnemyShot, Shot, drone_places};
pub use command::{Action, Button, Cheat, Command, GearAction, Refusal};
pub use departure::{Departure, Ending};
pub use director::{Census, Director, Marker};
pub use doors::Doors;
pub use event::{Birth, Event, Outcome};
pub use interaction::Interaction;
pub use inventory::{Bonuses, Inventory, Rack, Slot};
pub use random::{Purpose, Stream};
pub use simulation::Sim;
pub use state::State;
pub use whereabouts::Whereabouts;

use context::TickContext;
