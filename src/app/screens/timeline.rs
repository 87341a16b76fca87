//! A replay's controls.

use crate::app::render::{Align, Tint, sprites};
use crate::app::shell::{Intent, Viewer};
use crate::app::ui::theme::*;
use crate::app::ui::{Ui, columns, rect};
use crate::geometry::{Bounds, TICKS_PER_SECOND, Vec2, clock_text, vec2};

const PHASE_COLORS: [u32; 9] =
    [0x4f7fd0, 0x4fb0d0, 0x4fc89a, 0x9ac850, 0xd8c040, 0xe89838, 0xe06848, 0xd8407a, 0x8a78d8];
const SKIP: u32 = 5 * TICKS_PER_SECOND;
/// A note stays on screen for this long after its moment.
const NOTE_SHOWN: u32 = 5 * TICKS_PER_SECOND;

pub fn draw(ui: &mut Ui, viewer: &Viewer, shows_overlay: bool) -> Option<Intent> {
    let (replay, is_narrow) = (&viewer.replay, ui.size.x < 620.0);
    let height = 84.0 + if is_narrow { 2.0 * ROW + GAP } else { ROW };
    let panel = rect(6.0, ui.size.y - height - 6.0, ui.size.x - 12.0, height);
    ui.batch.rounded(panel, 10.0, PANEL.faded(0.94));
    let inside = panel.grown(-9.0);
    let (step, notes) = (replay.step(), || replay.recording().notes());
    let speed = format!("Speed {}×", viewer.speed());
    let next_note = notes().map(|(at, _)| at).find(|&at| at > step).or(notes().next().map(|(at, _)| at));
    let mut first = vec![
        (if viewer.is_playing { "Pause" } else { "Play" }, Intent::TogglePlayback),
        ("Slower", Intent::ChangeSpeed(-1)),
        ("Faster", Intent::ChangeSpeed(1)),
    ];
    first.extend(next_note.map(|at| ("Next note", Intent::Seek(at))));
    let second = vec![
        (if shows_overlay { "No overlay" } else { "Overlay" }, Intent::ToggleOverlay),
        ("Take over", Intent::OfferTakeOver),
        ("Exit", Intent::Close),
    ];
    let rows = if is_narrow { vec![first, second] } else { vec![[first, second].concat()] };
    let mut intent = None;
    for (index, buttons) in rows.iter().enumerate() {
        let row = rect(inside.min.x, inside.min.y + 66.0 + index as f32 * (ROW + GAP), inside.size().x, ROW);
        for (bounds, (text, pressed)) in columns(row, buttons.len()).zip(buttons) {
            intent = ui.button_in(bounds, text, false).then(|| pressed.clone()).or(intent);
        }
    }
    let phase = &replay.sim().tuning().row_at(replay.sim().state().threat()).name;
    let (line, position) = (
        rect(inside.min.x, inside.min.y, inside.size().x, 16.0),
        format!("{} of {}  •  {phase}", clock_text(step), clock_text(replay.length())),
    );
    ui.label(&position, Bounds { max: line.max - vec2(100.0, 0.0), ..line }, SMALL.tinted(INK));
    ui.label(&speed, line, SMALL.aligned(Align::Right).tinted(AMBER));
    remark(ui, viewer, panel.min.y - 6.0);
    track(ui, viewer, rect(inside.min.x, inside.min.y + 19.0, inside.size().x, ROW)).or(intent)
}

fn track(ui: &mut Ui, viewer: &Viewer, bounds: Bounds) -> Option<Intent> {
    let (replay, response) = (&viewer.replay, ui.widget(bounds, "Timeline", true));
    ui.plate(bounds, response, NIGHT);
    let track = Bounds::around(bounds.center(), bounds.size() - vec2(8.0, 18.0));
    let x = |step: u32| track.min.x + track.size().x * step as f32 / replay.length().max(1) as f32;
    for &(from, to, phase) in &viewer.phases {
        let color = phase.map_or(EDGE, |phase| Tint::hex(PHASE_COLORS[phase % PHASE_COLORS.len()]).faded(0.8));
        ui.batch.fill(rect(x(from), track.min.y, x(to) - x(from), track.size().y), color);
    }
    for &step in &viewer.crossings {
        ui.batch.fill(rect(x(step) - 1.5, bounds.min.y + 2.0, 3.0, bounds.size().y - 4.0), GREEN);
    }
    for (step, _) in replay.recording().notes() {
        let at = vec2(x(step), track.center().y);
        ui.batch.square(sprites::DISC, at, 22.0, NIGHT);
        ui.batch.square(sprites::ICON_NOTE, at, 15.0, INK);
    }
    ui.batch.rounded(Bounds::around(vec2(x(replay.step()), track.center().y), Vec2::new(4.0, 32.0)), 2.0, Tint::WHITE);
    let slid = ui.slid_to(response, bounds, track).map(|share| (share * replay.length() as f32) as u32);
    let skipped = (response.nudge != 0).then(|| replay.step().saturating_add_signed(response.nudge * SKIP as i32));
    slid.or(skipped).map(Intent::Seek).or(response.is_pressed.then_some(Intent::TogglePlayback))
}

/// The notes just passed or, failing that, a warning that the replay may not be exact.
fn remark(ui: &mut Ui, viewer: &Viewer, bottom: f32) {
    let replay = &viewer.replay;
    let notes = replay.recording().notes().filter(|&(at, _)| (at..at + NOTE_SHOWN).contains(&replay.step()));
    let notes: Vec<String> = notes.map(|(_, note)| note.to_string()).collect();
    if !notes.is_empty() {
        ui.bubble(&notes.join("\n"), ui.size.x, bottom, INK, 1.0);
    } else if replay.may_differ() {
        let build = &replay.recording().header.build;
        let text = format!(
            "Recorded by build {build}. It resumes from each of its saves, and the play between them may differ."
        );
        ui.bubble(&text, ui.size.x, bottom, AMBER, 1.0);
    }
}
