//! The colours, chosen so that any two with different meanings differ for colour-blind readers too.
//! They follow the palettes of Okabe and Ito, and of Paul Tol.

pub type Colour = [u8; 3];

const fn hex(rgb: u32) -> Colour {
    [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8]
}

pub const WHITE: Colour = hex(0xffffff);
pub const INK: Colour = hex(0x1b1f24);
pub const FAINT_INK: Colour = hex(0x59616b);
pub const RULE: Colour = hex(0xc3c9d0);
pub const EDGE: Colour = hex(0x8b939c);

pub const WALL: Colour = hex(0x2b2f36);
/// Ground that the unit's costs block.
pub const BLOCKED: Colour = hex(0x7b828c);
pub const EXPANDED: Colour = hex(0xa9d6f2);
/// For dots and lines, which the pale blue is too faint for.
pub const EXPANDED_MARK: Colour = hex(0x2f8fcf);
pub const OPEN: Colour = hex(0xf0c808);
pub const REOPENED: Colour = hex(0xcc79a7);
pub const PATH: Colour = hex(0xd55e00);
/// Where a vehicle drives in reverse.
pub const BACKWARD: Colour = hex(0x7b3294);
pub const START: Colour = hex(0x009e73);
pub const GOAL: Colour = hex(0x0b3d91);
pub const LINK: Colour = hex(0x7b3294);

/// The gradient for ground that costs more than 1, from the lowest cost to the highest.
pub const EXPENSIVE: [Colour; 2] = [hex(0xf1e6cf), hex(0x8c6d3f)];
/// Ground that costs less than 1.
pub const CHEAP: Colour = hex(0xe3f2dc);
pub const CLASSES: [Colour; 6] =
    [hex(0xb5d9a8), hex(0xd9c8ea), hex(0xe8c49a), hex(0x8fb9a8), hex(0xf4c7cf), hex(0xb9b77e)];
pub const REGIONS: [Colour; 7] = [
    hex(0x77aadd),
    hex(0xeedd88),
    hex(0xee8866),
    hex(0x99ddff),
    hex(0x44bb99),
    hex(0xffaabb),
    hex(0xbbcc33),
];
/// For the agents of a fleet, in turn. Each is dark enough for a white number.
pub const AGENTS: [Colour; 7] =
    [hex(0x0072b2), PATH, START, hex(0xaa4499), hex(0x997700), hex(0x332288), hex(0xcc3355)];
/// From near to far. Each is darker than the one before.
pub const BANDS: [Colour; 6] =
    [hex(0xfdf6c3), hex(0xd7edb9), hex(0xa6dbc0), hex(0x7cc3d1), hex(0x6ea5d6), hex(0x8387c2)];

pub fn mix([from, to]: [Colour; 2], share: f64) -> Colour {
    [0, 1, 2]
        .map(|at| (f64::from(from[at]) * (1.0 - share) + f64::from(to[at]) * share).round() as u8)
}

/// Blends a tint over the ground's colour. On white ground the tint is unchanged.
pub fn under(ground: Colour, tint: Colour) -> Colour {
    if ground == WHITE { tint } else { mix([ground, tint], 0.55) }
}
