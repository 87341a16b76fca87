//! Builds a small zone. A rectangle is `[x, y, width, height]` in metres.

use super::Game;
use std::sync::Arc;
use threat::sim::{Cheat, Sim};
use threat::zone::{ZoneFiles, ZoneSet};

pub const MIXED: &str = "fragile = 60, slow = 20, quick = 20";
pub const EVERY_BEHAVIOUR: &str = "fragile = 2, spitter = 2, charger = 2, brood = 2, canister = 2";
/// Each `zone.clock` with each `zone.revisit`.
pub const POLICIES: [(&str, &str); 6] = [
    ("resume", "keep"),
    ("restart", "keep"),
    ("carry", "keep"),
    ("resume", "clear"),
    ("restart", "clear"),
    ("carry", "clear"),
];
const PIXELS: f32 = 32.0;

#[derive(Clone, Default)]
pub struct Scenario {
    objects: Vec<String>,
    start: [f32; 2],
    rows: String,
    rushes: String,
    settings: Vec<(String, String)>,
    is_armed: bool,
    is_mortal: bool,
    seed: u64,
    linked: Vec<(String, Scenario)>,
}

impl Scenario {
    /// One dynamic room, with the astronaut in the middle. Until told otherwise, the astronaut of any scenario is
    /// unarmed and invulnerable, and its schedule offers one opportunity a second with a target of nobody.
    pub fn hall(width: f32, height: f32) -> Self {
        Self::default().room("Hall", "dynamic", [0.0, 0.0, width, height]).start(width / 2.0, height / 2.0)
    }

    /// Every kind of room and door. Walls are 1 m thick, and the start is in the Dock at 5,15.
    ///
    /// ```text
    /// Dock = Hall (11..61) =closable= Annex (62..92) = unbuilt gate      y 0..30
    ///        Office (x 26.5)   Aid (x 57.5 and 65.5)   locked Vault (x 81)      y 31..
    /// ```
    pub fn station() -> Self {
        Self::default()
            .room("Dock", "safe", [0.0, 10.0, 10.0, 10.0])
            .room("Hall", "dynamic", [11.0, 0.0, 50.0, 30.0])
            .room("Annex", "dynamic", [62.0, 0.0, 30.0, 30.0])
            .room("Aid", "safe", [55.0, 31.0, 13.0, 6.0])
            .room("Office", "static", [20.0, 31.0, 14.0, 10.0])
            .room("Vault", "static", [72.0, 31.0, 18.0, 14.0])
            .door("Dock door", [10.0, 13.0, 1.0, 4.0], &[])
            .door("Annex door", [61.0, 13.0, 1.0, 4.0], &[("closable", "true")])
            .door("Aid west", [56.0, 30.0, 3.0, 1.0], &[])
            .door("Aid east", [64.0, 30.0, 3.0, 1.0], &[])
            .door("Office door", [25.0, 30.0, 3.0, 1.0], &[])
            .door("Vault door", [79.0, 30.0, 4.0, 1.0], &[("state", "locked"), ("key", "keycard")])
            .door("Gate", [92.0, 13.0, 1.0, 4.0], &[("state", "unbuilt")])
            .point("shuttle", 2.0, 15.0, &[])
            .point("locker", 5.0, 11.0, &[])
            .point("chest", 22.0, 39.0, &[("item", "keycard")])
            .point("chest", 32.0, 39.0, &[("item", "supply_beacon")])
            .point("chest", 88.0, 43.0, &[("item", "impound_cannon")])
            .point("enemy", 26.5, 38.0, &[("role", "guard")])
            .point("enemy", 81.0, 41.0, &[("role", "boss")])
            .start(5.0, 15.0)
    }

    /// The station, furnished, with a real fight and a chest every five seconds.
    pub fn busy_station() -> Self {
        Self::furnished_station().row(0, 30, 6.0, MIXED).set("chests.every", 5).armed()
    }

    /// As the busy station, with every behaviour, every shape of rush, graded cards and a cap that is often reached.
    pub fn wild_station() -> Self {
        let station = Self::furnished_station().row(0, 30, 6.0, EVERY_BEHAVIOUR).with_every_rush();
        let graded = station.set("items.scattergun.if_rare", "impound_cannon").set("chests.rare_or_better", 0.5);
        graded.set("director.cap", 70).set("chests.every", 5).armed()
    }

    fn furnished_station() -> Self {
        let benches = (0..8).map(|i| ([16.0 + 9.0 * i as f32, 5.0 + 15.0 * (i % 2) as f32, 4.0, 1.0], 25.0 * i as f32));
        let furnished = benches.fold(Self::station(), |scenario, (rect, angle)| scenario.turned_block(rect, angle));
        furnished.pillar(40.0, 12.0, 1.0).set("director.fan_angle", 40)
    }

    /// For the station: two more zones, with these policies in all three. Each has a door to both the others.
    pub fn with_neighbours(self, (clock, revisit): (&str, &str)) -> Self {
        let with_policies = |zone: Self| zone.set("zone.clock", clock).set("zone.revisit", revisit);
        let neighbour = |other: &str| {
            let yard = Self::hall(44.0, 26.0).room("Store", "static", [10.0, 27.0, 12.0, 10.0]).pillar(14.0, 9.0, 1.0);
            let yard =
                yard.door("Store door", [14.0, 26.0, 3.0, 1.0], &[]).point("enemy", 16.0, 34.0, &[("role", "guard")]);
            let yard = yard.point("chest", 20.0, 35.0, &[("item", "medkit"), ("guarded", "true")]);
            with_policies(yard.gate("Back", 20.0, "entrance").gate("On", 26.0, other).row(0, 20, 5.0, MIXED))
        };
        with_policies(self.gate("North gate", 39.0, "north").gate("South gate", 45.0, "south"))
            .linked(
                "north",
                neighbour("south").set("zone.cards", "[\"medkit\", \"pistol\"]").set("zone.baseline.hp", 2),
            )
            .linked("south", neighbour("north").point("shuttle", 4.0, 20.0, &[]))
    }

