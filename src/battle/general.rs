//! The decisions that a battle asks of a player, one at a time.
//!
//! The engine checks each answer. One that is not legal counts as declining to act.

use arrayvec::ArrayVec;

use super::field::{Cast, Charge, Field, March, Pose, Zone};
use super::geometry::Vec2;
use super::set::{CharacterId, UnitId, UnitSet};
use crate::game::tabletop::command::{Order, OrderTest};
use crate::rules::terrain::Ground;
use crate::side::Side;

/// Some units, each with its place.
pub type Placings = ArrayVec<(UnitId, Pose), 4>;

#[derive(Debug, Clone, Copy)]
pub enum TerrainChange {
    /// A wood, a hill or the like, by its ground's id, with its centre at a point.
    Add(&'static str, Vec2),
    Move(usize, Vec2),
    Remove(usize),
}

#[derive(Debug, Clone, Copy)]
pub enum Initiative {
    Charge(Charge),
    Evade(UnitId),
}

#[derive(Debug, Clone, Copy)]
pub struct OrderChoice {
    pub character: CharacterId,
    /// One unit, or a brigade.
    pub units: UnitSet,
}

#[derive(Debug, Clone)]
pub enum Move {
    Charge(Charge),
    March(March),
    /// Off a table edge that the side's objective rewards leaving by.
    Depart(UnitId),
    /// Out of hiding. The order itself brings that about.
    Appear,
}

/// What a unit that has won a round of combat may do, apart from standing.
#[derive(Debug, Clone, Copy)]
pub enum FollowUp {
    Pursue(Charge),
    Advance(Charge),
    FallBack,
}

#[derive(Debug, Clone, Copy)]
pub enum Destination {
    Point(Vec2),
    Join(UnitId),
}

/// A general plays one side of one battle. Whatever he does not say otherwise, he leaves as it is.
pub trait General {
    /// As the attacker, whether he would rather come on from the other long edge.
    fn prefers_other_edge(&mut self, _field: &Field) -> bool {
        false
    }

    /// `may_only_move` is for a general who surveyed the field, and cannot add or remove a piece.
    fn change_terrain(&mut self, _field: &Field, _may_only_move: bool) -> Option<TerrainChange> {
        None
    }

    /// Where a unit that may infiltrate waits to be called out, if he would rather not deploy it.
    fn hide(&mut self, _field: &Field, _unit: UnitId) -> Option<Pose> {
        None
    }

    /// Places some of the waiting units. If he places none, the first is put wherever there is room.
    fn deploy(&mut self, field: &Field, waiting: UnitSet, zone: &Zone) -> Placings;

    /// Where a character goes: when he is deployed, and after each turn's orders.
    fn post(&mut self, field: &Field, character: CharacterId) -> Option<Destination>;

    /// Picks the unit whose absence would hurt its army most, or least.
    fn pick(&mut self, field: &Field, among: UnitSet, wants_best: bool) -> Option<UnitId> {
        let sign = if wants_best { -1.0 } else { 1.0 };
        among.least(|unit| sign * field[unit].spec.points as f32).map(|found| found.0)
    }

    fn fortify(&mut self, _field: &Field) -> Option<usize> {
        None
    }

    /// The unit that a wall or a fieldwork is built for: along its front, or under it.
    fn site_work(&mut self, _field: &Field, _ground: &Ground) -> Option<UnitId> {
        None
    }

    /// Up to `count` units, with new places in the zone.
    fn reposition(&mut self, _field: &Field, _count: usize, _zone: &Zone) -> Placings {
        Placings::new()
    }

    /// Up to `count` units to send round the flank.
    fn outflank(&mut self, _field: &Field, _count: usize) -> UnitSet {
        UnitSet::EMPTY
    }

    /// Which of these edges a side's reserves come on by, and where. The side may be his own or the enemy.
    fn entry(&mut self, _field: &Field, _side: Side, edges: &[Zone]) -> (usize, Vec2) {
        (0, edges[0].centre)
    }

    fn begin_turn(&mut self, _field: &Field) {}

    fn initiative(&mut self, _field: &Field) -> Option<Initiative> {
        None
    }

    /// Whether a flyer that is out of reach of all orders flies back towards a character.
    fn homes_back(&mut self, _field: &Field, _unit: UnitId) -> bool {
        false
    }

    /// The next order. `last` is the one before, if it passed.
    fn order(&mut self, _field: &Field, _last: Option<OrderChoice>) -> Option<OrderChoice> {
        None
    }

    /// Whether he spends a re-roll on an order that has just gone wrong.
    fn rerolls(&mut self, _field: &Field, _order: OrderChoice, _test: OrderTest, _result: Order) -> bool {
        false
    }

    /// The next move of some ordered units. Those that charge go first, one at a time, and then the rest move together
    /// or come up behind them. `is_halved` is for a move at half pace, with no charge.
    fn manoeuvre(&mut self, _field: &Field, _units: UnitSet, _is_halved: bool) -> Option<Move> {
        None
    }

    fn spell(&mut self, _field: &Field, _wizard: CharacterId) -> Option<Cast> {
        None
    }

    /// One of the options, by its index, or `None` to stand.
    fn follow_up(&mut self, _field: &Field, _unit: UnitId, _options: &[FollowUp]) -> Option<usize> {
        None
    }

    /// The way that a unit turns to face after a combat, in the original edition.
    fn reform(&mut self, _field: &Field, _unit: UnitId) -> Option<Vec2> {
        None
    }
}
