//! How each language spells the name of an option, in its declarations and in messages.

use wayfare::{ErrorKind, QueryOption};

use crate::Error;

/// A language's way to write `max_cost`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `max_cost`: JSON, Rust, C, C++ and Python.
    Snake,
    /// `--max-cost`: the command line.
    Flag,
    /// `maxCost`: JavaScript.
    Camel,
    /// `MaxCost`: C#.
    Pascal,
}

impl Spelling {
    /// A name whose words are joined by `_` or `-`, in this spelling.
    pub fn name(self, name: &str) -> String {
        let words = name.split(['_', '-']);
        let capitalised = |word: &str| {
            let (first, rest) = word.split_at_checked(1).unwrap_or(("", word));
            first.to_uppercase() + rest
        };
        match self {
            Self::Snake => name.replace('-', "_"),
            Self::Flag => format!("--{}", name.replace('_', "-")),
            Self::Camel => (words.clone().take(1).map(str::to_owned))
                .chain(words.skip(1).map(capitalised))
                .collect(),
            Self::Pascal => words.map(capitalised).collect(),
        }
    }

    /// The same error, with the options that it names in this spelling.
    pub fn error(self, error: Error) -> Error {
        // An error about a file's contents may begin with an attribute such as `weight`.
        let is_about_option = error.kind() == ErrorKind::InvalidOption;
        error.reworded(|message| self.respell(message, is_about_option))
    }

    /// Respells the options in an error's message or in a warning. What is in quotes or backticks is
    /// left alone, since it is the user's own text or a command.
    ///
    /// ```
    /// use wayfare_runtime::Spelling;
    ///
    /// let message = r#"max_cost cannot be "max_cost"; add --cost-from NAME"#;
    /// assert_eq!(Spelling::Camel.message(message), r#"maxCost cannot be "max_cost"; add costFrom NAME"#);
    /// ```
    pub fn message(self, message: &str) -> String {
        self.respell(message, true)
    }

    fn respell(self, message: &str, may_begin_with_option: bool) -> String {
        let (mut quote, mut words) = (None, Vec::from_iter(message.split(' ').map(str::to_owned)));
        for at in 0..words.len() {
            let word = words[at].clone();
            let bare = word.trim_start_matches('(').trim_end_matches([',', ';', '.', ')']);
            let next = words.get(at + 1).filter(|_| at == 0 && may_begin_with_option);
            if let Some(name) =
                option_named(bare, next.map(String::as_str)).filter(|_| quote.is_none())
            {
                words[at] = word.replacen(bare, &self.name(name), 1);
            }
            quote = quote_after(&word, quote);
        }
        words.join(" ")
    }
}

/// The settings of a vehicle whose names have several words.
const VEHICLE_OPTIONS: [&str; 4] =
    ["turning_radius", "reverse_penalty", "reversal_penalty", "within_degrees"];

/// The option that a word names. A plain word such as `cost` is taken for one only at the start of a
/// message and before a verb, and `next` is then the word after it.
fn option_named<'a>(word: &'a str, next: Option<&str>) -> Option<&'a str> {
    let is_flag = |name: &&str| {
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
    };
    let is_subject = word.contains('_') || matches!(next, Some("cannot" | "needs" | "is" | "does"));
    let is_option = QueryOption::ALL.iter().any(|option| option.name() == word)
        || VEHICLE_OPTIONS.contains(&word);
    word.strip_prefix("--").filter(is_flag).or((is_option && is_subject).then_some(word))
}

/// The mark that opened the quotation which is still open after a word.
fn quote_after(word: &str, mut quote: Option<char>) -> Option<char> {
    let mut marks = word.chars();
    while let Some(mark) = marks.next() {
        match (quote, mark) {
            (Some('"'), '\\') => _ = marks.next(),
            (None, '"' | '`') => quote = Some(mark),
            (Some(opening), _) if opening == mark => quote = None,
            _ => {}
        }
    }
    quote
}

#[cfg(test)]
mod tests {
    use super::Spelling::*;

    #[test]
    fn options_are_respelled_and_other_words_are_not() {
        let message = r#"size cannot be "a \" max_cost"; raise max_cost, or the cost of `wayfare bake --radius 1` (--cost-from)"#;
        for (spelling, [size, max_cost, cost_from]) in [
            (Snake, ["size", "max_cost", "cost_from"]),
            (Flag, ["--size", "--max-cost", "--cost-from"]),
            (Camel, ["size", "maxCost", "costFrom"]),
            (Pascal, ["Size", "MaxCost", "CostFrom"]),
        ] {
            let expected = format!(
                r#"{size} cannot be "a \" max_cost"; raise {max_cost}, or the cost of `wayfare bake --radius 1` ({cost_from})"#
            );
            assert_eq!(spelling.message(message), expected);
        }
    }

    #[test]
    fn an_attribute_of_a_file_is_not_taken_for_an_option() {
        let error = crate::Error::bad_input(r#"weight cannot be "n/a""#).in_file("a.json".as_ref());
        assert_eq!(Flag.error(error.clone()), error);
        assert_eq!(Pascal.message(&error.to_string()), error.to_string());
    }
}
