//! Tables in and out, `threat tuning` and `threat page`.

use crate::harness::*;
use serde_json::{Value, json};
use threat::playtest::SavedBuild;
use threat::zone::{TUNING_FILE, TableFile, TableKind, ZoneError, ZoneFiles, ZoneSet};

const SCHEDULE: &str = "start,target,rate,fragile,slow\n0:00,12,1.5,100,0\n0:45,30,2.25,85,15\n7:00,1200,8,70,30\n";

fn put_in(zones: &ZoneSet, text: &str) -> Result<ZoneSet, ZoneError> {
    zones.with_tables(&[TableFile { name: "t.csv", bytes: text.as_bytes() }], None, "")
}

fn tuning(zones: &ZoneSet) -> &str {
    zones.files.text(TUNING_FILE).unwrap()
}

fn entrance_with(text: &str) -> ZoneSet {
    put_in(&ZoneSet::built_in(), text).unwrap_or_else(|error| panic!("{error}, for:\n{text}"))
}

fn changes(text: &str) -> Vec<String> {
    let changes = entrance_with(text).files.tuning_changes_from(&ZoneFiles::built_in(), "").unwrap();
    changes.iter().map(ToString::to_string).collect()
}

#[test]
fn a_schedule_is_the_same_however_a_spreadsheet_or_a_document_holds_it() {
    let plain = entrance_with(SCHEDULE);
    let rows = plain.start().tuning.schedule.iter().map(|row| (row.start / 60, row.target, row.rate, row.roles.len()));
    assert_eq!(Vec::from_iter(rows), [(0, 12, 1.5, 1), (45, 30, 2.25, 2), (420, 1200, 8.0, 2)]);
    let forms = [
        format!("\u{feff}{}", SCHEDULE.replace('\n', "\r\n")),
        SCHEDULE.replace('\n', "\r"),
        format!("```csv\n{SCHEDULE}```\n"),
        SCHEDULE.replace(',', "\t"),
        SCHEDULE.replace(',', "|"),
        SCHEDULE.replace(',', "|").replace('\n', "\n---|---|---|---|---\n"),
        SCHEDULE.replace(',', "|").replace("\n7:00", "\n\n### Late\n\n7:00"),
        SCHEDULE.replace("slow\n", "slow,# Notes\n").replace("15\n", "15,too easy\n"),
        SCHEDULE.replace(',', " , "),
        format!("sep=;\n{}", SCHEDULE.replace(',', ";").replace('.', ",").replace("1200", "1.200")),
        SCHEDULE.replace("1.5", "\"1,5\"").replace("2.25", "\"2,25\"").replace("1200", "1\u{202f}200"),
        SCHEDULE.replace("1200", "\"1,200\""),
        SCHEDULE.replace("100,0", "100%,").replace("85,15", "85 %,15 %"),
        SCHEDULE.replace("7:00", "07:00").replace("0:45", "45"),
        SCHEDULE.replace("0:00", "00:00:00").replace("0:45", "00:45:00").replace("7:00", "07:00:00"),
        SCHEDULE.replace("0:00", "12:00:00 AM").replace("0:45", "12:45:00 AM").replace("7:00", "7:00:00 AM"),
        SCHEDULE.replace("0:45", "00:00:45").replace("7:00", "00:07:00"),
        format!("Entrance, start to end,,,\n,,,,\n\n{}\n,,,,\n", SCHEDULE.replace("\n0:45", "\n,,,,\n\n0:45")),
        ",Slow,RATE,Start,roles.Fragile,Target,\n,,1.5,0,100,12,\n,15,2.25,45,85,30,\n,30,8,420,70,1200,".into(),
        "# Plan\n\nStart slow, then rate it.\n\n| **Start** | Target | Rate | Fragile | Slow |\n|:--|--:|---|---|---|\n\
         | 0:00 | 12 | 1.5 | 100% | — |\n| 0:45 | 30 | 2.25 | 85% | 15% |\n| `7:00` | 1,200 | 8 | 70% | 30% |\n\nThen, it repeats.\n"
            .into(),
    ];
    for form in forms {
        assert!(entrance_with(&form).has_same_values(&plain), "{form}");
    }
}

