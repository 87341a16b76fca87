//! Tuning as people type it: in the file, after `--set` and in the page's query.

use crate::harness::*;
use threat::playtest::{Bot, Trial};
use threat::zone::{SettingValue, TUNING_FILE, ZoneError, ZoneFiles, ZoneSet};

fn files(tuning: &str) -> ZoneFiles {
    ZoneFiles::new(&map(&hall()), tuning)
}

fn values(files: ZoneFiles) -> String {
    format!("{:?}", load(files).start().tuning)
}

fn query(text: &str) -> Result<Option<Trial>, String> {
    let pairs = text.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    Trial::from_query(&pairs.map(|(name, value)| (name.into(), value.into())).collect::<Vec<_>>())
}

fn overridden(tuning: &str, overrides: &[&str]) -> Result<ZoneSet, ZoneError> {
    let mut trial = Trial::default();
    overrides.iter().for_each(|setting| trial.set("set", setting).unwrap());
    trial.zones(&files(tuning))
}

#[test]
fn every_spelling_of_a_tuning_reads_the_same() {
    let spellings = [
        format!("\u{feff}{}", TUNING.replace('\n', "\r\n")),
        TUNING.replace('"', "'").replace(" = ", "\t=").trim_end().into(),
        edited(TUNING, "rate = 4", "rate = 4.0"),
        edited(TUNING, "cap = 40", "cap = 40.0"),
        edited(TUNING, "\"7:00\"", "\"07:00\""),
        edited(TUNING, "\"7:00\"", "420"),
        edited(TUNING, "\"7:00\"", "\"420\""),
        edited(TUNING, "roles = { small = 100 }", "[schedule.roles]\nsmall = 100"),
    ];
    for text in spellings {
        assert_eq!(values(files(&text)), values(files(TUNING)), "{text}");
    }
}

#[test]
fn weights_need_not_sum_to_100() {
    let births = |tuning: &str| {
        let log = Desk::with_zone(&hall(), tuning).log("--bot stationary --invulnerable --seconds 30");
        log.iter().filter_map(|line| line["role"].as_str().map(String::from)).collect::<Vec<_>>()
    };
    let roles = births(&edited(TUNING, "small = 75, large = 25", "small = 3, large = 1"));
    assert!(roles.contains(&"large".into()));
    assert_eq!(roles, births(TUNING));
}

#[test]
fn a_missing_setting_takes_the_embedded_value() {
    let named = "[zone]\nname = \"entrance\"\ntitle = \"Entrance Sector\"";
    assert_eq!(values(files(named)), values(files(include_str!("../../../maps/entrance/tuning.toml"))));
}

