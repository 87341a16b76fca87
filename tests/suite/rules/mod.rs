//! The rules of play.

mod arrivals;
mod chest_placement;
mod chests;
mod clock_and_rooms;
mod combat;
mod crowd_and_cap;
mod crowd_stays_on;
mod departure;
mod every_setting;
mod front;
mod gear;
mod goals;
mod pinned_runs;
mod placement;
mod removal;
mod rewards;
mod roles;
mod routes;
mod rushes;
mod schedule;
mod static_rooms;
mod zones;