#[test]
fn what_is_ambiguous_unknown_or_bad_is_named_by_its_row_and_column() {
    let cases: [(String, &[&str]); 18] = [
        (SCHEDULE.replace("slow", "sloww"), &["row 1, column `sloww`", "no such column", "slow"]),
        (SCHEDULE.replace("slow", "Fragile"), &["row 1, column `Fragile`", "twice"]),
        ("start,target,fragile\n0,1,1".into(), &["row 1, column `rate`", "needs this column"]),
        (format!("Title\n\n{}", SCHEDULE.replace("2.25", "2 a second")), &["row 5, column `rate`", "not a number"]),
        (SCHEDULE.replace("2.25", ""), &["row 3, column `rate`", "empty"]),
        (SCHEDULE.replace("2.25", "2,25"), &["row 3, column 6", "no heading"]),
        (SCHEDULE.replace("2.25", "-1"), &["row 3, column `rate`", "negative"]),
        (SCHEDULE.replace("2.25", "50%"), &["row 3, column `rate`", "percentage"]),
        (SCHEDULE.replace("85,", "85%,"), &["row 3, column `slow`", "only some"]),
        (SCHEDULE.replace("7:00", "0:30"), &["row 4, column `start`", "out of order"]),
        (SCHEDULE.replace("7:00", "7:5"), &["row 4, column `start`", "not a time"]),
        (SCHEDULE.replace("7:00", "00:07:00"), &["row 4, column `start`", "could be 7 or 420 seconds"]),
        ("id;hp\nslow;1,200".into(), &["row 2, column `hp`", "could be 1200 or 1.200"]),
        ("id;hp\nslow;1.200".into(), &["row 2, column `hp`", "could be 1200 or 1.200"]),
        ("id,hp\nslow,1\nSlow,2".into(), &["row 3, column `id`", "in row 2 too"]),
        ("id,hp\nbrute,1".into(), &["row 2", "missing key `radius`"]),
        ("id,volley.shots\nslow,3".into(), &["row 2, column `volley`", "missing key `windup`"]),
        ("id,heal\npistol,3".into(), &["row 2, column `heal`", "has no `heal`"]),
    ];
    for (text, parts) in cases {
        let desk = Desk::new();
        desk.run("export mine").succeeds();
        desk.write("t.csv", &text);
        let kind = if text.contains("start") {
            "schedule"
        } else if text.contains("heal") {
            "items"
        } else {
            "roles"
        };
        desk.run(&format!("table {kind} --zone mine --from t.csv")).fails(1, parts);
        assert_eq!(desk.text("mine/tuning.toml"), tuning(&ZoneSet::built_in()));
    }
}

/// With every kind of column in use, and texts that a spreadsheet would run or convert.
fn full_zone() -> ZoneSet {
    let tables = "| id | name | radius | hp | speed | damage | tint | keep_away | split.role | split.count |\n|---|---|\n\
        | Brood | =1+1 | 0.5 | 9 | 2 | 3 | #9be564 | 5 | fragile | 2 |\n| rate | '007 | 0.5 | 9 | 2 | 3 |\n\n\
        | at | role | count | shape | chance |\n|---|---|\n| 2:05 | brood | 9 | Wall | 7% |\n\n\
        | id | about | luck | deck |\n|---|---|\n| servo_boots | @x, \"y\"; z\\|w | 0.15 | 2 |";
    entrance_with(tables)
}

#[test]
fn writing_a_table_and_reading_it_back_changes_nothing() {
    let inheriting = ZoneSet::load(ZoneFiles::built_in().with_zone("", &map(&hall()), "# Nothing yet\n")).unwrap();
    for zones in [ZoneSet::built_in(), full_zone(), inheriting] {
        for kind in TableKind::ALL {
            let table = zones.files.table(kind, "").unwrap();
            assert_eq!(tuning(&put_in(&zones, &table).unwrap()), tuning(&zones), "{table}");
        }
    }
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let zones = full_zone();
    let tuning = &zones.start().tuning;
    assert_eq!([&tuning.roles["brood"].name, &tuning.roles["rate"].name], [&Some("=1+1".into()), &Some("007".into())]);
    assert_eq!((tuning.rushes[0].chance, tuning.items["servo_boots"].about.as_str()), (0.07, "@x, \"y\"; z|w"));
    assert_mentions(&zones.files.table(TableKind::Roles, "").unwrap(), &["brood,'=1+1,", "rate,'007,"]);
    assert_mentions(&zones.files.table(TableKind::Items, "").unwrap(), &["\"'@x, \"\"y\"\"; z|w\""]);
}

