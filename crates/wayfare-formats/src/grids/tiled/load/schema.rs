//! The part of the TMX format that affects walls and costs. The rest of a file is ignored.

use std::borrow::Cow;

use crate::grids::tiled::limits::MAX_NUMBER;
use crate::input::lines::is_any;

/// What an attribute may hold.
#[derive(Clone, Copy)]
pub enum Kind {
    /// A whole number in this range.
    Whole(f64, f64),
    Number,
    Flag,
    Word(&'static [&'static str]),
    Points,
    Text,
}

/// The checked value of an attribute.
pub enum Value<'a> {
    Number(f64),
    Text(Cow<'a, str>),
}

/// The attributes and the children that one kind of element may have.
pub struct Rule {
    pub attributes: &'static [(&'static str, Kind)],
    /// How many of the first attributes must be there.
    pub required: usize,
    pub children: &'static [&'static str],
}

const COUNT: Kind = Kind::Whole(0.0, MAX_NUMBER);
const POSITIVE: Kind = Kind::Whole(1.0, MAX_NUMBER);
const INTEGER: Kind = Kind::Whole(-MAX_NUMBER, MAX_NUMBER);
const GID: Kind = Kind::Whole(0.0, u32::MAX as f64);
const ORIENTATIONS: &[&str] = &["orthogonal", "isometric", "oblique", "staggered", "hexagonal"];
const ALIGNMENTS: &[&str] = &[
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];

pub fn rule(element: &str) -> Rule {
    use Kind::{Flag, Number, Points, Text, Word};
    const LAYER: &[(&str, Kind)] = &[
        ("name", Text),
        ("type", Text),
        ("class", Text),
        ("offsetx", Number),
        ("offsety", Number),
    ];
    let rule = |required, attributes, children| Rule { attributes, required, children };
    match element {
        "map" => rule(
            5,
            &[
                ("orientation", Word(ORIENTATIONS)),
                ("width", COUNT),
                ("height", COUNT),
                ("tilewidth", POSITIVE),
                ("tileheight", POSITIVE),
                ("infinite", Flag),
                ("skewx", INTEGER),
                ("skewy", INTEGER),
                ("hexsidelength", COUNT),
                ("staggeraxis", Word(&["x", "y"])),
                ("staggerindex", Word(&["odd", "even"])),
            ],
            &["tileset", "layer", "objectgroup", "imagelayer", "group"],
        ),
        "template" => rule(0, &[], &["tileset", "object"]),
        "tileset" => rule(
            0,
            &[
                ("firstgid", POSITIVE),
                ("source", Text),
                ("class", Text),
                ("tilewidth", COUNT),
                ("tileheight", COUNT),
                ("objectalignment", Word(ALIGNMENTS)),
                ("tilerendersize", Word(&["tile", "grid"])),
                ("fillmode", Word(&["stretch", "preserve-aspect-fit"])),
            ],
            &["properties", "tileoffset", "grid", "tile"],
        ),
        "tileoffset" => rule(0, &[("x", INTEGER), ("y", INTEGER)], &[]),
        "grid" => rule(
            0,
            &[("orientation", Word(ORIENTATIONS)), ("width", COUNT), ("height", COUNT)],
            &[],
        ),
        "tile" => rule(
            1,
            &[("id", COUNT), ("type", Text), ("class", Text), ("width", COUNT), ("height", COUNT)],
            &["properties", "image", "objectgroup"],
        ),
        "image" => rule(0, &[("width", COUNT), ("height", COUNT)], &[]),
        "group" => rule(0, LAYER, &["properties", "layer", "objectgroup", "imagelayer", "group"]),
        "imagelayer" => rule(0, LAYER, &[]),
        "objectgroup" => rule(0, LAYER, &["properties", "object"]),
        "layer" => rule(
            0,
            &[
                ("name", Text),
                ("type", Text),
                ("class", Text),
                ("offsetx", Number),
                ("offsety", Number),
                ("x", INTEGER),
                ("y", INTEGER),
                ("width", COUNT),
                ("height", COUNT),
            ],
            &["properties", "data"],
        ),
        "data" => rule(
            0,
            &[
                ("encoding", Word(&["csv", "base64"])),
                ("compression", Word(&["gzip", "zlib", "zstd"])),
            ],
            &["chunk"],
        ),
        "chunk" => {
            rule(4, &[("x", INTEGER), ("y", INTEGER), ("width", COUNT), ("height", COUNT)], &[])
        }
        "object" => rule(
            0,
            &[
                ("x", Number),
                ("y", Number),
                ("width", Number),
                ("height", Number),
                ("rotation", Number),
                ("gid", GID),
                ("template", Text),
                ("type", Text),
                ("class", Text),
            ],
            &["properties", "ellipse", "capsule", "point", "polygon", "polyline", "text"],
        ),
        "polygon" | "polyline" => rule(0, &[("points", Points)], &[]),
        "properties" => rule(0, &[], &["property"]),
        "property" => {
            rule(0, &[("name", Text), ("value", Text), ("propertytype", Text)], &["properties"])
        }
        _ => rule(0, &[], &[]),
    }
}

impl Kind {
    pub fn parse(self, text: Cow<'_, str>) -> Option<Value<'_>> {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        let bounded = |text: &str| number(text).filter(|number| number.abs() <= MAX_NUMBER);
        match self {
            Self::Whole(least, most) => number(&text)
                .filter(|number| (least..=most).contains(number) && number.fract() == 0.0)
                .map(|number| Value::Number(number + 0.0)),
            Self::Number => bounded(&text).map(Value::Number),
            Self::Flag => parse_bool(&text).map(|flag| Value::Number(flag.into())),
            Self::Word(words) => words
                .iter()
                .find(|word| word.eq_ignore_ascii_case(text.trim()))
                .map(|&word| Value::Text(word.into())),
            Self::Points => {
                let mut points = String::new();
                for point in text.split_whitespace() {
                    let (x, y) = point.split_once(',')?;
                    bounded(x).and(bounded(y))?;
                    points.extend([if points.is_empty() { "" } else { " " }, point]);
                }
                Some(Value::Text(points.into()))
            }
            Self::Text => Some(Value::Text(text)),
        }
    }

    /// Describes the valid values, for an error message.
    pub fn expected(self) -> String {
        match self {
            Self::Whole(least, most) => format!("a whole number from {least} to {most}"),
            Self::Number => format!("a number from -{MAX_NUMBER} to {MAX_NUMBER}"),
            Self::Flag => "0 or 1".to_owned(),
            Self::Word(words) => format!("one of {}", words.join(", ")),
            Self::Points => format!("pairs such as \"0,0 8,4\", up to {MAX_NUMBER}"),
            Self::Text => "text".to_owned(),
        }
    }
}

/// Parses the common spellings of true and false. A number is true unless it is 0.
pub fn parse_bool(text: &str) -> Option<bool> {
    let text = text.trim();
    if is_any(text, &["true", "yes", "y", "on"]) {
        Some(true)
    } else if is_any(text, &["false", "no", "n", "off"]) {
        Some(false)
    } else {
        text.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number != 0.0)
    }
}
