//! Names the build, gives each sprite of the atlas a constant, and turns the typeface into distance fields, which
//! stay crisp at any size.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};
use ttf_parser::{Face, OutlineBuilder};

const SHEET_WIDTH: usize = 1024;
const SHEET_HEIGHT: usize = 512;
/// Texels to the em, and how many of them a distance field reaches outside its glyph.
const EM: f32 = 32.0;
const SPREAD: f32 = 4.0;

fn main() -> std::io::Result<()> {
    let out = env::var("OUT_DIR").expect("cargo sets it");
    println!("cargo::rerun-if-changed=src/app/art/atlas.txt");
    println!(
        "cargo::rustc-env=THREAT_BUILD={} ({})",
        env!("CARGO_PKG_VERSION"),
        commit().unwrap_or("unknown commit".into())
    );
    fs::write(Path::new(&out).join("sprites.rs"), sprite_constants(&fs::read_to_string("src/app/art/atlas.txt")?))?;
    let (sheet, table) = glyphs();
    // As differences from the row above, which pack into half the space.
    let above = std::iter::repeat_n(&0, SHEET_WIDTH).chain(&sheet);
    let differences: Vec<u8> = sheet.iter().zip(above).map(|(texel, above)| texel.wrapping_sub(*above)).collect();
    fs::write(Path::new(&out).join("glyphs.bin"), differences)?;
    fs::write(Path::new(&out).join("glyphs.rs"), table)
}

fn commit() -> Option<String> {
    // A packaged crate has no repository, but cargo leaves this file in it.
    if let Ok(info) = fs::read_to_string(".cargo_vcs_info.json") {
        return Some(info.split("\"sha1\": \"").nth(1)?.get(..7)?.into());
    }
    let git = |args: &[&str]| {
        let output = Command::new("git").args(args).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8(output.stdout).ok()?.trim().to_owned())
    };
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"]).filter(|log| Path::new(log).exists());
    log.inspect(|log| println!("cargo::rerun-if-changed={log}"));
    git(&["rev-parse", "--short=7", "HEAD"]).filter(|_| Path::new(".git").exists())
}

fn sprite_constants(atlas: &str) -> String {
    let (mut constants, mut table) = (String::new(), String::new());
    for (name, place) in atlas.lines().filter_map(|line| line.split_once(' ')) {
        let constant = name.to_uppercase();
        let _ = writeln!(constants, "pub const {constant}: Sprite = Sprite::in_atlas([{}]);", place.replace(' ', ", "));
        let _ = write!(table, "({name:?}, {constant}), ");
    }
    format!("{constants}const BY_NAME: &[(&str, Sprite)] = &[{table}];\n")
}

fn characters() -> impl Iterator<Item = char> {
    let (latin, cyrillic) = ((' '..='~').chain('¡'..='ž'), ('Ѐ'..='џ').chain(['Ґ', 'ґ']));
    latin.chain('Ά'..='ώ').chain(cyrillic).chain("–—‘’“”•…‹›€−".chars())
}

/// The sheet, and a table of each character's advance, box and place on it.
fn glyphs() -> (Vec<u8>, String) {
    let face = Face::parse(epaint_default_fonts::UBUNTU_LIGHT, 0).expect("a valid typeface");
    let scale = EM / f32::from(face.units_per_em());
    let (mut sheet, mut rows) = (vec![0; SHEET_WIDTH * SHEET_HEIGHT], String::new());
    let (mut x, mut y, mut row_height) = (0, 0, 0);
    for (character, id) in characters().filter_map(|character| Some((character, face.glyph_index(character)?))) {
        let mut outline = Outline { scale, ..Outline::default() };
        let [left, top, right, bottom] = face.outline_glyph(id, &mut outline).map_or([0.0; 4], |edge| {
            let low = [edge.x_min, -edge.y_max].map(|units| (f32::from(units) * scale - SPREAD).round());
            let high = [edge.x_max, -edge.y_min].map(|units| (f32::from(units) * scale + SPREAD).round());
            [low[0], low[1], high[0], high[1]]
        });
        let (width, height) = ((right - left) as usize, (bottom - top) as usize);
        if x + width > SHEET_WIDTH {
            (x, y, row_height) = (0, y + row_height, 0);
        }
        for (column, row) in (0..height).flat_map(|row| (0..width).map(move |column| (column, row))) {
            let depth = outline.depth([left + column as f32 + 0.5, top + row as f32 + 0.5]);
            // 32 levels are as fine as a screen shows, and pack much smaller than 256.
            sheet[(y + row) * SHEET_WIDTH + x + column] =
                ((0.5 + depth / (2.0 * SPREAD)) * 32.0).round().clamp(0.0, 31.0) as u8 * 8;
        }
        let advance = f32::from(face.glyph_hor_advance(id).unwrap_or(0)) * scale;
        let _ = write!(
            rows,
            "({character:?}, Glyph {{ advance: {advance:?}, corner: [{left:?}, {top:?}], place: [{x}, {y}, {width}, {height}] }}),"
        );
        (x, row_height) = (x + width, row_height.max(height));
    }
    let sizes = format!(
        "pub const SHEET: [u16; 2] = [{SHEET_WIDTH}, {SHEET_HEIGHT}]; pub const EM: f32 = {EM:?}; pub const SPREAD: f32 = {SPREAD:?};"
    );
    (sheet, format!("{sizes}\nconst GLYPHS: &[(char, Glyph)] = &[{rows}];\n"))
}

type Point = [f32; 2];

/// A glyph as straight edges, in texels with y down.
#[derive(Default)]
struct Outline {
    scale: f32,
    /// In the font's units.
    start: Point,
    pen: Point,
    edges: Vec<[Point; 2]>,
}

impl Outline {
    /// The distance to the nearest edge: positive inside, negative outside.
    fn depth(&self, [x, y]: Point) -> f32 {
        let (mut nearest, mut winding) = (f32::MAX, 0);
        for &[[ax, ay], [bx, by]] in &self.edges {
            let (dx, dy, px, py) = (bx - ax, by - ay, x - ax, y - ay);
            let along = ((px * dx + py * dy) / (dx * dx + dy * dy + 1e-9)).clamp(0.0, 1.0);
            let (ox, oy) = (px - dx * along, py - dy * along);
            nearest = nearest.min(ox * ox + oy * oy);
            if (ay > y) != (by > y) && px < dx * py / dy {
                winding += if dy > 0.0 { 1 } else { -1 };
            }
        }
        if winding == 0 { -nearest.sqrt() } else { nearest.sqrt() }
    }

    fn curve(&mut self, controls: &[Point]) {
        const PIECES: u8 = 4;
        let points = [&[self.pen], controls].concat();
        for share in (1..=PIECES).map(|piece| f32::from(piece) / f32::from(PIECES)) {
            let mut points = points.clone();
            while points.len() > 1 {
                points = points
                    .windows(2)
                    .map(|pair| [0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * share))
                    .collect();
            }
            self.line_to(points[0][0], points[0][1]);
        }
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.pen) = ([x, y], [x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.edges.push([self.pen, [x, y]].map(|[x, y]| [x * self.scale, -y * self.scale]));
        self.pen = [x, y];
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.curve(&[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.curve(&[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.line_to(self.start[0], self.start[1]);
    }
}
