//! The macro that turns the rows of the option table into code.

/// A row of `options` or `limits` is `Variant name(argument type): field type = default, { ... }`.
/// It may end with `valid`, a test of its value as a number, and the `advice` to give if that fails.
macro_rules! option_table {
    (options $options:tt limits $limits:tt others $others:tt) => {
        option_table!(@fields Options, (options), "The options that are fixed once a search has begun.", $options);
        option_table!(@fields Limits, (budget.limits), "The limits that can be raised while a search is paused.", $limits);
        option_table!(@names $options $limits $others);
    };

    (@fields $part:ident, $place:tt, $about:literal, {$(
        $(#[$doc:meta])* $variant:ident $name:ident($argument:ty): $field:ty = $default:expr, {
            help: $help:literal, value: $value:expr, default: $words:literal, group: $group:ident, maps: $maps:expr,
            $(valid: $valid:expr, advice: $advice:literal,)?
        }
    )+}) => {
        #[doc = $about]
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub struct $part {
            $(#[doc = $help] pub $name: $field,)+
        }

        impl Default for $part {
            #[inline]
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl $part {
            /// Refuses a value that makes no sense on any map.
            #[inline]
            pub(crate) fn check(&self) -> Result<(), Error> {
                $($(if let Some(number) = self.$name.number().filter(|&number| !$valid(number)) {
                    return Err(QueryOption::$variant.invalid(number, $advice));
                })?)+
                Ok(())
            }

            /// The options that differ from their defaults.
            #[inline]
            pub(crate) fn used(&self) -> super::OptionSet {
                let default = Self::default();
                super::OptionSet::NONE$(.with_if(QueryOption::$variant, self.$name != default.$name))+
            }

            /// `None` if the option is not one of these.
            pub(super) fn set(&mut self, option: QueryOption, value: Option<OptionValue>) -> Option<Result<(), Error>> {
                let mut new = *self;
                let stored = match option {
                    $(QueryOption::$variant => value
                        .map_or(Ok($default), |value| Stored::from_value(option, value))
                        .map(|value| new.$name = value),)+
                    _ => return None,
                };
                Some(stored.and_then(|()| new.check()).map(|()| *self = new))
            }

            pub(super) fn get(&self, option: QueryOption) -> Option<OptionValue<'static>> {
                match option {
                    $(QueryOption::$variant => self.$name.to_value(),)+
                    _ => None,
                }
            }
        }

        impl<P> Query<P> {$(
            #[doc = $help]
            ///
            $(#[$doc])*
            #[inline]
            pub fn $name(mut self, $name: $argument) -> Self {
                option_table!(@field self, $place).$name = $name.into();
                self
            }
        )+}
    };

    (@field $query:ident, ($($place:ident).+)) => { $query.$($place).+ };

    (@names
        {$($(#[$_a:meta])* $option:ident $option_name:ident $_b:tt: $_c:ty = $_d:expr, $option_row:tt)+}
        {$($(#[$_e:meta])* $limit:ident $limit_name:ident $_f:tt: $_g:ty = $_h:expr, $limit_row:tt)+}
        {$($other:ident $other_name:ident $other_row:tt)+}
    ) => {
        option_table!(@table
            $($option $option_name $option_row)+ $($limit $limit_name $limit_row)+ $($other $other_name $other_row)+
        );
    };

    (@table $($variant:ident $name:ident {
        help: $help:literal, value: $value:expr, default: $words:literal, group: $group:ident, maps: $maps:expr,
        $(valid: $valid:expr, advice: $advice:literal,)?
    })+) => {
        /// An option, for code that handles options by name, such as a binding to another language.
        ///
        /// ```
        /// use wayfare::{MapKind, OptionValue, Query, QueryOption, Support};
        ///
        /// let option: QueryOption = "max_cost".parse()?;
        /// assert_eq!(option.info().support(MapKind::NavMesh), Support::Honoured);
        /// let mut query = Query::new([0, 0], [3, 0]);
        /// query.set(option, Some(OptionValue::Number(5.0)))?;
        /// # Ok::<(), wayfare::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum QueryOption {
            $(#[doc = $help] $variant,)+
        }

        impl QueryOption {
            /// Every option, in the order of the table.
            pub const ALL: &[Self] = &[$(Self::$variant,)+];

            /// Its row of the table.
            pub const fn info(self) -> &'static OptionInfo {
                use ValueKind::*;
                const ROWS: &[OptionInfo] = &[$(OptionInfo {
                    name: stringify!($name),
                    help: $help,
                    value: $value,
                    default: $words,
                    group: OptionGroup::$group,
                    maps: $maps,
                },)+];
                &ROWS[self as usize]
            }
        }
    };
}
pub(super) use option_table;
