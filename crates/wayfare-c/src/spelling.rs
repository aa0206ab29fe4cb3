//! The names of options, as each language spells them.

use std::ffi::{CString, c_int};

use wayfare_runtime::Spelling;

/// How a message names options.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum wayfare_spelling {
    /// max_cost, as in C and C++. Any unknown value means this.
    Snake,
    /// maxCost, as in JavaScript.
    Camel,
    /// MaxCost, as in C#.
    Pascal,
}

/// `spelling` is an int, because C can pass any value for an enum.
pub fn respelled(message: &str, spelling: c_int) -> String {
    let spellings = [
        (wayfare_spelling::Snake, Spelling::Snake),
        (wayfare_spelling::Camel, Spelling::Camel),
        (wayfare_spelling::Pascal, Spelling::Pascal),
    ];
    let found = spellings.into_iter().find(|&(value, _)| value as c_int == spelling);
    found.map_or(Spelling::Snake, |(_, spelling)| spelling).message(message)
}

pub fn spelled_for_c(message: &str) -> CString {
    CString::new(Spelling::Snake.message(message).replace('\0', " ")).unwrap_or_default()
}

/// The engine's name for an option that is named in any of the spellings.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        snake.extend((letter.is_ascii_uppercase() && !snake.is_empty()).then_some('_'));
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
