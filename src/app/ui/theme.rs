//! The one visual style of every screen.

use crate::app::render::{Style, Tint};

pub const INK: Tint = Tint::hex(0xeef2fa);
pub const MUTED: Tint = Tint::hex(0xa3aec6);
pub const AMBER: Tint = Tint::hex(0xffb62e);
pub const RED: Tint = Tint::hex(0xff5a5f);
pub const BLUE: Tint = Tint::hex(0x5cc8ff);
pub const GREEN: Tint = Tint::hex(0x62e6a0);
pub const NIGHT: Tint = Tint::hex(0x070a12);
pub const PANEL: Tint = Tint::hex(0x111726);
pub const RAISED: Tint = Tint::hex(0x222c45);
pub const EDGE: Tint = Tint::hex(0x3a4767);
/// Behind the parts of the HUD.
pub const GLASS: Tint = NIGHT.faded(0.72);

pub const TITLE: Style = Style::new(24.0, INK).bold().spaced();
pub const HEADING: Style = Style::new(13.0, AMBER).bold().spaced();
pub const BODY: Style = Style::new(16.0, INK);
pub const STRONG: Style = BODY.bold();
pub const SMALL: Style = Style::new(14.0, MUTED);
pub const CAPTION: Style = Style::new(13.0, INK).bold().centered().haloed();

/// Between the HUD and the window's edge.
pub const MARGIN: f32 = 10.0;
pub const ROW: f32 = 40.0;
pub const GAP: f32 = 7.0;
pub const ROUNDING: f32 = 6.0;
