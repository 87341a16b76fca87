//! Enemies: small components, and a system for each.

pub(super) mod attacks;
mod bodies;
mod body;
pub(super) mod burst;
pub(super) mod charge;
mod contact;
mod fighter;
pub(super) mod keep_away;
mod movement;
mod neighbours;
mod parts;
pub(super) mod passing;
pub(super) mod shots;
pub(super) mod split;
pub(super) mod swing;
pub(super) mod touch;
pub(super) mod volley;
mod way_out;

use super::Attack;
pub use bodies::Bodies;
pub(super) use bodies::Kind;
pub use body::{Body, Inbound, Passing, Roamer};
pub use contact::Contact;
pub use fighter::{Fighter, Stance};
pub(super) use movement::Movement;
pub use parts::Enemy;
pub use shots::EnemyShot;