#[test]
fn roles_and_items_are_merged_by_id_and_an_empty_cell_leaves_its_value() {
    assert_eq!(
        changes("ID,HP,Speed,Yields\nSlow,99,,\nfragile,,,TRUE"),
        [format!("roles.slow.hp: {} -> 99", slow_hp())]
    );
    let armed = changes("id,burst.windup,Burst Radius,burst.damage\nslow,0.8,2.5,25");
    assert_eq!(
        armed,
        ["windup: none -> 0.8", "radius: none -> 2.5", "damage: none -> 25"]
            .map(|end| format!("roles.slow.burst.{end}"))
    );
    assert_eq!(changes("id,deck\nscattergun,0\nmedkit,3"), ["chests.deck: medkit 1 -> 3, scattergun 1 -> 0"]);
    let zones = entrance_with("id,kind,heal,deck\nmedkit,,,0\nbandage,consumable,10,2");
    let deck = &zones.start().tuning.chests.deck;
    assert!(deck.len() == 13 && !deck.contains(&"medkit".into()) && deck[11..] == ["bandage".into(), "bandage".into()]);
}

fn slow_hp() -> f32 {
    ZoneSet::built_in().start().tuning.roles["slow"].hp
}

#[test]
fn a_new_schedule_replaces_the_old_and_rows_that_stay_keep_their_comments() {
    let old = "# Rows\r\n[[schedule]]\r\nstart = 0\r\ntarget = 1 # few\r\nrate = 1\r\nroles = { slow = 1 }\r\n\r\n# Gone\r\n[[schedule]]\r\n\
        start = 5\r\ntarget = 2\r\nrate = 0\r\n\r\n# Kept\r\n[[schedule]]\r\nstart = 9\r\ntarget = 3\r\nrate = 0\r\n\r\n# Cap\r\n[director]\r\ncap = 9\r\n";
    let zones = ZoneSet::load(ZoneFiles::new(&map(&hall()), old)).unwrap();
    let new = put_in(&zones, "start,target,rate,slow\n0,4,1,1\n9,3,0,\n12,5,0,").unwrap();
    let gone = "# Gone\r\n[[schedule]]\r\nstart = 5\r\ntarget = 2\r\nrate = 0\r\n\r\n";
    let added = "[[schedule]]\r\nstart = 12\r\ntarget = 5\r\nrate = 0\r\n\r\n# Cap";
    assert_eq!(tuning(&new), old.replace("1 # few", "4 # few").replace(gone, "").replace("# Cap", added));
    assert!(put_in(&full_zone(), "at,role,count,shape\n").unwrap().start().tuning.rushes.is_empty());
}

#[test]
fn every_key_has_a_column_and_every_implied_value_is_the_true_one() {
    let mut files = full_zone().files;
    files.set("roles.slow.burst", "{ windup = 1, radius = 2, damage = 3 }").unwrap();
    let (zones, mut spelt_out) = (ZoneSet::load(files.clone()).unwrap(), files.clone());
    for setting in files.all_settings("").unwrap() {
        let [section, _, key] = setting.path.splitn(3, '.').collect::<Vec<_>>()[..] else { continue };
        if let Ok(kind) = section.parse::<TableKind>() {
            let table = files.table(kind, "").unwrap();
            let mut headings = table.trim_start_matches('\u{feff}').lines().next().unwrap().split(',');
            assert!(headings.any(|heading| heading == key || key.strip_prefix("roles.") == Some(heading)), "{key}");
        }
        if setting.is_implied && section != "schedule" {
            spelt_out.set(&setting.key, &setting.literal()).unwrap();
        }
    }
    let typed = |zones: &ZoneSet| format!("{:?}", zones.start().tuning);
    assert_eq!(typed(&ZoneSet::load(spelt_out).unwrap()), typed(&zones));
}

