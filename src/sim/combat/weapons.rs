//! Mounted weapons aim and fire by themselves.

use super::Shot;
use super::targets::{Target, Targets};
use crate::geometry::{TICK_SECONDS, Ticks, Vec2, direction};
use crate::sim::{Event, Inventory, Rack, TickContext};
use crate::zone::{Item, ItemKind, MAX_SHOTS, Name};
use serde::{Deserialize, Serialize};

/// A shot flies a little past its weapon's range, so that one fired at the limit still arrives.
const OVERSHOOT: f32 = 1.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Weapons {
    /// For each mount, the ticks until it may fire. The fraction carries over, so that a mean rate is exact.
    recharging: Vec<f32>,
    /// What each mount held in the last tick.
    #[serde(default)]
    mounted: Vec<Option<Name>>,
    /// How long they have been running, which sets where drones are.
    pub running: Ticks,
    cuts: Vec<Cut>,
}

/// A body that one mount's drones have cut, and will leave alone for a while.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Cut {
    mount: usize,
    id: u32,
    left: f32,
}

impl Weapons {
    /// The ticks until a mount can fire again.
    pub fn recharge_left(&self, mount: usize) -> f32 {
        self.recharging.get(mount).copied().unwrap_or(0.0)
    }

    pub(super) fn fire(
        &mut self,
        context: &TickContext,
        inventory: &Inventory,
        targets: &mut Targets,
        shots: &mut Vec<Shot>,
        events: &mut Vec<Event>,
    ) {
        let mounts = inventory.rack(Rack::Mounts);
        self.running = self.running.wrapping_add(1);
        if self.mounted != mounts {
            self.remount(mounts);
        }
        self.recharging.resize(mounts.len(), 0.0);
        for left in self.recharging.iter_mut().filter(|left| **left > 0.0) {
            *left -= 1.0;
        }
        for cut in &mut self.cuts {
            cut.left -= 1.0;
        }
        let mut ready: Vec<usize> = (0..mounts.len()).filter(|&mount| self.recharging[mount] <= 0.0).collect();
        while let Some(mount) = self.longest_overdue(&ready) {
            if !self.fire_one(mount, mounts, context, targets, shots, events) {
                // Time spent with nothing to shoot at is not made up later.
                self.recharging[mount] = 0.0;
                ready.retain(|&other| other != mount);
            }
        }
        self.cuts.retain(|cut| cut.left > 0.0);
    }

    /// A quick weapon may fire several times in a tick, and its twins must still take turns.
    fn longest_overdue(&self, mounts: &[usize]) -> Option<usize> {
        let due = mounts.iter().copied().filter(|&mount| self.recharging[mount] <= 0.0);
        due.min_by(|&a, &b| self.recharging[a].total_cmp(&self.recharging[b]))
    }

    /// Returns whether it fired and is now recharging, which drones never do.
    fn fire_one(
        &mut self,
        mount: usize,
        mounts: &[Option<Name>],
        context: &TickContext,
        targets: &mut Targets,
        shots: &mut Vec<Shot>,
        events: &mut Vec<Event>,
    ) -> bool {
        let Some(name) = &mounts[mount] else { return false };
        let Some(weapon) = context.tuning.items.get(name).filter(|item| item.kind.is_weapon()) else { return false };
        let (from, interval) = (context.astronaut.at, weapon.interval(context.bonuses.fire_rate));
        match weapon.kind {
            ItemKind::Drones => {
                self.cut(mount, (name, weapon), interval, context, targets);
                return false;
            }
            ItemKind::Gun if shots.len() + weapon.count as usize > MAX_SHOTS => return false,
            _ => {}
        }
        let Some(index) = choose(context, targets, shots, from, weapon.range, &[]) else { return false };
        let aim = lead(context, &targets.all[index], weapon);
        events.push(Event::Fired { mount, item: name.clone(), aim });
        match weapon.kind {
            ItemKind::Arc => events.push(arc(context, name, weapon, index, targets, shots)),
            _ => shots.extend(volley(name, weapon, from, aim, targets.all[index].id)),
        }
        self.recharge(mount, mounts, interval);
        true
    }

    /// A newly mounted weapon waits as long as any mount does, or shuffling them in the pack would skip every recharge.
    fn remount(&mut self, mounts: &[Option<Name>]) {
        let longest = self.recharging.iter().copied().fold(0.0, f32::max);
        for (left, (old, new)) in self.recharging.iter_mut().zip(self.mounted.iter().zip(mounts)) {
            if old != new {
                *left = longest;
            }
        }
        self.mounted = mounts.into();
    }

    /// Twins of the weapon wait their share of the interval, so that they fire in turn.
    fn recharge(&mut self, fired: usize, mounts: &[Option<Name>], interval: f32) {
        let twins = || (0..mounts.len()).filter(|&mount| mounts[mount] == mounts[fired]);
        let due_at = self.recharging[fired];
        let next_turn = due_at + interval / twins().count() as f32;
        for mount in twins() {
            self.recharging[mount] = self.recharging[mount].max(next_turn);
        }
        self.recharging[fired] = due_at + interval;
    }

