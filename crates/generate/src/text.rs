//! Text formatting that the languages share.

use wayfare::QueryOption;

const COLUMNS: usize = 120;

/// An option's help, followed by its default.
pub fn help(option: QueryOption) -> String {
    format!("{} Default: {}.", option.info().help, option.info().default)
}

/// Breaks a text into lines. Each has the prefix and ends in a newline.
pub fn wrap(prefix: &str, text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= COLUMNS => line.extend([" ", word]),
            _ => lines.push(format!("{prefix}{word}")),
        }
    }
    each(lines, |line| line + "\n")
}

/// The text of each item, one after another.
pub fn each<T>(items: impl IntoIterator<Item = T>, text: impl FnMut(T) -> String) -> String {
    items.into_iter().map(text).collect()
}

/// The text of each item, with a separator between them.
pub fn joined<T>(
    items: impl IntoIterator<Item = T>,
    separator: &str,
    text: impl FnMut(T) -> String,
) -> String {
    Vec::from_iter(items.into_iter().map(text)).join(separator)
}

/// Whether a choice is named by a number, as the moves `8` are.
pub fn is_number(name: &str) -> bool {
    name.parse::<u32>().is_ok()
}

/// The names as literals. One that is a number has no quotes.
pub fn quoted(names: &[&str], separator: &str) -> String {
    joined(
        names,
        separator,
        |name| if is_number(name) { name.to_string() } else { format!("{name:?}") },
    )
}
