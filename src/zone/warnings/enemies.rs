//! Behaviours and rushes that cannot do what they say.

use crate::geometry::clock_text;
use crate::zone::{Afterwards, KeepAway, Role, Tuning, Zone};

pub(super) fn of_behaviours(zone: &Zone) -> Vec<String> {
    let (mut roles, mut warnings) = (zone.tuning.dynamic_roles(), Vec::new());
    roles.extend(zone.static_roles());
    for (name, role) in roles {
        warnings.extend(of_role(role, &zone.tuning).into_iter().map(|warning| format!("roles.{name}.{warning}")));
    }
    warnings
}

fn of_role(role: &Role, tuning: &Tuning) -> Vec<String> {
    let (touching, mut warnings) = (role.radius + tuning.astronaut.radius, Vec::new());
    if let Some(KeepAway(distance)) = role.keep_away {
        let weapons = tuning.astronaut.starting_weapons.iter().filter_map(|name| tuning.items.get(name));
        let reach = weapons.map(|weapon| weapon.range + role.radius).fold(0.0, f32::max);
        if distance > reach {
            warnings.push(format!("keep_away is {distance} m, and the starting weapons cannot reach so far"));
        }
        let ranges = [
            ("volley", role.volley.as_ref().map(|volley| volley.range + touching)),
            ("charge", role.charge.as_ref().map(|charge| charge.distance + touching)),
            ("burst", role.burst.as_ref().map(|burst| burst.radius)),
        ];
        for (attack, _) in ranges.into_iter().filter(|(_, range)| range.is_some_and(|range| range < distance)) {
            warnings.push(format!("keep_away holds it beyond the reach of its own {attack}"));
        }
    }
    if role.volley.as_ref().is_some_and(|volley| volley.shots == 1 && volley.is_aimed() && volley.spread > 0.0) {
        warnings.push("volley.spread does nothing while `shots` is 1".into());
    }
    let windups = [
        ("charge", role.charge.as_ref().map(|charge| charge.windup)),
        ("volley", role.volley.as_ref().map(|volley| volley.windup)),
        ("burst", role.burst.as_ref().map(|burst| burst.windup)),
    ];
    for (attack, _) in windups.into_iter().filter(|&(_, windup)| windup == Some(0)) {
        warnings.push(format!("{attack}.windup is 0, so its warning lasts one tick"));
    }
    if role.burst.as_ref().is_some_and(|burst| burst.radius <= touching) {
        warnings.push(format!("burst.radius does not reach an astronaut who touches it, {touching} m away"));
    }
    warnings
}

pub(super) fn of_rushes(tuning: &Tuning) -> Vec<String> {
    let (director, mut warnings) = (&tuning.director, Vec::new());
    for (index, rush) in tuning.rushes.iter().enumerate() {
        let (role, mut warn) = (&tuning.roles[&rush.role], |text: String| {
            warnings.push(format!("rushes.{index} ({}) {text}", clock_text(rush.at)));
        });
        if rush.at >= director.repeat_at {
            warn(format!("is never played, because director.repeat_at is {}", clock_text(director.repeat_at)));
        }
        let target = tuning.row_at(rush.at).target;
        if rush.count > director.cap {
            warn(format!("asks for {} bodies, and director.cap is {}", rush.count, director.cap));
        } else if rush.count + target.min(director.cap) > director.cap {
            warn(format!(
                "may be cut short: its row's target of {target} leaves less than {} under director.cap",
                rush.count
            ));
        }
        if rush.chance == 0.0 {
            warn("never comes, because its `chance` is 0".into());
        }
        if rush.at < rush.warning {
            warn("comes before its whole warning has run".into());
        }
        if rush.every > 0 && rush.times == 1 {
            warn("has an `every`, which does nothing while `times` is 1".into());
        }
        if rush.then == Afterwards::Leave && (role.charge.is_some() || role.keep_away.is_some()) {
            warn(format!("only passes, so `{}` neither charges nor keeps away in it; see `then`", rush.role));
        }
        if rush.then == Afterwards::Leave && role.speed == 0.0 {
            warn(format!("cannot pass, because `{}` has no speed", rush.role));
        }
    }
    warnings
}
