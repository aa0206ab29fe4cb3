//! Cutting lines into steps, which in a JSON array may share a line or take several.

use std::collections::VecDeque;

use wayfare_api::{Error, StepReader};

/// The text of one step, and where it begins.
pub struct Piece {
    pub text: String,
    pub line: usize,
    /// The characters before it on its line.
    indent: usize,
}

impl Piece {
    /// Moves an error from its place in this text to its place in the file.
    pub fn place(&self, error: Error) -> Error {
        match error.place() {
            Some((line @ 2.., column)) if self.text.contains('\n') => {
                error.at(self.line + line - 1, column)
            }
            Some((_, column)) => error.at(self.line, self.indent + column),
            None => error,
        }
    }
}

/// Passes lines through, unless the first step shows that the input is an array, or indented objects.
#[derive(Default)]
pub struct Splitter {
    follows_braces: Option<bool>,
    ready: VecDeque<Piece>,
    unfinished: Option<Piece>,
    depth: usize,
}

impl Splitter {
    pub fn push(&mut self, text: String, line: usize) {
        let start = text.trim();
        let is_comment = StepReader::is_comment(start);
        if self.follows_braces.is_none() && !start.is_empty() && !is_comment {
            let inside = start.strip_prefix('[').map(str::trim_start);
            let is_array =
                inside.is_some_and(|rest| rest.is_empty() || rest.starts_with(['{', ']']));
            self.follows_braces = Some(is_array || start == "{");
        }
        match self.follows_braces {
            Some(true) => self.scan(if is_comment { "" } else { &text }, line),
            _ => self.ready.push_back(Piece { text, line, indent: 0 }),
        }
    }

    pub fn pop(&mut self) -> Option<Piece> {
        self.ready.pop_front()
    }

    /// Gives up waiting for the end of a step, and tells whether there was one.
    pub fn finish(&mut self) -> bool {
        self.depth = 0;
        self.unfinished.take().map(|piece| self.ready.push_back(piece)).is_some()
    }

    pub fn unfinished_bytes(&self) -> usize {
        self.unfinished.as_ref().map_or(0, |piece| piece.text.len())
    }

    fn scan(&mut self, text: &str, line: usize) {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for (indent, character) in text.chars().enumerate() {
            if self.unfinished.is_none() && (character.is_whitespace() || "[],".contains(character))
            {
                continue;
            }
            let new = || Piece { text: String::new(), line, indent };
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
            Some(piece) if self.depth > 0 => piece.text.push('\n'),
            _ => _ = self.finish(),
        }
    }
}