    /// A door 4 m wide in the top wall, at y = 0.
    pub fn gate(self, name: &str, x: f32, to: &str) -> Self {
        self.door(name, [x, -1.0, 4.0, 1.0], &[("to", to)])
    }

    /// That zone's tuning holds only its own rows and settings.
    pub fn linked(mut self, name: &str, zone: Self) -> Self {
        self.linked.push((name.into(), zone));
        self
    }

    fn object(mut self, class: &str, name: &str, rect: [f32; 4], angle: f32, inner: &str) -> Self {
        let ([x, y, width, height], id) = (rect.map(|metres| metres * PIXELS), self.objects.len() + 1);
        self.objects.push(format!(
            r#"<object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rotation="{angle}">{inner}</object>"#
        ));
        self
    }

    pub fn room(self, name: &str, kind: &str, rect: [f32; 4]) -> Self {
        self.object("room", name, rect, 0.0, &properties(&[("kind", kind)]))
    }

    pub fn door(self, name: &str, rect: [f32; 4], settings: &[(&str, &str)]) -> Self {
        self.object("door", name, rect, 0.0, &properties(settings))
    }

    pub fn block(self, rect: [f32; 4]) -> Self {
        self.turned_block(rect, 0.0)
    }

    /// Turned about its first corner, as Tiled does.
    pub fn turned_block(self, rect: [f32; 4], degrees: f32) -> Self {
        self.object("furniture", "", rect, degrees, "")
    }

    pub fn pillar(self, x: f32, y: f32, radius: f32) -> Self {
        self.object("furniture", "", [x - radius, y - radius, 2.0 * radius, 2.0 * radius], 0.0, "<ellipse/>")
    }

    pub fn point(self, class: &str, x: f32, y: f32, settings: &[(&str, &str)]) -> Self {
        self.object(class, "", [x, y, 0.0, 0.0], 0.0, &(properties(settings) + "<point/>"))
    }

    pub fn start(self, x: f32, y: f32) -> Self {
        Self { start: [x, y], ..self }
    }

    /// Adds a row to the schedule. `roles` is as in `fragile = 3, slow = 1`.
    pub fn row(mut self, start: u32, target: u32, rate: f64, roles: &str) -> Self {
        self.rows +=
            &format!("\n[[schedule]]\nstart = {start}\ntarget = {target}\nrate = {rate}\nroles = {{ {roles} }}\n");
        self
    }

    /// `more` is any further lines of its table.
    pub fn rush(mut self, at: f64, role: &str, count: u32, shape: &str, more: &str) -> Self {
        self.rushes +=
            &format!("\n[[rushes]]\nat = {at}\nrole = \"{role}\"\ncount = {count}\nshape = \"{shape}\"\n{more}\n");
        self
    }

    /// A wave of every shape, passing and staying, about every six seconds.
    pub fn with_every_rush(self) -> Self {
        let again = "times = 14\nevery = 36";
        let passing = self.rush(4.0, "mite", 40, "wall", again).rush(10.0, "mite", 25, "stream", again);
        let large = passing.rush(16.0, "fragile", 30, "ring", again).rush(22.0, "slow", 6, "wall", again);
        large.rush(28.0, "spitter", 5, "stream", again).rush(
            34.0,
            "brood",
            4,
            "ring",
            &format!("{again}\nthen = \"stay\""),
        )
    }

    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.settings.push((key.into(), value.to_string()));
        self
    }

    pub fn armed(self) -> Self {
        Self { is_armed: true, ..self }
    }

    /// One weapon in place of the two pistols.
    pub fn armed_with(self, weapon: &str) -> Self {
        self.armed().set("astronaut.starting_weapons", format!("[\"{weapon}\"]"))
    }

    pub fn mortal(self) -> Self {
        Self { is_mortal: true, ..self }
    }

    pub fn without_chests(self) -> Self {
        self.set("chests.every", 36_000)
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn map(&self) -> String {
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="100" height="100" tilewidth="{PIXELS}" tileheight="{PIXELS}">
<objectgroup id="1" name="All">
{}
</objectgroup>
</map>"#,
            self.clone().point("start", self.start[0], self.start[1], &[]).objects.join("\n")
        )
    }

    /// Without its settings.
    pub fn tuning(&self) -> String {
        let rows = if self.rows.is_empty() { self.clone().row(0, 0, 1.0, MIXED).rows } else { self.rows.clone() };
        format!("{}{rows}{}", include_str!("tuning.toml"), self.rushes)
    }

    pub fn files(&self) -> ZoneFiles {
        let mut files = ZoneFiles::new(&self.map(), &self.tuning());
        self.settings.iter().for_each(|(key, value)| files.set(key, value).unwrap());
        for (name, zone) in &self.linked {
            files = files.with_zone(name, &zone.map(), &format!("{}{}", zone.rows, zone.rushes));
            zone.settings.iter().for_each(|(key, value)| files.set(&format!("zones.{name}.{key}"), value).unwrap());
        }
        files
    }

    pub fn zones(&self) -> Arc<ZoneSet> {
        Arc::new(ZoneSet::load(self.files()).unwrap())
    }

    pub fn play(&self) -> Game {
        let mut game = Game(Sim::new(self.zones(), self.seed));
        game.cheat(Cheat::Unarmed(!self.is_armed));
        game.cheat(Cheat::Invulnerable(!self.is_mortal));
        game
    }
}

fn properties(settings: &[(&str, &str)]) -> String {
    let each = settings.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}
