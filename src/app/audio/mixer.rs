//! Which sound each event makes, and how many may play at once.

use super::speaker::Speaker;
use super::synth::Cue;
use crate::app::settings::Settings;
use crate::geometry::Vec2;
use crate::sim::{Attack, Ending, Event, Rack, Sim, drone_places};
use crate::zone::{Ambience, Item, ItemKind};
use std::sync::atomic::{AtomicBool, Ordering};

/// Whether this build has sound and gamepads. Without them macroquad's stand-in prints a line for every call.
pub const HAS_DEVICES: bool = cfg!(any(feature = "devices", not(target_os = "linux")));

/// Set when the audio thread has found no device.
pub static HAS_FAILED: AtomicBool = AtomicBool::new(false);

const MOST_VOICES: usize = 9;
/// The same sound twice within this time is only louder, not clearer.
const SHORTEST_GAP: f32 = 0.075;
const OXYGEN_BEEP_EVERY: f32 = 4.0;

#[derive(Default)]
pub struct Audio {
    speaker: Speaker,
    /// Browsers allow sound only after the first input.
    is_allowed: bool,
    time: f32,
    /// What is playing, and since when.
    voices: Vec<(Cue, f32)>,
    /// The level that each loop was last given, once it has started.
    loops: [Option<f32>; 3],
    crowd: f32,
    next_beep: f32,
    volume: f32,
    pub sounds_played: u32,
}

impl Audio {
    fn is_on(&self) -> bool {
        HAS_DEVICES && self.is_allowed && !HAS_FAILED.load(Ordering::Relaxed)
    }

    pub fn allow(&mut self) {
        self.is_allowed = true;
    }

    pub fn advance(&mut self, seconds: f32, sim: &Sim, is_running: bool, settings: &Settings) {
        let running = is_running.then_some(sim);
        if !self.is_on() {
            return;
        }
        self.speaker.prepare();
        (self.time, self.volume) = (self.time + seconds, settings.volume * settings.effects_volume);
        self.voices.retain(|&(cue, since)| self.time < since + cue.seconds());
        let crowd = running.map_or(0, |sim| sim.bodies().count(|body| body.is_engaged));
        self.crowd += ((crowd as f32 / 90.0).min(1.0) - self.crowd) * (1.5 * seconds).min(1.0);
        let heard = |ambience| match sim.tuning().zone.ambience == ambience {
            true if is_running => 0.6,
            true => 0.25,
            false => 0.0,
        };
        let levels =
            [(Cue::Hum, heard(Ambience::Hum)), (Cue::Belts, heard(Ambience::Belts)), (Cue::Murmur, self.crowd)];
        for (given, (cue, level)) in self.loops.iter_mut().zip(levels) {
            let level = (level * settings.volume * settings.ambience_volume * 40.0).round() / 40.0;
            match *given {
                None => *given = self.speaker.play(cue, level).then_some(level),
                Some(old) if old != level => self.speaker.set_volume(cue, *given.insert(level)),
                Some(_) => {}
            }
        }
        let is_low = running.is_some_and(|sim| sim.astronaut().oxygen < sim.tuning().astronaut.low_oxygen);
        if is_low && self.time >= self.next_beep {
            self.next_beep = self.time + OXYGEN_BEEP_EVERY;
            self.play(Cue::LowOxygen);
        }
    }

    pub fn play(&mut self, cue: Cue) {
        let is_echo = self.voices.iter().any(|&(playing, since)| playing == cue && self.time < since + SHORTEST_GAP);
        // What the player must not miss is never crowded out by gunfire.
        let has_room = self.voices.len() < MOST_VOICES || cue as u8 >= Cue::Hurt as u8;
        if self.is_on() && self.volume > 0.0 && !is_echo && has_room && self.speaker.play(cue, self.volume) {
            self.voices.push((cue, self.time));
            self.sounds_played += 1;
        }
    }

    pub fn observe(&mut self, event: &Event, sim: &Sim) {
        let cue = match event {
            Event::Fired { item, .. } => sim.tuning().items.get(item).map_or(Cue::Pistol, weapon_cue),
            Event::Hit { at, .. } if is_under_a_drone(*at, sim) => Cue::Drone,
            Event::Hit { .. } => Cue::Hit,
            Event::Killed { body, .. } => {
                if body.radius > 0.5 {
                    Cue::HeavyDeath
                } else {
                    Cue::Death
                }
            }
            Event::Hurt { .. } => Cue::Hurt,
            Event::Burst { .. } | Event::Pulse { .. } => Cue::Burst,
            Event::Split { .. } => Cue::Split,
            Event::RushAnnounced => Cue::Rush,
            Event::Warned(Attack::Burst) => Cue::Fuse,
            Event::Warned(Attack::Volley) if sim.whereabouts().is_dynamic() => Cue::Aim,
            Event::Warned(_) => Cue::Warning,
            Event::Attacked { attack: Attack::Burst, .. } => Cue::Burst,
            Event::Attacked { attack: Attack::Volley, .. } if sim.whereabouts().is_dynamic() => Cue::Spit,
            Event::Attacked { attack: Attack::Volley, .. } => Cue::Cannon,
            Event::Attacked { .. } => Cue::Swing,
            Event::Door { .. } | Event::LockerOpened => Cue::Door,
            Event::DoorDue(_) => Cue::Goal,
            Event::DoorStuck(_) | Event::Refused(_) => Cue::Refusal,
            Event::ChestPlaced { .. } => Cue::ChestLands,
            Event::ChestOpened { .. } | Event::PickedUp(_) => Cue::ChestOpens,
            Event::Used(_) => Cue::Heal,
            Event::Ended(ending) => {
                if *ending == Ending::Died {
                    Cue::Died
                } else {
                    Cue::Returned
                }
            }
            _ => return,
        };
        self.play(cue);
    }
}

/// By what the weapon does, so that a new one in the tuning file sounds right too.
fn weapon_cue(weapon: &Item) -> Cue {
    match weapon {
        Item { kind: ItemKind::Arc, .. } => Cue::Arc,
        Item { blast, .. } if *blast > 0.0 => Cue::Flare,
        Item { spread, .. } if *spread > 180.0 => Cue::Cannon,
        Item { count: 2.., .. } => Cue::Scattergun,
        Item { hits: 2.., .. } => Cue::Rivet,
        Item { every, .. } if *every < 0.3 => Cue::MachinePistol,
        _ => Cue::Pistol,
    }
}

fn is_under_a_drone(at: Vec2, sim: &Sim) -> bool {
    let state = sim.state();
    let mounts = state.departure.inventory.rack(Rack::Mounts).iter().enumerate();
    let mut weapons = mounts.filter_map(|(mount, name)| Some((mount, sim.tuning().items.get(name.as_ref()?)?)));
    weapons.any(|(mount, weapon)| {
        let is_near = |drone: Vec2| at.distance(state.departure.astronaut.at + drone) < 2.0 * weapon.blade;
        weapon.kind == ItemKind::Drones
            && drone_places(weapon, mount, state.departure.weapons.running as f32).any(is_near)
    })
}
