//! Plainer words than the parser's for the usual slips.

/// `text` is a line that would not parse, or a value of the wrong type.
pub(super) fn advice(text: &str) -> Option<String> {
    let between_digits =
        |mark| text.as_bytes().windows(3).any(|w| w[0].is_ascii_digit() && w[1] == mark && w[2].is_ascii_digit());
    let cure = if text.contains(['“', '”', '‘', '’', '„', '«', '»']) {
        "use straight quotes (\"), not curly ones"
    } else if text.contains('\u{a0}') {
        "this line has a no-break space, as pasted text often does; type a plain space in its place"
    } else if between_digits(b',') {
        "write a number with a decimal point and no comma, as in 1.5"
    } else if between_digits(b':') && !text.contains('"') {
        "put a time in quotes, as in \"7:00\""
    } else {
        return values_in(text).find_map(advice_on_value);
    };
    Some(cure.into())
}

fn values_in(text: &str) -> impl Iterator<Item = &str> {
    let values = text.split('=').skip(usize::from(text.contains('=')));
    values.filter_map(|rest| rest.split([',', '}']).next()).map(str::trim)
}

fn advice_on_value(value: &str) -> Option<String> {
    let bare = value.trim_matches('"');
    let (digits, unit) = bare.split_at(bare.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(bare.len()));
    let Ok(number) = digits.parse::<f64>() else {
        return match value.to_lowercase().as_str() {
            "true" | "false" if value == value.to_lowercase() => None,
            "true" | "false" | "yes" | "no" => Some("write true or false, in lower case".into()),
            word if word.starts_with(char::is_alphabetic) => Some(format!("put text in quotes, as in \"{value}\"")),
            _ => None,
        };
    };
    let has_odd_zeros = digits.starts_with('.') || digits.ends_with('.') || (number >= 1.0 && digits.starts_with('0'));
    Some(match unit.trim() {
        "%" => {
            format!("leave out the % sign: write a weight as {number}, and a share or a chance as {}", number / 100.0)
        }
        "" if has_odd_zeros || bare != value => format!("write this number as {number}"),
        unit if unit.starts_with(char::is_alphabetic) && value.parse::<f64>().is_err() => {
            format!("leave out `{unit}`: a number is always in metres, seconds or degrees, and a time may be \"7:00\"")
        }
        _ => return None,
    })
}