#[test]
fn a_slip_is_named_by_its_line_and_key() {
    let cases = [
        ("cap = 40", "capp = 40", "director.capp", "unknown key"),
        ("[camera]", "[camra]", "camra", "unknown key"),
        ("cap = 40", "cap = 40.5", "director.cap", "whole number"),
        ("cap = 40", "cap = 5001", "director.cap", "limit of 5000"),
        ("cap = 40", "arrival = \"soon\"", "director.arrival", "signalled"),
        ("rate = 4", "rate = 4,5", "rate", "decimal point"),
        ("rate = 4", "rate = \"4,5\"", "schedule.0.rate", "decimal point"),
        ("rate = 4", "rate =\u{a0}4", "rate", "no-break space"),
        ("rate = 4", "rate = -4", "schedule.0.rate", "negative"),
        ("rate = 4", "rate = nan", "schedule.0.rate", "finite"),
        ("rate = 4", "rate = inf", "schedule.0.rate", "finite"),
        ("rate = 4", "rate = 601", "schedule.0.rate", "limit of 600"),
        ("\"7:00\"", "7:00", "start", "in quotes"),
        ("\"7:00\"", "07:00", "start", "in quotes"),
        ("\"7:00\"", "“7:00”", "start", "straight quotes"),
        ("\"7:00\"", "7 min", "start", "leave out `min`"),
        ("radius = 0.3", "radius = .3", "radius", "write this number as 0.3"),
        ("radius = 0.3", "radius = \"0.3\"", "roles.small.radius", "write this number as 0.3"),
        ("radius = 0.3", "radius = 0.3m", "radius", "leave out `m`"),
        ("\"7:00\"", "7 min", "start", "write 420, which is in seconds"),
        ("every = 0.5", "every = 600ms", "every", "write 0.6, which is in seconds"),
        ("range = 7", "range = 700cm", "range", "write 7, which is in metres"),
        ("range = 7", "range = 7 feet", "range", "converted to metres"),
        ("range = 7", "name = \"Bob’s gun", "name", "not closed"),
        ("radius = 0.3", "radius: 0.3", "radius", "put = between"),
        ("radius = 0.3", "radius = -.3", "radius", "write this number as -0.3"),
        ("cap = 40", "cap = 1 000", "cap", "or 1000"),
        ("rate = 4", "rate = 4 // fast", "rate", "starts with #"),
        ("rate = 4", "rate = 4;", "rate", "semicolon"),
        ("rate = 4", "rate = 1/2", "rate", "as a decimal"),
        (", large = 25", " large = 25", "large", "put a comma"),
        ("rate = 4", "rate = 4.", "rate", "write this number as 4"),
        ("cap = 40", "cap = 040", "cap", "write this number as 40"),
        ("large = 25", "large = 25%", "large", "write a weight as 25, and a share or a chance as 0.25"),
        ("cap = 40", "arrival = distant", "arrival", "as in \"distant\""),
        ("cap = 40", "arrival_always = True", "arrival_always", "in lower case"),
        ("range = 7", "look = \"ray_gun\"", "items.popgun.look", "no look `ray_gun`; use one of: pistol,"),
        ("every = 0.5", "every = 0.001", "items.popgun.every", "480 shots a second"),
        ("hp = 50", "tint = \"green\"\nhp = 50", "roles.large.tint", "a colour like #ffcc88"),
        ("hp = 50", "split = { role = \"smal\", count = 2 }\nhp = 50", "roles.large.split.role", "no role `smal`"),
        ("range = 7", "if_rare = \"popgun2\"", "items.popgun.if_rare", "no item `popgun2`"),
        ("\"7:00\"", "\"7:5\"", "schedule.1.start", "not a time"),
        ("\"7:00\"", "0", "schedule.1.start", "out of order"),
        ("\"0:00\"", "5", "schedule.0.start", "must start at"),
        ("\"9:00\"", "60", "director.repeat_at", "later than"),
        ("small = 100", "smal = 100", "schedule.1.roles.smal", "no role `smal`"),
        ("small = 100", "small = 0", "schedule.1.roles", "weight above 0"),
        ("\"popgun\", \"popgun\"", "\"cake\"", "chests.deck.0", "no item `cake`"),
        ("[\"popgun\"]", "[\"pass\"]", "starting_weapons.0", "no weapon `pass`"),
        ("range = 7", "heal = 7", "items.popgun.heal", "has no `heal`"),
        ("[roles.large]\nradius = 0.9\n", "[roles.large]\n", "roles.large", "missing key `radius`"),
        ("[roles.large]", "[roles.\"large.one\"]", "large.one", "dot"),
        ("hp = 50", "charge = [1, 1e9, 1, 1]", "roles.large.charge", "list of numbers"),
    ];
    for (from, to, key, cause) in cases {
        let line = 1 + TUNING[..TUNING.find(from).unwrap()].matches('\n').count();
        let message = ZoneSet::load(files(&edited(TUNING, from, to))).expect_err(to).to_string();
        assert_mentions(&message, &[&format!("tuning.toml, line {line}"), key, cause]);
    }
}

#[test]
fn set_changes_only_the_value_in_the_text() {
    let zone = overridden(TUNING, &["director.cap = 77", "schedule.1.start=5:30"]).unwrap();
    let expected = edited(&edited(TUNING, "cap = 40", "cap = 77"), "\"7:00\"", "\"5:30\"");
    assert_eq!(zone.files.text(TUNING_FILE).unwrap(), expected);
}

#[test]
fn set_works_in_every_toml_style_and_keeps_comments_and_line_ends() {
    let styles = [
        "# kept",
        "# kept\n[roles.slow] # kept\nhp = 9 # kept\n[director]\ncap = 9",
        "# kept\n[roles]\nslow.hp = 9 # kept\n[director] # kept",
        "roles.slow.hp = 9 # kept\ndirector.cap = 9",
        "roles = { slow = { hp = 9 } } # kept\ndirector = {}\nchests = { width = 1 }",
        "roles = { slow.hp = 9 } # kept",
        "[roles]\nslow = {\n  hp = 9, # kept\n}",
        "[ 'roles' . \"slow\" ]\n\"hp\" = 9 # kept\n[roles.boss.charge]\nrest = 1",
        "schedule = [\n  { start = 0, target = 1, rate = 1, roles = { fragile = 1 } }, # kept\n]",
        "[[schedule]] # kept\nstart = 0\ntarget = 1\nrate = 1\n[schedule.roles]\nfragile = 1",
    ];
    let overrides = [
        "roles.slow.hp=11",
        "roles.slow.speed=.5",
        "roles.boss.hp=12",
        "director.cap=13",
        "director.arrival=distant",
        "schedule.0.rate=14",
        "schedule.0.name=Calm, at first",
        "schedule.0.roles.quick=15",
        "chests.deck.0=keycard",
    ];
    for style in styles {
        for text in [style.into(), format!("\u{feff}{}\r\n", style.replace('\n', "\r\n"))] {
            let zone = overridden(&text, &overrides).unwrap_or_else(|error| panic!("{error}\n{text}"));
            let (tuning, after) = (&zone.start().tuning, zone.files.text(TUNING_FILE).unwrap());
            let (slow, row) = (&tuning.roles["slow"], &tuning.schedule[0]);
            assert_eq!((slow.hp, slow.speed, tuning.roles["boss"].hp, tuning.director.cap), (11.0, 0.5, 12.0, 13));
            assert_eq!((row.rate, row.name.as_str(), row.roles["quick"]), (14.0, "Calm, at first", 15.0));
            assert_eq!(&*tuning.chests.deck[0], "keycard");
            assert_eq!(after.matches("# kept").count(), text.matches("# kept").count(), "{after}");
            assert_eq!(after.contains('\r'), text.contains('\r'));
            assert!(!after.contains('\r') || !after.replace("\r\n", "").contains('\n'), "{after:?}");
        }
    }
}

