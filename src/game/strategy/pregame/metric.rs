//! What the procedure measures. The simulator and the exact engine both report under these names.

use crate::rules::strategy::{Role, Strategy};
use crate::side::Side;

/// The share on the table is followed for this many turns.
pub const SHOWN_TURNS: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PregameMetric {
    /// The `Side` that attacks.
    Attacker,
    DefenderDelayed,
    DefenderNeverArrive,
    /// An amount, and also a histogram in steps of `Pregame::bin_width`, rounded towards zero.
    Advantage,
    /// An amount: one strategy's part of the advantage.
    AdvantageFrom(Strategy),
    /// An amount: the advantage in the games in which the first side has this role.
    AdvantageAs(Role),
    Of(Side, Measure),
}

/// What is measured for each side. The first five are histograms, the others amounts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    /// A bit for each effect.
    Effects,
    Delayed,
    NeverArrive,
    /// Whether a third of its units or more start off the table.
    ThirdAbsent,
    Awful,
    PointsDelayed,
    PointsNeverArrive,
    UnitsDestroyed,
    PointsDestroyed,
    /// Points off the table in this turn, among the games that reach it.
    AbsentInTurn(usize),
}

pub fn role_of(side: Side, attacker: Side) -> Role {
    if side == attacker { Role::Attacker } else { Role::Defender }
}
