//! Enums whose values have one name in every language.

use crate::error::Error;

/// Declares a public enum with `name`, `Display` and `FromStr`. `$what` is how errors call it.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $type:ident, $what:literal { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        pub enum $type {
            $($(#[$doc])* $variant,)+
        }

        impl $type {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            /// The name of each.
            pub const NAMES: &[&str] = &[$($name,)+];

            /// The name used in JSON and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                crate::names::look_up($what, Self::NAMES, Self::ALL, text)
            }
        }
    };
}
pub(crate) use named_enum;

/// Finds a value by name, in any letter case and with `-` or `_`.
pub fn look_up<T: Copy>(what: &str, names: &[&str], values: &[T], text: &str) -> Result<T, Error> {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    let same = |name: &str| name.bytes().map(fold).eq(text.trim().bytes().map(fold));
    names.iter().position(|name| same(name)).map(|at| values[at]).ok_or_else(|| {
        Error::invalid_option(format!("{what} cannot be {text:?}; use one of {}", names.join(", ")))
    })
}
