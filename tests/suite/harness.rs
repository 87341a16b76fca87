//! Small zones written as text, and the `threat` binary in a folder of its own.

use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use threat::playtest::{Bot, Driven};
use threat::save::{Storage, state_hash};
use threat::sim::Sim;
use threat::zone::{ZoneFiles, ZoneSet};

/// Every number that a test here counts on, so that retuning the Entrance breaks none.
pub const TUNING: &str = r#"# A test's own numbers.
[director]
cap = 40 # bodies
repeat_at = "9:00"
repeat_from = "6:00"

[[schedule]]
start = "0:00"
target = 12
rate = 4
roles = { small = 75, large = 25 }

[[schedule]]
start = "7:00"
target = 30
rate = 10
roles = { small = 100 }

[roles.small]
radius = 0.3
hp = 5
speed = 3
damage = 5

[roles.large]
radius = 0.9
hp = 50
speed = 2
damage = 5

[astronaut]
radius = 0.35
hp = 100
speed = 5
reach = 1.2
starting_weapons = ["popgun"]
quick_items = []

[camera]
width = 28.4
height = 16

[combat]
touch = 0.1

[chests]
deck = ["popgun", "popgun"]

[items.popgun]
kind = "gun"
damage = 5
every = 0.5
range = 7

[items.pass]
kind = "key"
"#;

/// An object on a line of its own. `rest` is its properties as `name=value` words.
pub fn object(class: &str, name: &str, [x, y, width, height]: [f32; 4], rest: &str) -> String {
    let pairs = rest.split_whitespace().filter_map(|pair| pair.split_once('='));
    let properties: String =
        pairs.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)).collect();
    let [x, y, width, height] = [x, y, width, height].map(|metres| metres * 10.0);
    format!(
        r#"<object name="{name}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{properties}</properties></object>"#
    )
}

pub fn room(name: &str, kind: &str, area: [f32; 4]) -> String {
    object("room", name, area, &format!("kind={kind}"))
}

pub fn furniture(area: [f32; 4]) -> String {
    object("furniture", "Crate", area, "")
}

pub fn start(x: f32, y: f32) -> String {
    object("start", "", [x, y, 0.0, 0.0], "")
}

/// Ten pixels to the metre. The n-th object has id n and is on line n + 2.
pub fn map(objects: &[String]) -> String {
    let numbered =
        (1..).zip(objects).map(|(id, text)| text.replacen("<object ", &format!("<object id=\"{id}\" "), 1) + "\n");
    format!(
        "<map version=\"1.8\" orientation=\"orthogonal\" width=\"1\" height=\"1\" tilewidth=\"10\" tileheight=\"10\">\n\
         <objectgroup name=\"All\">\n{}</objectgroup>\n</map>\n",
        numbered.collect::<String>()
    )
}

/// A hall with the start and a crate in it, and a safe room behind a closed door.
pub fn hall() -> Vec<String> {
    vec![
        room("Hall", "dynamic", [0.0, 0.0, 60.0, 40.0]),
        room("Porch", "safe", [61.0, 10.0, 8.0, 8.0]),
        object("door", "Gate", [60.0, 12.0, 1.0, 4.0], "state=closed"),
        furniture([10.0, 10.0, 4.0, 10.0]),
        start(30.0, 20.0),
    ]
}

/// The door is the sixth object, on line 8.
pub fn hall_with_door_to(zone: &str) -> Vec<String> {
    [hall(), vec![object("door", "Way on", [28.0, -1.0, 4.0, 1.0], &format!("to={zone}"))]].concat()
}

pub const ANNEX_TUNING: &str = "[zone]\nname = \"annex\"\ntitle = \"The Annex\"\n";

pub fn hall_files() -> ZoneFiles {
    ZoneFiles::new(&map(&hall()), TUNING)
}

pub fn load(files: ZoneFiles) -> Arc<ZoneSet> {
    Arc::new(ZoneSet::load(files).unwrap_or_else(|error| panic!("{error}")))
}

pub fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[track_caller]
pub fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "there is no `{from}` to change");
    text.replacen(from, to, 1)
}

#[track_caller]
pub fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "`{part}` is not in: {message}");
    }
}

pub fn play(driven: &mut impl Driven, bot: Bot, ticks: u32) {
    (0..ticks).for_each(|_| drop(bot.play(driven)));
}

pub fn hash(sim: &Sim) -> String {
    state_hash(sim.state())
}

/// A working folder with the hall in `zone/`, and the player's data in `data/`.
pub struct Desk(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self::with_zone(&hall(), TUNING)
    }

    /// The hall, with a door in its top wall to `zone/annex`, and one back.
    pub fn with_linked_zone() -> Self {
        let desk = Self::with_zone(&hall_with_door_to("annex"), TUNING);
        desk.write("zone/annex/map.tmx", map(&hall_with_door_to("entrance")));
        desk.write("zone/annex/tuning.toml", ANNEX_TUNING);
        desk
    }

    pub fn with_zone(objects: &[String], tuning: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("zone/map.tmx", map(objects));
        desk.write("zone/tuning.toml", tuning);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("THREAT_DATA_DIR", self.path("data"));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn threat(&self, words: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_threat"));
        command.args(words.split_whitespace());
        command
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(&mut self.threat(words))
    }

    pub fn feed(&self, words: &str, input: &str) -> Run {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        Run::of(self.threat(words).stdin(file.reopen().unwrap()))
    }

    /// The event log of `threat sim` on this desk's zone.
    #[track_caller]
    pub fn log(&self, words: &str) -> Vec<Value> {
        let out = self.run(&format!("sim --zone zone --events - {words}")).succeeds();
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Returns standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn fails(self, code: i32, parts: &[&str]) {
        assert_eq!(self.code, Some(code), "{self:?}");
        assert_mentions(&self.err, parts);
    }
}

/// Storage with a quota, as a browser has.
pub struct Memory {
    files: RefCell<BTreeMap<String, Vec<u8>>>,
    quota: usize,
}

impl Memory {
    pub fn new(quota: usize) -> Self {
        Self { files: RefCell::default(), quota }
    }

    pub fn names(&self) -> Vec<String> {
        self.files.borrow().keys().cloned().collect()
    }
}

impl Storage for Memory {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let others: usize = self.list()?.iter().filter(|(other, _)| other != name).map(|(_, size)| size).sum();
        if others + bytes.len() > self.quota {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.files.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn append(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(name, &[&self.read(name)?.ok_or(io::ErrorKind::NotFound)?, bytes].concat())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.files.borrow_mut().remove(name).map(drop).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self) -> io::Result<Vec<(String, usize)>> {
        Ok(self.files.borrow().iter().map(|(name, bytes)| (name.clone(), bytes.len())).collect())
    }

    fn lock(&self) -> io::Result<Box<dyn std::any::Any>> {
        Ok(Box::new(()))
    }

    fn describe(&self, name: &str) -> String {
        name.into()
    }
}
