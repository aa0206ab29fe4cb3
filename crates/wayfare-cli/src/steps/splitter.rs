//! Splits input lines into steps. In a JSON array, steps may share a line or span several.

use std::collections::VecDeque;

use wayfare_runtime::{Error, StepReader};

/// The text of one step, and where it begins.
pub struct StepText {
    pub text: String,
    pub line: usize,
    /// The characters before it on its line.
    indent: usize,
}

impl StepText {
    /// Converts an error's location in this text to its location in the file.
    pub fn locate(&self, error: Error) -> Error {
        match error.place() {
            Some((line @ 2.., column)) if self.text.contains('\n') => {
                error.at(self.line + line - 1, column)
            }
            Some((_, column)) => error.at(self.line, self.indent + column),
            None => error,
        }
    }
}

/// Treats each line as a step, unless the input begins as an array or an indented object. Then it
/// matches braces.
#[derive(Default)]
pub struct StepSplitter {
    matches_braces: Option<bool>,
    ready: VecDeque<StepText>,
    unfinished: Option<StepText>,
    depth: usize,
}

impl StepSplitter {
    pub fn push(&mut self, text: String, line: usize) {
        let start = text.trim();
        let is_comment = StepReader::is_comment(start);
        if self.matches_braces.is_none() && !start.is_empty() && !is_comment {
            let inside = start.strip_prefix('[').map(str::trim_start);
            let is_array =
                inside.is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', ']']));
            self.matches_braces = Some(is_array || start == "{");
        }
        match self.matches_braces {
            Some(true) => self.scan(if is_comment { "" } else { &text }, line),
            _ => self.ready.push_back(StepText { text, line, indent: 0 }),
        }
    }

    pub fn pop(&mut self) -> Option<StepText> {
        self.ready.pop_front()
    }

    /// Ends the unfinished step, and returns whether there was one.
    pub fn finish(&mut self) -> bool {
        self.depth = 0;
        self.unfinished.take().map(|part| self.ready.push_back(part)).is_some()
    }

    pub fn unfinished_bytes(&self) -> usize {
        self.unfinished.as_ref().map_or(0, |part| part.text.len())
    }

    fn scan(&mut self, text: &str, line: usize) {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for (indent, character) in text.chars().enumerate() {
            if self.unfinished.is_none() && (character.is_whitespace() || "[],".contains(character))
            {
                continue;
            }
            let new = || StepText { text: String::new(), line, indent };
            self.unfinished.get_or_insert_with(new).text.push(character);
            is_quoted ^= character == '"' && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            match character {
                '{' if !is_quoted => self.depth += 1,
                '}' if !is_quoted && self.depth > 1 => self.depth -= 1,
                '}' if !is_quoted => _ = self.finish(),
                _ => {}
            }
        }
        match &mut self.unfinished {
            Some(part) if self.depth > 0 => part.text.push('\n'),
            _ => _ = self.finish(),
        }
    }
}
