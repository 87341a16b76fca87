//! The four tables, and what each of their columns holds.

use crate::zone::{Setting, one_of};
use std::str::FromStr;

/// In the order in which they are put in, since the last two name roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableKind {
    Roles,
    Items,
    Schedule,
    Rushes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Text,
    /// One of a few words in lower case.
    Choice,
    Role,
    Item,
    Switch,
    Time,
    Number,
    /// 85% is 0.85.
    Share,
    /// 85% is 85.
    Weight,
}

pub(super) const ID: &str = "id";
/// How many cards of an item the deck has.
pub(super) const DECK: &str = "deck";

use Content::*;

#[rustfmt::skip]
const COLUMNS: [&[(&str, Content)]; 4] = [
    &[
        (ID, Role), ("name", Text), ("radius", Number), ("hp", Number), ("speed", Number), ("damage", Number),
        ("push", Number), ("yields", Switch), ("look", Choice), ("tint", Text), ("keep_away", Number),
        ("charge.windup", Time), ("charge.speed", Number), ("charge.distance", Number), ("charge.rest", Time),
        ("volley.windup", Time), ("volley.shots", Number), ("volley.spread", Number), ("volley.speed", Number),
        ("volley.radius", Number), ("volley.range", Number), ("volley.damage", Number), ("volley.rest", Time),
        ("split.role", Role), ("split.count", Number),
        ("burst.windup", Time), ("burst.radius", Number), ("burst.damage", Number),
    ],
    &[
        (ID, Item), (DECK, Number), ("name", Text), ("kind", Choice), ("damage", Number), ("every", Number),
        ("range", Number), ("shot_speed", Number), ("count", Number), ("spread", Number), ("hits", Number),
        ("push", Share), ("stun", Time), ("blast", Number), ("jump", Number), ("blade", Number), ("orbit_time", Number),
        ("speed_bonus", Share), ("armour", Share), ("fire_rate_bonus", Share), ("luck", Share), ("heal", Number),
        ("oxygen", Time), ("shove", Number), ("unique", Switch), ("if_rare", Item), ("if_extra_rare", Item),
        ("look", Choice), ("about", Text),
    ],
    &[("start", Time), ("name", Text), ("target", Number), ("rate", Number)],
    &[
        ("at", Time), ("role", Role), ("count", Number), ("shape", Choice), ("then", Choice), ("times", Number),
        ("every", Time), ("chance", Share), ("warning", Time),
    ],
];

impl TableKind {
    pub const ALL: [Self; 4] = [Self::Roles, Self::Items, Self::Schedule, Self::Rushes];

    /// Also its key in the tuning.
    pub fn name(self) -> &'static str {
        ["roles", "items", "schedule", "rushes"][self as usize]
    }

    /// How its CSV begins.
    pub fn first_headings(self) -> String {
        Vec::from_iter(self.columns()[..4].iter().map(|column| column.0)).join(",")
    }

    /// A list is replaced whole. The others are merged by `id`.
    pub(super) fn is_list(self) -> bool {
        self >= Self::Schedule
    }

    /// The schedule also has a column of weights for each role.
    pub(super) fn columns(self) -> &'static [(&'static str, Content)] {
        COLUMNS[self as usize]
    }

    pub(super) fn required(self) -> &'static [&'static str] {
        match self {
            Self::Roles | Self::Items => &[ID],
            Self::Schedule => &["start", "target", "rate"],
            Self::Rushes => &["at", "role", "count", "shape"],
        }
    }

    /// The key that a heading stands for, in whatever letter case and with spaces for underscores.
    pub(super) fn column(self, heading: &str, names: &Names) -> Option<(String, Content)> {
        let own =
            self.columns().iter().find(|(key, _)| plain(&key.replace('.', " ")) == plain(&heading.replace('.', " ")));
        let weight = || {
            let role =
                heading.split_once('.').filter(|(group, _)| plain(group) == "roles").map_or(heading, |(_, role)| role);
            Some((format!("roles.{}", known(&names.roles, role).filter(|_| self == Self::Schedule)?), Weight))
        };
        own.map(|&(key, content)| (key.into(), content)).or_else(weight)
    }
}

impl FromStr for TableKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|kind| kind.name() == plain(name)).ok_or_else(|| one_of(Self::ALL.map(Self::name)))
    }
}

pub(super) fn plain(name: &str) -> String {
    name.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_")
}

/// The name as the tuning spells it.
pub(super) fn known<'a>(names: &'a [String], typed: &str) -> Option<&'a String> {
    names.iter().find(|name| *name == typed).or_else(|| names.iter().find(|name| plain(name) == plain(typed)))
}

/// A zone's roles and items, in the order of its tuning.
pub(super) struct Names {
    pub roles: Vec<String>,
    pub items: Vec<String>,
}

impl Names {
    pub fn of(settings: &[Setting]) -> Self {
        Self { roles: groups(settings, "roles"), items: groups(settings, "items") }
    }
}

/// The names or row numbers in a section.
pub(super) fn groups(settings: &[Setting], section: &str) -> Vec<String> {
    let names =
        settings.iter().filter_map(|setting| setting.path.strip_prefix(section)?.strip_prefix('.')?.split('.').next());
    let mut names = Vec::from_iter(names.map(String::from));
    names.dedup();
    names
}
