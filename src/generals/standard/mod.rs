//! The competent general. He scores moves and charges by expected points, threat, cover and objectives.
//!
//! `standard`, `bold` and `steady` are this general with different weights.

mod charges;
pub mod estimates;
mod foes;
mod moves;
pub mod outlook;
mod preparation;

use std::rc::Rc;

use super::shared::posts::Posts;
use super::shared::sequence::{Habits, Plan, Sequence};
use super::shared::{self, spells};
use super::weights::Weights;
use crate::battle::field::{Cast, Field, Status, Zone};
use crate::battle::general::{Destination, FollowUp, General, Initiative, Move, OrderChoice, Placings, TerrainChange};
use crate::battle::geometry::Vec2;
use crate::battle::set::{CharacterId, UnitId, UnitSet};
use crate::game::tabletop::command::{Order, OrderTest};
use crate::rules::battle::Kind;
use crate::rules::terrain::Ground;
use crate::side::Side;
use estimates::{Clash, Estimates};
use outlook::{Mission, Outlook};

#[derive(Clone)]
pub struct Standard {
    side: Side,
    pub weights: Weights,
    estimates: Option<Rc<Estimates>>,
    outlook: Outlook,
    /// Whether he has taken in this field yet. He may be asked to follow up before his own first turn.
    has_outlook: bool,
    /// Those that he has considered for initiative this turn.
    considered: UnitSet,
    sequence: Sequence,
    /// The units of the order being carried out.
    ordered: UnitSet,
    posts: Option<Posts>,
}

/// What a judgement is made from.
pub struct Judge<'a> {
    field: &'a Field<'a>,
    weights: &'a Weights,
    estimates: &'a Estimates,
    outlook: &'a Outlook,
}

impl Standard {
    pub fn new(side: Side, weights: Weights) -> Self {
        Self {
            side,
            weights,
            estimates: None,
            outlook: Outlook::default(),
            has_outlook: false,
            considered: UnitSet::EMPTY,
            sequence: Sequence::new(side),
            ordered: UnitSet::EMPTY,
            posts: None,
        }
    }

    pub fn estimates(&mut self, field: &Field) -> Rc<Estimates> {
        self.estimates.get_or_insert_with(|| Rc::new(Estimates::new(field))).clone()
    }

    /// A general for either side who knows what this one does of the two armies.
    pub fn colleague(&self, side: Side, weights: Weights) -> Self {
        Self { estimates: self.estimates.clone(), ..Self::new(side, weights) }
    }

    fn review(&mut self, field: &Field) {
        let estimates = self.estimates(field);
        self.outlook.review(field, self.side, &self.weights, &estimates);
        self.has_outlook = true;
    }

    fn judge<T>(&mut self, field: &Field, judgement: impl FnOnce(&Judge, &mut Sequence) -> T) -> T {
        if !self.has_outlook {
            self.review(field);
        }
        let estimates = self.estimates.as_deref().expect("a review makes the estimates");
        judgement(&Judge { field, weights: &self.weights, estimates, outlook: &self.outlook }, &mut self.sequence)
    }
}

impl Judge<'_> {
    /// How much some units need an order, roughly, before any move is planned for them.
    fn urgency(&self, units: UnitSet) -> f32 {
        let (field, Some(id)) = (self.field, units.first()) else { return 0.0 };
        let (seen, worth) = (&self.outlook[id], units.iter().map(|id| field[id].worth()).sum::<f32>());
        let is_near_enemy = !(field.near(field[id].rect.centre, seen.pace.min(40.0)) & field.enemies_of(id)).is_empty();
        let for_prize = match seen.mission {
            Mission::Take(_) if seen.prize > 0.0 => return 0.02 * worth,
            Mission::Take(index) => 0.04 * self.outlook.prizes[index].worth * self.outlook.urgency,
            _ => 0.0,
        };
        // Troops left at the start never earn their points, and grow harder to reach as the army goes on without them.
        let left_behind =
            if field[id].has_ever_moved || field[id].stats.kind == Kind::Artillery { 0.0 } else { self.weights.rouse };
        worth * (left_behind + if is_near_enemy { self.weights.press } else { 0.12 }) + for_prize + 1.0
    }

    /// The combat that a hero should join: the closest-run of those that his side is winning.
    fn combat_to_join(&self, id: CharacterId) -> Option<UnitId> {
        let (field, commander) = (self.field, self.field.commander(id));
        if commander.rank == Kind::General || commander.character.attacks == 0 || commander.personality.never_joins {
            return None;
        }
        let lead = |unit: UnitId| {
            let enemy = field.enemies_touching(unit).first()?;
            let (dealt, taken) = self.estimates.hits(
                &field[unit],
                &field[enemy],
                Clash::frontal(&field[unit], &field[enemy], self.outlook[enemy].is_in_cover, 0.0),
            );
            Some(dealt - taken).filter(|&lead| lead >= self.weights.join && field[unit].stands > 1)
        };
        let is_open = |unit: UnitId| {
            field.may_join(id, unit)
                && field.joined_to(unit).next().is_none()
                && field[unit].rect.distance_to(field[id].at) <= field.character_pace(id)
        };
        let fighting = (field.troops(field[id].side) & field.engaged).those(is_open);
        fighting.least(|unit| lead(unit).unwrap_or(f32::MAX)).filter(|found| found.1 < f32::MAX).map(|found| found.0)
    }
}