    fn cut(
        &mut self,
        mount: usize,
        (name, weapon): (&Name, &Item),
        interval: f32,
        context: &TickContext,
        targets: &mut Targets,
    ) {
        let center = context.astronaut.at;
        let near: Vec<usize> = targets.within(center, weapon.range).map(|(index, _)| index).collect();
        if near.is_empty() {
            return;
        }
        for drone in drone_places(weapon, mount, self.running as f32) {
            for &index in &near {
                let Target { id, at, radius, hp, .. } = targets.all[index];
                let is_cut = hp > 0.0 && at.distance(center + drone) <= radius + weapon.blade;
                if !is_cut {
                    continue;
                }
                let earlier = self.cuts.iter().position(|cut| (cut.mount, cut.id) == (mount, id));
                let mut left = earlier.map_or(0.0, |cut| self.cuts[cut].left);
                while left <= 0.0 && targets.all[index].hp > 0.0 && context.nav.space().is_line_clear(center, at) {
                    targets.hit(index, name, weapon.into(), (at - center).normalize_or_zero());
                    left += interval;
                }
                match earlier {
                    Some(cut) => self.cuts[cut].left = left,
                    None => self.cuts.push(Cut { mount, id, left }),
                }
            }
        }
    }
}

/// Where a mount's drones are, from the astronaut, once the weapons have run for this many ticks.
pub fn drone_places(weapon: &Item, mount: usize, running: f32) -> impl Iterator<Item = Vec2> {
    let turns = (running * TICK_SECONDS / weapon.orbit_time).fract() + mount as f32 / 8.0;
    (0..weapon.count).map(move |drone| {
        direction(360.0 * (turns + drone as f32 / weapon.count as f32)) * (weapon.range - weapon.blade)
    })
}

/// The nearest body in view, in range and in a clear line, passing over any that shots in flight will kill.
fn choose(
    context: &TickContext,
    targets: &Targets,
    shots: &[Shot],
    from: Vec2,
    range: f32,
    except: &[usize],
) -> Option<usize> {
    let in_view = targets
        .within(from, range)
        .filter(|(index, target)| context.view.contains(target.at) && !except.contains(index));
    let mut near: Vec<(f32, usize)> =
        in_view.map(|(index, target)| (target.at.distance_squared(from), index)).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    near.into_iter().map(|(_, index)| index).find(|&index| {
        let target = &targets.all[index];
        let incoming: f32 =
            shots.iter().filter(|shot| shot.target == Some(target.id)).map(|shot| shot.effect.damage).sum();
        incoming < target.hp && context.nav.space().is_line_clear(from, target.at)
    })
}

/// Aims where the body will be, unless a wall is in the way of that.
fn lead(context: &TickContext, target: &Target, weapon: &Item) -> Vec2 {
    let from = context.astronaut.at;
    let flight = (target.at.distance(from) - target.radius).max(0.0) / (weapon.shot_speed * TICK_SECONDS);
    let ahead = target.at + target.step.clamp_length_max(weapon.shot_speed * TICK_SECONDS / 2.0) * flight;
    let point =
        if weapon.kind == ItemKind::Gun && context.nav.space().is_line_clear(from, ahead) { ahead } else { target.at };
    (point - from).try_normalize().unwrap_or(Vec2::X)
}

fn volley(name: &Name, weapon: &Item, from: Vec2, aim: Vec2, target: u32) -> impl Iterator<Item = Shot> {
    let (middle, gap) = (weapon.count / 2, weapon.spread / (weapon.count - 1).max(1) as f32);
    (0..weapon.count).map(move |index| Shot {
        item: name.clone(),
        at: from,
        step: aim.rotate(direction((index as f32 - middle as f32) * gap)) * weapon.shot_speed * TICK_SECONDS,
        range: weapon.range + OVERSHOOT,
        effect: weapon.into(),
        blast: weapon.blast,
        hits_left: weapon.hits,
        target: (index == middle).then_some(target),
        pierced: Vec::new(),
    })
}

fn arc(
    context: &TickContext,
    name: &Name,
    weapon: &Item,
    first: usize,
    targets: &mut Targets,
    shots: &[Shot],
) -> Event {
    let (mut path, mut struck, mut next) = (vec![context.astronaut.at], Vec::new(), Some(first));
    while let Some(index) = next {
        let at = targets.all[index].at;
        targets.hit(index, name, weapon.into(), (at - path[struck.len()]).normalize_or_zero());
        path.push(at);
        struck.push(index);
        next = (struck.len() < weapon.hits as usize)
            .then(|| choose(context, targets, shots, at, weapon.jump, &struck))
            .flatten();
    }
    Event::Arced(path)
}
