//! A trial's options. The command line and the page's query both come through `Trial::set`.

use super::Bot;
use crate::geometry::{Ticks, Vec2, clock_text, vec2};
use crate::save::Save;
use crate::sim::{Action, Cheat, Sim};
use crate::zone::{Name, ZoneError, ZoneFiles, ZoneSet, parse_time};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub struct TrialOption {
    pub name: &'static str,
    /// `None` for a switch.
    pub value: Option<&'static str>,
    pub help: &'static str,
}

const fn option(name: &'static str, value: Option<&'static str>, help: &'static str) -> TrialOption {
    TrialOption { name, value, help }
}

pub const TRIAL_OPTIONS: [TrialOption; 13] = [
    option("zone", Some("DIR"), "Use this zone's files; `play` reloads them when they change"),
    option("set", Some("KEY=VALUE"), "Override a tuning value, as in schedule.7.rate=20 (repeatable)"),
    option("seed", Some("N"), "Start a fresh departure from this seed"),
    option("load", Some("FILE"), "Continue a save"),
    option("enter", Some("NAME"), "Start in this linked zone, as if just through its door"),
    option("at", Some("X,Y"), "Start at this place"),
    option("threat", Some("M:SS"), "Start at this clock, holding the cards that it would have earned"),
    option("give", Some("ITEM"), "Add an item (repeatable)"),
    option("unarmed", None, "Never mount a weapon"),
    option("invulnerable", None, "Lose no health or oxygen"),
    option("camera", Some("DEG"), "Start with the camera at this angle"),
    option("aspect", Some("W:H"), "Fix the view's shape"),
    option("bot", Some("NAME"), "Let a bot play: novice, regular, expert, kite, tour or stationary"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    pub zone: Option<PathBuf>,
    pub load: Option<PathBuf>,
    pub settings: Vec<(String, String)>,
    pub seed: Option<u64>,
    pub enter: Option<Name>,
    pub at: Option<Vec2>,
    pub threat: Option<Ticks>,
    pub gifts: Vec<Name>,
    pub is_unarmed: bool,
    pub is_invulnerable: bool,
    pub camera: Option<f32>,
    pub aspect: Option<f32>,
    pub bot: Option<Bot>,
}

impl Trial {
    /// From names and values. An error comes with the name of its option.
    pub fn from_options<'a>(options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, (&'a str, String)> {
        let (mut trial, mut given) = (Self::default(), BTreeMap::new());
        for (name, value) in options {
            let earlier = given.insert(name, value).filter(|_| !matches!(name, "set" | "give"));
            if let Some(earlier) = earlier.filter(|&earlier| earlier != value) {
                return Err((name, format!("it is given twice, as `{earlier}` and as `{value}`; keep one")));
            }
            trial.set(name, value).map_err(|cause| (name, cause))?;
        }
        Ok(trial)
    }

    /// Refuses a value that would wipe out an earlier one.
    pub fn add_setting(&mut self, key: &str, value: &str) -> Result<(), String> {
        let is_replaced = |(earlier, earlier_value): &&(String, String)| {
            is_within(earlier, key) && (!is_within(key, earlier) || earlier_value != value)
        };
        if let Some((earlier, earlier_value)) = self.settings.iter().find(is_replaced) {
            return Err(format!("`{key}={value}` would replace `{earlier}={earlier_value}`; keep one"));
        }
        self.settings.push((key.into(), value.into()));
        Ok(())
    }

    /// As a change made during play does.
    pub fn replace_setting(&mut self, key: &str, value: &str) {
        self.settings.retain(|(earlier, _)| !is_within(earlier, key));
        self.settings.push((key.into(), value.into()));
    }

    /// A switch's value is empty. The error does not repeat the option's name.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let value = value.trim();
        let expect = |form: &str| format!("`{value}` is not {form}");
        match name {
            "zone" => self.zone = Some(value.into()),
            "load" => self.load = Some(value.into()),
            "set" => {
                let (key, value) = value.split_once('=').ok_or_else(|| expect("KEY=VALUE, as in director.cap=200"))?;
                self.add_setting(key.trim(), value.trim())?;
            }
            "seed" => self.seed = Some(value.parse().map_err(|_| expect("a whole number from 0"))?),
            "enter" => self.enter = Some(value.into()),
            "at" => self.at = Some(pair(value, ',').ok_or_else(|| expect("X,Y in metres, as in 40,14.5"))?),
            "threat" => self.threat = Some(parse_time(value)?),
            "give" => self.gifts.push(value.into()),
            "unarmed" => self.is_unarmed = switch(value).ok_or_else(|| expect("true or false"))?,
            "invulnerable" => self.is_invulnerable = switch(value).ok_or_else(|| expect("true or false"))?,
            "camera" => self.camera = Some(number(value).ok_or_else(|| expect("an angle in degrees, as in 22.5"))?),
            "aspect" => {
                let sides = pair(value, ':').filter(|sides| sides.min_element() > 0.0);
                let aspect = sides.map(|sides| sides.x / sides.y).filter(|aspect| (1e-3..=1e3).contains(aspect));
                self.aspect = Some(aspect.ok_or_else(|| expect("W:H, as in 16:9"))?);
            }
            "bot" => self.bot = Some(value.parse()?),
            _ => {
                return Err(format!(
                    "there is no such option; use one of: {}",
                    TRIAL_OPTIONS.map(|option| option.name).join(", ")
                ));
            }
        }
        Ok(())
    }

    /// `None` if the query asks for no trial.
    pub fn from_query(pairs: &[(String, String)]) -> Result<Option<Self>, String> {
        // Hosts and link shorteners add these to any address.
        let is_ours =
            |name: &str| !(name.starts_with("utm_") || name.ends_with("clid") || matches!(name, "" | "v" | "ref"));
        let options =
            || pairs.iter().map(|(name, value)| (name.as_str(), value.as_str())).filter(|pair| is_ours(pair.0));
        let trial = match options().find(|(name, _)| matches!(*name, "zone" | "load")) {
            Some((name, _)) => Err((name, "a page cannot open a file by its name; drop the file on the page".into())),
            None => options().next().map(|_| Self::from_options(options())).transpose(),
        };
        trial.map_err(|(name, cause)| format!("`{name}` in the page's address: {cause}"))
    }

    /// The options that `set` would turn back into this trial.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        let time = |ticks: Ticks| {
            if ticks.is_multiple_of(60) { clock_text(ticks) } else { format!("{:.3}", crate::geometry::seconds(ticks)) }
        };
        let single = [
            ("zone", self.zone.as_ref().map(|path| path.display().to_string())),
            ("load", self.load.as_ref().map(|path| path.display().to_string())),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("enter", self.enter.as_deref().map(String::from)),
            ("at", self.at.map(|at| format!("{},{}", at.x, at.y))),
            ("threat", self.threat.map(time)),
            ("unarmed", self.is_unarmed.then(String::new)),
            ("invulnerable", self.is_invulnerable.then(String::new)),
            ("camera", self.camera.map(|angle| angle.to_string())),
            ("aspect", self.aspect.map(|aspect| format!("{aspect}:1"))),
            ("bot", self.bot.map(|bot| bot.name().into())),
        ];
        let gifts = self.gifts.iter().map(|item| ("give", item.to_string()));
        let settings = self.settings.iter().map(|(key, value)| ("set", format!("{key}={value}")));
        single.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(gifts).chain(settings).collect()
    }

    /// The zones with this trial's overrides. `files` are used unless it names a folder.
    pub fn zones(&self, files: &ZoneFiles) -> Result<ZoneSet, ZoneError> {
        let in_file = |error: ZoneError| match &self.zone {
            Some(folder) => error.within(folder),
            None => error,
        };
        let files = self.zone.as_deref().map_or_else(|| Ok(files.clone()), ZoneFiles::read_folder).map_err(in_file)?;
        self.with_settings(&files, self.settings.len()).map_err(|error| {
            // The fault is in the shortest run of overrides that already has it: none, if the files are to blame.
            let has_fault = |count| self.with_settings(&files, count).err().filter(|early| early.cause == error.cause);
            match (0..self.settings.len()).find_map(|count| Some((count, has_fault(count)?))) {
                Some((count, early)) => self.blame(count, early, in_file),
                None => self.blame(self.settings.len(), error, in_file),
            }
        })
    }

    fn with_settings(&self, files: &ZoneFiles, count: usize) -> Result<ZoneSet, ZoneError> {
        let mut files = files.clone();
        self.settings[..count].iter().try_for_each(|(key, value)| files.set(key, value))?;
        ZoneSet::load(files)
    }

    /// Puts an error down to the last of the first `count` overrides.
    fn blame(&self, count: usize, error: ZoneError, in_file: impl Fn(ZoneError) -> ZoneError) -> ZoneError {
        let Some((key, value)) = self.settings[..count].last() else { return in_file(error) };
        let subject = error.subject.filter(|subject| !key.ends_with(subject.as_str()));
        ZoneError { file: format!("set {key}={value}"), line: None, subject, cause: error.cause }
    }

    /// Sets the trial up. A save whose departure has ended goes on to the next one.
    pub fn start(&self, zones: Arc<ZoneSet>, save: Option<Save>, default_seed: u64) -> Result<Sim, String> {
        let mut sim = match save {
            Some(save) => save.resume(zones),
            None => Sim::new(zones, self.seed.unwrap_or(default_seed)),
        };
        let cheats = [
            ("unarmed", self.is_unarmed.then_some(Cheat::Unarmed(true))),
            ("invulnerable", self.is_invulnerable.then_some(Cheat::Invulnerable(true))),
            ("enter", self.enter.clone().map(Cheat::Enter)),
            ("at", self.at.map(Cheat::Teleport)),
            ("camera", self.camera.map(Cheat::CameraAngle)),
        ];
        let gifts = self.gifts.iter().map(|item| ("give", Some(Cheat::Give(item.clone()))));
        let cheats = cheats.into_iter().chain(gifts).chain([("threat", self.threat.map(Cheat::SetThreat))]);
        let first = [
            ("load", sim.state().departure.ending.map(|_| Action::Depart)),
            ("aspect", self.aspect.map(Action::Resize)),
        ];
        for (name, action) in first.into_iter().chain(cheats.map(|(name, cheat)| (name, cheat.map(Action::Cheat)))) {
            action.map(|action| sim.apply(&action)).transpose().map_err(|refusal| format!("{name}: {refusal}"))?;
        }
        Ok(sim)
    }
}

/// Whether a tuning key is this group, or inside it.
fn is_within(key: &str, group: &str) -> bool {
    let [key, group] = [key, group].map(|key| match key.strip_prefix("zones.").and_then(|rest| rest.split_once('.')) {
        Some((zone, rest)) => format!("zones.{}.{rest}", zone.to_lowercase()),
        None => key.into(),
    });
    key.strip_prefix(&group).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn number(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.abs() <= 1e6)
}

fn pair(text: &str, separator: char) -> Option<Vec2> {
    let (x, y) = text.split_once(separator)?;
    Some(vec2(number(x)?, number(y)?))
}

fn switch(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "" | "1" | "true" => Some(true),
        "0" | "false" => Some(false),
        _ => None,
    }
}