impl General for Standard {
    fn prefers_other_edge(&mut self, field: &Field) -> bool {
        preparation::prefers_other_edge(field)
    }

    fn change_terrain(&mut self, field: &Field, may_only_move: bool) -> Option<TerrainChange> {
        preparation::change_terrain(field, self.side, may_only_move)
    }

    fn deploy(&mut self, field: &Field, waiting: UnitSet, zone: &Zone) -> Placings {
        preparation::deploy(field, self.side, &self.weights, waiting, zone)
    }

    fn post(&mut self, field: &Field, character: CharacterId) -> Option<Destination> {
        let is_in_play = field[character].status != Status::Waiting;
        if let Some(unit) = is_in_play.then(|| self.judge(field, |judge, _| judge.combat_to_join(character))).flatten()
        {
            return Some(Destination::Join(unit));
        }
        self.posts.get_or_insert_with(|| Posts::new(field, self.side)).choose(field, character)
    }

    fn fortify(&mut self, field: &Field) -> Option<usize> {
        preparation::fortify(field, self.side)
    }

    fn site_work(&mut self, field: &Field, ground: &Ground) -> Option<UnitId> {
        preparation::site_work(field, self.side, ground)
    }

    fn reposition(&mut self, field: &Field, count: usize, zone: &Zone) -> Placings {
        preparation::reposition(field, self.side, count, zone)
    }

    fn outflank(&mut self, field: &Field, count: usize) -> UnitSet {
        preparation::outflank(field, self.side, count)
    }

    fn entry(&mut self, field: &Field, side: Side, edges: &[Zone]) -> (usize, Vec2) {
        preparation::entry(field, self.side, side, edges)
    }

    fn begin_turn(&mut self, field: &Field) {
        self.review(field);
        self.sequence.clear();
        (self.considered, self.posts) = (UnitSet::EMPTY, None);
    }

    fn initiative(&mut self, field: &Field) -> Option<Initiative> {
        (field.troops(self.side) - self.considered - field.engaged).iter().find_map(|id| {
            self.considered.add(id);
            self.judge(field, |judge, _| judge.initiative(id))
        })
    }

    fn homes_back(&mut self, _: &Field, unit: UnitId) -> bool {
        self.outlook[unit].prize == 0.0
    }

    fn order(&mut self, field: &Field, last: Option<OrderChoice>) -> Option<OrderChoice> {
        let Weights { least_chance, patience, later_character, .. } = self.weights;
        let choice = self.judge(field, |judge, sequence| {
            let plan = |units, further| judge.plan(units, false, further);
            sequence.next(
                field,
                last,
                Habits { least_chance, patience, later_character },
                |units| judge.urgency(units),
                plan,
            )
        });
        self.ordered = choice.map_or(UnitSet::EMPTY, |choice| choice.units);
        choice
    }

    /// He keeps a re-roll for an order that matters, and is less choosy as the game runs out.
    fn rerolls(&mut self, field: &Field, _: OrderChoice, test: OrderTest, result: Order) -> bool {
        let gain = test.chance() * (self.sequence.gain + 0.5 * self.sequence.still_waiting());
        result == Order::Blundered || gain > self.weights.reroll_gain * (outlook::turns_left(field) / 4.0).min(1.0)
    }

    fn manoeuvre(&mut self, field: &Field, units: UnitSet, is_halved: bool) -> Option<Move> {
        // A unit that a spell moves is no part of the last order.
        let charged = if (units - self.ordered).is_empty() { self.ordered & field.engaged } else { UnitSet::EMPTY };
        self.judge(field, |judge, sequence| {
            if let Some(planned) = sequence.planned(units, is_halved) {
                return Some(planned);
            }
            let behind = (!charged.is_empty()).then(|| judge.come_up_behind(units, charged)).flatten();
            // The front rank charges before the rear comes up to support it.
            match (judge.plan(units, is_halved, 0.0), behind) {
                (Plan::Move { first: first @ Move::Charge(_), .. }, _) | (Plan::Move { first, .. }, None) => {
                    Some(first)
                }
                (_, behind) => behind.map(Move::March),
            }
        })
    }

    fn spell(&mut self, field: &Field, wizard: CharacterId) -> Option<Cast> {
        self.sequence.clear();
        self.ordered = UnitSet::EMPTY;
        spells::best(field, wizard)
    }

    fn follow_up(&mut self, field: &Field, unit: UnitId, options: &[FollowUp]) -> Option<usize> {
        self.judge(field, |judge, _| judge.follow_up(unit, options))
    }

    fn reform(&mut self, field: &Field, unit: UnitId) -> Option<Vec2> {
        shared::facing_nearest_enemy(field, unit)
    }
}
