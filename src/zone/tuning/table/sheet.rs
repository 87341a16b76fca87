//! Finds the tables in a text, whatever separates its cells and whatever stands above them.

use super::columns::{ID, Names, TableKind, known};

const SEPARATORS: [u8; 4] = [b'|', b'\t', b';', b','];
const MAX_HEADINGS: usize = 200;

#[derive(Clone)]
pub(super) struct Line {
    /// As a spreadsheet counts its rows.
    pub number: usize,
    pub cells: Vec<String>,
}

pub(super) struct Sheet {
    /// More than one if its headings and ids fit both roles and items.
    pub kinds: Vec<TableKind>,
    /// As is usual where numbers have a decimal comma.
    pub has_semicolons: bool,
    pub header: Line,
    pub rows: Vec<Line>,
}

/// A document may hold several, and a spreadsheet's file one.
pub(super) fn sheets_in(text: &str, names: &Names) -> Vec<Sheet> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let readings = SEPARATORS.map(|separator| {
        let blocks = if separator == b'|' { barred(&text) } else { vec![separated(&text, separator)] };
        Vec::from_iter(blocks.into_iter().filter_map(|lines| sheet(lines, separator, names)))
    });
    let score = |sheets: &Vec<Sheet>| sheets.iter().map(|sheet| fit(sheet.kinds[0], &sheet.header, names)).max();
    readings.into_iter().rev().max_by_key(score).unwrap_or_default()
}

fn separated(text: &str, separator: u8) -> Vec<Line> {
    let mut reader = csv::ReaderBuilder::new();
    let mut reader = reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut lines, mut number) = (Vec::new(), 0);
    for record in reader.records().map_while(Result::ok) {
        // The reader passes over empty lines, which a spreadsheet counts.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        lines.push(Line { number, cells: record.iter().map(|cell| cell.trim().into()).collect() });
    }
    lines
}

/// Lines with bars, as in Markdown. A table goes on past prose, up to the next one's header.
fn barred(text: &str) -> Vec<Vec<Line>> {
    let (mut blocks, mut follows_prose) = (vec![Vec::<Line>::new()], false);
    let lines = Vec::from_iter(text.lines().map(str::trim));
    // A rule under any other line only parts the rows of one table.
    let begins_a_run = |line: &Line| !lines[..line.number - 1].last().is_some_and(|above| above.contains('|'));
    for (number, &line) in (1..).zip(&lines).filter(|(_, line)| !line.is_empty()) {
        let is_rule = line.contains('-') && line.chars().all(|letter| "|-:+ \t".contains(letter));
        let last = blocks.len() - 1;
        let cells = line.replace("\\|", "\0");
        let cells = cells.strip_prefix('|').unwrap_or(&cells).split('|');
        let cells = Vec::from_iter(cells.map(|cell| unmarked(cell.trim()).replace('\0', "|")));
        let is_like_a_row =
            line.starts_with('|') || blocks[last].first().is_none_or(|first| first.cells.len() == cells.len());
        follows_prose = !line.contains('|') || (follows_prose && !is_like_a_row);
        if is_rule && line.contains('|') && !line.contains("| - ") && blocks[last].last().is_some_and(begins_a_run) {
            let header = Vec::from_iter(blocks[last].pop());
            blocks.push(header);
        } else if !is_rule && !follows_prose {
            blocks[last].push(Line { number, cells });
        }
    }
    blocks
}

/// Without Markdown's bold or code marks, or a spreadsheet's quotes.
fn unmarked(cell: &str) -> &str {
    ["**", "`", "*", "\""]
        .iter()
        .fold(cell, |cell, mark| cell.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark)).unwrap_or(cell))
}

/// How many of this line's cells are that table's headings.
fn fit(kind: TableKind, line: &Line, names: &Names) -> usize {
    let cells = line.cells.iter().take(MAX_HEADINGS).filter(|cell| !cell.is_empty());
    let keys = Vec::from_iter(cells.filter_map(|cell| Some(kind.column(cell, names)?.0)));
    // A row of the roles' own table names roles too, but is no schedule's header.
    if keys.iter().all(|key| key.starts_with("roles.")) { 0 } else { keys.len() }
}

fn sheet(mut lines: Vec<Line>, separator: u8, names: &Names) -> Option<Sheet> {
    /// A title and some notes may stand above it.
    const LATEST_HEADER: usize = 50;
    lines.retain(|line| line.cells.iter().any(|cell| !cell.is_empty() && !cell.starts_with("```")));
    let best_fit = |line: &Line| TableKind::ALL.map(|kind| fit(kind, line, names)).into_iter().max().unwrap_or(0);
    let (start, header) = lines.iter().enumerate().take(LATEST_HEADER).rev().max_by_key(|(_, line)| best_fit(line))?;
    let (header, rows) = (header.clone(), lines.split_off(start + 1));
    let id = header.cells.iter().position(|cell| cell.eq_ignore_ascii_case(ID));
    let ids_in = |all| rows.iter().take(LATEST_HEADER).filter_map(|row| known(all, row.cells.get(id?)?)).count();
    let score = |kind| match kind {
        TableKind::Roles => (fit(kind, &header, names), ids_in(&names.roles)),
        TableKind::Items => (fit(kind, &header, names), ids_in(&names.items)),
        _ => (fit(kind, &header, names), 0),
    };
    let best = TableKind::ALL.map(score).into_iter().max().filter(|best| best.0 >= 2 || best.1 > 0)?;
    let kinds = TableKind::ALL.into_iter().filter(|&kind| score(kind) == best).collect();
    Some(Sheet { kinds, has_semicolons: separator == b';', header, rows })
}
