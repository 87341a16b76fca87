//! Editing text with the keyboard.

use crate::app::input::Edit;

#[derive(Clone, Copy)]
pub(super) struct Caret {
    byte: usize,
    /// Typing then replaces the whole text.
    pub selects_all: bool,
}

impl Caret {
    pub fn at_end(text: &str, selects_all: bool) -> Self {
        Self { byte: text.len(), selects_all: selects_all && !text.is_empty() }
    }

    pub fn index(self, text: &str) -> usize {
        text.floor_char_boundary(self.byte)
    }

    /// `line_starts` gives the first byte of each line as it is shown.
    pub fn apply(&mut self, edit: Edit, text: &mut String, longest: usize, line_starts: impl Fn(&str) -> Vec<usize>) {
        if std::mem::take(&mut self.selects_all) && matches!(edit, Edit::Type(_) | Edit::Backspace | Edit::Delete) {
            text.clear();
        }
        let (at, starts) = (self.index(text), line_starts(text));
        let (before, after) = (text.floor_char_boundary(at.saturating_sub(1)), text.ceil_char_boundary(at + 1));
        let line = starts.partition_point(|&start| start <= at) - 1;
        let end_of = |line: usize| starts.get(line + 1).map_or(text.len(), |next| text.floor_char_boundary(next - 1));
        let same_column_in = |other: usize| {
            let mut letters = text[starts[other]..end_of(other)].char_indices();
            letters.nth(text[starts[line]..at].chars().count()).map_or(end_of(other), |(byte, _)| starts[other] + byte)
        };
        self.byte = match edit {
            Edit::Left => before,
            Edit::Right => after,
            Edit::Home => starts[line],
            Edit::End => end_of(line),
            Edit::Up => line.checked_sub(1).map_or(0, same_column_in),
            Edit::Down if line + 1 < starts.len() => same_column_in(line + 1),
            Edit::Down => text.len(),
            Edit::Tab => at,
            Edit::Backspace => erase(text, before..at),
            Edit::Delete => erase(text, at..after),
            Edit::Type(_) | Edit::Enter if text.chars().count() >= longest => at,
            Edit::Type(letter) => insert(text, at, letter),
            Edit::Enter => insert(text, at, '\n'),
        };
    }
}

fn erase(text: &mut String, bytes: std::ops::Range<usize>) -> usize {
    text.replace_range(bytes.clone(), "");
    bytes.start
}

fn insert(text: &mut String, at: usize, letter: char) -> usize {
    text.insert(at, letter);
    at + letter.len_utf8()
}

#[cfg(test)]
mod tests {
    use super::*;
    use Edit::*;

    fn edited(start: &str, selects_all: bool, edits: &[Edit]) -> String {
        let (mut text, mut caret) = (start.to_owned(), Caret::at_end(start, selects_all));
        let line_starts = |text: &str| [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        edits.iter().for_each(|&edit| caret.apply(edit, &mut text, 12, line_starts));
        text
    }

    #[test]
    fn the_caret_moves_by_letters_and_lines_and_nothing_is_lost() {
        assert_eq!(edited("né", false, &[Left, Type('x'), Home, Delete, End, Backspace]), "x");
        assert_eq!(edited("жук\nab", false, &[Up, Type('!'), Down, Down, Enter, Up, Up, Up, Type('>')]), ">жу!к\nab\n");
        assert_eq!(edited("", false, &[Backspace, Delete, Left, Right, Up, Down, Type('a')]), "a");
    }

    #[test]
    fn typing_replaces_a_selected_value_and_stops_at_the_limit() {
        assert_eq!(edited("120", true, &[Type('9')]), "9");
        assert_eq!(edited("120", true, &[End, Type('0')]), "1200");
        assert_eq!(edited("twelve chars", false, &[Type('!'), Enter]), "twelve chars");
    }
}
