//! Crowds, as a game uses them.

mod arriving;
mod avoiding;
mod bad_input;
mod common;
mod following;
mod giving_way;
mod links;
mod lockstep;
mod planning;
mod scenes;
