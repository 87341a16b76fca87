//! No command overwrites one of its inputs, or a file of another kind than it writes.

use crate::harness::*;

/// Each kind of file, and the commands that write it to `OUT`.
const WRITERS: [(&str, &str); 4] = [
    ("save.json", "sim --zone zone --seconds 1 --save OUT"),
    ("run.threatrec", "sim --zone zone --seconds 1 --record OUT"),
    ("events.jsonl", "sim --zone zone --seconds 1 --events OUT"),
    ("report.html", "report run.threatrec -o OUT"),
];

fn desk() -> Desk {
    let desk = Desk::with_zone(&hall(), TUNING);
    for (file, command) in WRITERS {
        desk.run(&command.replace("OUT", file)).succeeds();
    }
    desk.write("threat.html", "<!doctype html><title>Threat</title>");
    desk
}

fn assert_refused(desk: &Desk, command: &str, file: &str) {
    let before = desk.bytes(file);
    let output = desk.threat(command).output().unwrap();
    assert!(!output.status.success() && desk.bytes(file) == before, "{command}");
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    let desk = desk();
    for (own, command) in WRITERS {
        let files = WRITERS.iter().map(|(file, _)| *file).chain(["threat.html", "zone/tuning.toml", "zone/map.tmx"]);
        for other in files.filter(|other| *other != own) {
            assert_refused(&desk, &command.replace("OUT", other), other);
        }
        desk.run(&command.replace("OUT", own)).succeeds();
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let desk = desk();
    assert_refused(&desk, "report --load save.json -o save.json", "save.json");
    assert_refused(&desk, "sim --load save.json --seconds 1 --save ./zone/../save.json", "save.json");
}
