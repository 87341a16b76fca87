//! Plainer words than the parser's for the usual slips.

const NO_COMMA: &str = "write a number with a decimal point and no comma or space, as in 1.5 or 1000";
const QUOTE_TIMES: &str = "put a time in quotes, as in \"7:00\"";
const CURLY_QUOTES: [char; 7] = ['“', '”', '‘', '’', '„', '«', '»'];
/// Units that people type, by how many of the game's own each is.
const UNITS: [(&[&str], f64, &str); 7] = [
    (&["m", "metre", "metres", "meter", "meters"], 1.0, "metres"),
    (&["cm"], 0.01, "metres"),
    (&["mm"], 0.001, "metres"),
    (&["s", "sec", "secs", "second", "seconds"], 1.0, "seconds"),
    (&["ms"], 0.001, "seconds"),
    (&["min", "mins", "minute", "minutes"], 60.0, "seconds"),
    (&["deg", "degrees", "°"], 1.0, "degrees"),
];

/// For a line that would not parse, without its comment.
pub(super) fn on_line(line: &str) -> Option<String> {
    let outside_quotes: String = line.split('"').step_by(2).collect();
    let has_curly_end = line.trim_end_matches([',', ' ', '}', ']']).ends_with(CURLY_QUOTES);
    let between_digits = |mark| {
        let mut triples = outside_quotes.as_bytes().windows(3);
        triples.any(|three| three[0].is_ascii_digit() && three[1] == mark && three[2].is_ascii_digit())
    };
    let cure = if outside_quotes.contains(CURLY_QUOTES) || has_curly_end {
        "use straight quotes (\"), not curly ones"
    } else if line.matches('"').count() % 2 == 1 {
        "a quote is not closed"
    } else if outside_quotes.contains('\u{a0}') {
        "this line has a no-break space, as pasted text often does; type a plain space in its place"
    } else if outside_quotes.contains('\r') {
        "its lines end in a carriage return alone; save it with Unix or Windows line ends"
    } else if outside_quotes.contains("//") {
        "a comment starts with #"
    } else if outside_quotes.contains(';') {
        "leave out the semicolon, and give each setting a line"
    } else if !line.contains('=') {
        return line.contains(':').then(|| "put = between a key and its value".into());
    } else if between_digits(b',') || between_digits(b' ') {
        NO_COMMA
    } else if between_digits(b':') {
        QUOTE_TIMES
    } else if between_digits(b'/') {
        "write a fraction as a decimal, as in 0.5"
    } else if outside_quotes.split([',', '{']).any(|setting| setting.matches('=').count() > 1) {
        "put a comma between settings on one line"
    } else {
        let values = line.split('=').skip(1).filter_map(|rest| rest.split([',', '}']).next());
        return values.map(str::trim).find_map(on_value);
    };
    Some(cure.into())
}

/// For a value that would not parse, or is of the wrong type.
pub(super) fn on_value(value: &str) -> Option<String> {
    let bare = value.trim_matches('"');
    if bare.contains(',') && bare.replace(',', "").parse::<f64>().is_ok() {
        return Some(NO_COMMA.into());
    }
    let is_numeric = |letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '-');
    let (digits, unit) = bare.split_at(bare.find(|letter| !is_numeric(letter)).unwrap_or(bare.len()));
    let Ok(number) = digits.parse::<f64>() else {
        return match value.to_lowercase().as_str() {
            "true" | "false" if value == value.to_lowercase() => None,
            "true" | "false" | "yes" | "no" => Some("write true or false, in lower case".into()),
            word if word.starts_with(char::is_alphabetic) => Some(format!("put text in quotes, as in \"{value}\"")),
            _ => None,
        };
    };
    let (unit, digits) = (unit.trim(), digits.trim_start_matches('-'));
    let has_odd_zeros =
        digits.starts_with('.') || digits.ends_with('.') || (number.abs() >= 1.0 && digits.starts_with('0'));
    if let Some((_, factor, ours)) = UNITS.iter().find(|(names, ..)| names.contains(&unit)) {
        return Some(format!("leave out `{unit}` and write {}, which is in {ours}", (number * factor) as f32));
    }
    Some(match unit {
        "%" => {
            format!("leave out the % sign: write a weight as {number}, and a share or a chance as {}", number / 100.0)
        }
        _ if unit.starts_with(':') && bare == value => QUOTE_TIMES.into(),
        "" if has_odd_zeros || bare != value => format!("write this number as {number}"),
        _ if unit.starts_with(char::is_alphabetic) && value.parse::<f64>().is_err() => {
            format!("`{unit}` is not understood: write the number alone, converted to metres, seconds or degrees")
        }
        _ => return None,
    })
}
