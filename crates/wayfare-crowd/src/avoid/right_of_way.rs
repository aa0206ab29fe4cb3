//! What an agent shows to its neighbours, and which of two gives way.
//!
//! While there is room, two agents share the work of avoiding each other. One that is held up insists: if
//! it has the higher rank it walks on, and the other steps aside. An agent that steps aside inherits that rank
//! against those in its own way, as in Okumura et al., "Priority Inheritance with Backtracking". Ranks are a
//! total order, so in every knot of agents one gives way to no other.

use serde::{Deserialize, Serialize};

use crate::geometry::{Vec2, pseudo_angle};

/// From the highest bits: whether it has its turn at a passage or a link, its priority, its seniority, and how
/// many more times it can be inherited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Rank(u64);

const INHERITANCE_BITS: u32 = 6;
const DIRECTION_BITS: u32 = 12;
const SENIORITY_BITS: u32 = 40;
const CLASS_SHIFT: u32 = INHERITANCE_BITS + SENIORITY_BITS;

impl Rank {
    /// Of an agent that is going nowhere.
    pub const NONE: Self = Self(0);
    /// Of a body that gives way to nothing.
    pub const HIGHEST: Self = Self(u64::MAX);

    /// An earlier step is senior. Among those of one step, agents that go the same way are ranked together, so
    /// that a whole stream wins against another.
    pub fn seniority(step: u64, direction: Vec2) -> u64 {
        let turn = (pseudo_angle(direction) / 4.0 * f64::from((1 << DIRECTION_BITS) - 1)) as u64;
        !(step << DIRECTION_BITS | turn)
    }

    pub fn new(has_turn: bool, priority: i32, seniority: u64) -> Self {
        let class = (1 + u64::from(has_turn)) << 16 | (priority + (1 << 15)) as u64;
        let seniority = seniority & ((1 << SENIORITY_BITS) - 1);
        Self(class << CLASS_SHIFT | seniority << INHERITANCE_BITS | ((1 << INHERITANCE_BITS) - 1))
    }

    /// The lowest rank of a moving agent with this seniority.
    pub fn lowest(seniority: u64) -> Self {
        Self::new(false, i16::MIN.into(), seniority)
    }

    /// The rank of an agent that makes way for this one.
    pub fn inherited(self) -> Self {
        if self.0.trailing_zeros() >= INHERITANCE_BITS { Self::NONE } else { Self(self.0 - 1) }
    }

    /// Its turn and its priority.
    fn class(self) -> u64 {
        self.0 >> CLASS_SHIFT
    }

    pub fn priority(self) -> u16 {
        self.class() as u16
    }

    fn has_turn(self) -> bool {
        self.class() >> 16 > 1
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// It has nowhere to go, and steps aside for those who insist.
    #[default]
    Resting,
    /// It stands until its turn comes.
    Queuing,
    Moving,
    /// It gives way to nothing.
    Fixed,
}

/// An agent as its neighbours see it during one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    pub at: Vec2,
    pub height: f64,
    pub radius: f64,
    /// Two bodies are neighbours if their distance is less than the sum of their reaches.
    pub reach: f64,
    pub velocity: Vec2,
    /// The velocity that it would take if those who must give way did so.
    pub intent: Vec2,
    /// The direction of its route, or zero.
    pub heading: Vec2,
    /// Its goal or, if it has none, its position.
    pub goal: Vec2,
    /// The higher of its own rank and the one that it has inherited.
    pub rank: Rank,
    pub own_rank: Rank,
    /// If it is being driven, when that ends. Otherwise 0.
    pub driven_until: f64,
    /// The index of the agent whose route it walks along: its driver, or itself.
    pub driver: u32,
    /// When it, or an agent that it has met, last came closer to a goal than ever before.
    pub last_flow: f64,
    /// For how many seconds its intent will hold.
    pub horizon: f64,
    /// From 0 to 1, how strongly it keeps to the right because of oncoming agents.
    pub swerve: f64,
    /// The index of its agent.
    pub agent: u32,
    pub role: Role,
    pub insists: bool,
    /// True if it is stepping aside for another, whose rank it has inherited.
    pub steps_aside: bool,
    /// True if its queue has stopped, so that rank decides even within the queue.
    pub is_jammed: bool,
    pub has_arrived: bool,
    /// True if its goal is another agent.
    pub follows: bool,
    /// True if it is fixed only because it holds its ground.
    pub holds: bool,
    /// True if the crowd has something to do for its agent between steps.
    pub needs_attention: bool,
}

/// What an agent does about one neighbour.
#[derive(Clone, Copy, PartialEq)]
pub enum RightOfWay {
    /// It walks on.
    Own,
    /// It does this share of avoiding the neighbour's velocity.
    Shared(f64),
    /// It is ahead in the same queue, so it walks on. It may inherit the neighbour's rank.
    Ahead,
    /// The neighbour is ahead in the same queue, so it keeps behind.
    Behind,
    /// It makes way for the neighbour's intent.
    Other,
}

impl Body {
    #[inline]
    pub fn is_driven(&self) -> bool {
        self.driven_until > 0.0
    }

    pub fn is_self_propelled(&self) -> bool {
        self.role == Role::Moving && !self.is_driven()
    }

    /// The two answers for a pair always fit together. `toward` is the direction to the other.
    #[inline]
    pub fn right_of_way(&self, other: &Self, toward: Vec2) -> RightOfWay {
        if other.role == Role::Fixed {
            return RightOfWay::Shared(1.0);
        }
        let is_higher = (self.rank, other.agent) > (other.rank, self.agent);
        let (high, low) = if is_higher { (self, other) } else { (other, self) };
        let is_equal = high.rank.class() == low.rank.class();
        let is_alike = self.heading.dot(other.heading) > 0.0;
        let is_queue = if self.is_driven() || other.is_driven() {
            is_alike && (low.is_driven() || low.role == Role::Moving)
        } else if low.role == Role::Moving {
            (is_alike || self.goal == other.goal)
                && high.own_rank.priority() == low.own_rank.priority()
                && !high.is_jammed
        } else {
            is_alike && !high.rank.has_turn()
        };
        if is_queue && !high.steps_aside {
            let leads = toward.dot(self.heading + other.heading) < 0.0;
            let leader = if leads { self } else { other };
            match (leads, leader.insists || leader.role == Role::Queuing) {
                (true, true) => RightOfWay::Ahead,
                (false, true) => RightOfWay::Behind,
                (true, false) => RightOfWay::Shared(0.25),
                (false, false) => RightOfWay::Shared(0.75),
            }
        } else if high.insists || !is_equal && low.role != Role::Resting {
            if is_higher { RightOfWay::Own } else { RightOfWay::Other }
        } else if low.rank == Rank::NONE {
            if is_higher { RightOfWay::Shared(1.0) } else { RightOfWay::Own }
        } else {
            RightOfWay::Shared(0.5)
        }
    }
}