#[test]
fn the_command_writes_a_table_puts_one_in_and_says_what_changed() {
    let desk = Desk::with_linked_zone();
    desk.run("table roles --zone zone --enter annex -o roles.csv").succeeds();
    assert_eq!(desk.run("table roles --zone zone --enter annex --from roles.csv").succeeds(), "Nothing changed.\n");
    desk.write("mine.csv", "id\thp\nslow\t99\n");
    let out = desk.run("table roles --zone zone --enter annex --from mine.csv").succeeds();
    assert_mentions(&out, &["zones.annex.roles.slow.hp: ", " -> 99", "zone/annex/tuning.toml"]);
    desk.write("minutes.csv", "start,target,rate,slow\n0,1,1,1\n1,2,1,1\n7,3,1,1\n");
    assert_mentions(&desk.run("table schedule --zone zone --from minutes.csv").err, &["a bare number is seconds"]);
    desk.run("table roles -o mine.csv").fails(1, &["would replace a file that is not a table that Threat wrote"]);
    desk.run("table schedule --zone zone --from mine.csv").fails(1, &["row 1, column `id`"]);
    desk.run("table roles --from mine.csv").fails(2, &["--zone"]);
    desk.write("book.xlsx", "PK\x03\x04");
    desk.run("table roles --zone zone --from book.xlsx").fails(1, &["save the sheet as CSV"]);
    desk.write("big.csv", "x".repeat(2 << 20));
    desk.run("table roles --zone zone --from big.csv").fails(1, &["limit of 1 MB"]);
}

#[test]
fn tuning_prints_every_value_in_force_or_only_what_differs() {
    let desk = Desk::with_linked_zone();
    let print = |words: &str| serde_json::from_str::<Value>(&desk.run(words).succeeds()).unwrap();
    let all = print("tuning --set director.cap=7");
    let some = [
        &all["director"]["cap"],
        &all["director"]["repeat_at"],
        &all["rushes"],
        &all["roles"]["boss"]["volley"]["spread"],
    ];
    assert_eq!(some, [&json!(7), &json!(540), &json!([]), &json!(360)]);
    assert_eq!(all["chests"]["deck"].as_array().unwrap().len(), 12);
    assert_eq!(print("tuning --zone zone")["zones"]["annex"]["zone"]["title"], "The Annex");
    let changed = print("tuning --changed --set director.cap=7 --set director.repeat_at=540");
    assert_eq!(changed, json!({ "director.cap": { "built_in": 120, "value": 7 } }));
}

#[test]
fn page_makes_a_saved_build_from_any_page_of_this_version() {
    let desk = Desk::with_linked_zone();
    desk.write("base.html", include_str!("../../../web/page.html"));
    desk.run("page --base base.html --zone zone --label </script>A -o a.html").succeeds();
    desk.run("page --base a.html --set director.cap=7 -o b.html").succeeds();
    let build = |name| SavedBuild::from_page(&desk.text(name)).unwrap().unwrap();
    let (a, b) = (build("a.html"), build("b.html"));
    assert_eq!((a.label.as_str(), b.label.as_str()), ("</script>A", "b"));
    assert!(load(b.zone.clone()).has_links() && load(b.zone).start().tuning.director.cap == 7);
    desk.run("page --base a.html -o a.html").fails(1, &["inputs"]);
    desk.run("page --base base.html -o zone/map.tmx").fails(1, &["not a Threat page"]);
    desk.write("old.html", desk.text("base.html").replace("threat-format", "other"));
    desk.run("page --base old.html -o c.html").fails(1, &["another version"]);
}

#[test]
fn a_value_s_comment_is_the_one_beside_it_or_above_its_section() {
    let files = ZoneFiles::built_in().with_zone("", "", "[director]\ncap = 5\nband = 2 # mine\n");
    let comment = |path| files.comment("", path).unwrap();
    assert_eq!(comment("director.band"), "mine");
    assert_mentions(&comment("director.cap"), &["living dynamic enemies"]);
    assert_mentions(&comment("schedule.3.rate"), &["opportunities a second"]);
}