#[test]
fn every_listed_setting_can_be_set_to_its_own_value() {
    for setting in ZoneFiles::new("", "").settings("").unwrap() {
        let value = match setting.value {
            SettingValue::Names(_) => unreachable!("only a change holds a whole list"),
            SettingValue::Number { value, .. } => value.to_string(),
            SettingValue::Switch(on) => on.to_string(),
            SettingValue::Text(text) => text,
        };
        let mut files = files("");
        files.set(&setting.path, &value).unwrap();
        assert_eq!(values(files), values(self::files("")), "{}", setting.path);
    }
}

#[test]
fn a_bad_override_is_named_and_the_file_is_not_blamed() {
    let cases = [
        ("director.capp=3", "unknown key `capp`"),
        ("directr.cap=3", "no group `directr`"),
        ("rols.small.hp=3", "no group `rols`"),
        ("cap=3", "director.cap"),
        ("director=3", "group of settings"),
        ("director.cap=", "whole number"),
        ("director.cap=-1", "negative"),
        ("director.repeat_from=20:00", "director.repeat_at"),
        ("schedule.0.rate=2,5", "decimal point"),
        ("schedule.0.rate=NaN", "finite"),
        ("schedule.0.rate=1e999", "schedule.0.rate"),
        ("schedule.2.rate=1", "rows count from 0"),
        ("schedule.1.start=0", "out of order"),
        ("schedule.0.roles.ghost=1", "no role `ghost`"),
        ("chests.deck.0=cake", "no item `cake`"),
        ("chests.deck.9=pass", "there are 2"),
    ];
    for (setting, cause) in cases {
        let error = overridden(TUNING, &["camera.lead=1", setting, "camera.width=20"]).expect_err(setting);
        assert_eq!(error.file, format!("set {setting}"));
        assert_mentions(&error.to_string(), &[cause]);
    }
}

#[test]
fn a_fault_in_the_file_keeps_its_line_when_an_override_adds_one_above() {
    let broken = edited(TUNING, "rate = 4", "rate = -4");
    assert_eq!(overridden(&broken, &["director.band=5"]).unwrap_err(), ZoneSet::load(files(&broken)).unwrap_err());
}

#[test]
fn overrides_are_judged_together() {
    let zone = overridden(TUNING, &["director.repeat_from=10:00", "director.repeat_at=12:00"]).unwrap();
    assert_eq!(zone.start().tuning.director.repeat_from, 36_000);
}

#[test]
fn a_query_gives_the_trial_that_its_options_give_back() {
    let text =
        "seed=7&threat=07:00&invulnerable&unarmed=False&at=3.5, 4&bot=Kite&aspect=4:3&give=pass&set=director.cap=9&";
    let trial = query(text).unwrap().unwrap();
    assert_eq!((trial.seed, trial.threat, trial.bot), (Some(7), Some(25_200), Some(Bot::Kite)));
    assert!(trial.is_invulnerable && !trial.is_unarmed);
    assert_eq!(trial.zones(&hall_files()).unwrap().start().tuning.director.cap, 9);
    let again: Vec<String> = trial.options().iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(query(&again.join("&")), Ok(Some(trial)));
}

#[test]
fn what_hosts_add_to_an_address_starts_no_trial() {
    assert_eq!(query("utm_source=mail&fbclid=1&v=17&"), Ok(None));
}

#[test]
fn a_bad_query_names_its_option() {
    for text in [
        "sede=7",
        "seed=-1",
        "threat=7:60",
        "at=1,5,2",
        "camera=NaN",
        "aspect=16:0",
        "set=cap",
        "zone=x",
        "seed=1&seed=2",
        "set=director.cap=1&set=director.cap=2",
    ] {
        assert_mentions(&query(text).unwrap_err(), &[&format!("`{}`", text.split('=').next().unwrap())]);
    }
}
