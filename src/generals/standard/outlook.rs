//! What the general takes in at the start of his turn: the enemy, the objectives, and each unit's mission.

use arrayvec::ArrayVec;

use super::super::shared::body::Body;
use super::super::shared::{Arm, brigades};
use super::super::weights::Weights;
use super::estimates::{Clash, Estimates, stake};
use crate::battle::field::Field;
use crate::battle::geometry::Vec2;
use crate::battle::scenario::{CAPTURE_RANGE, COUNTER_POINTS, Counter, Goal, MOST_COUNTERS};
use crate::battle::set::{UnitId, UnitSet};
use crate::game::strategy::objectives::Objective;
use crate::game::tabletop::combat::has_support;
use crate::side::Side;

/// A place that is worth victory points.
#[derive(Debug, Clone, Copy)]
pub struct Prize {
    pub at: Vec2,
    /// The objective's piece. Any other prize is taken by being within `radius` of it.
    pub piece: Option<usize>,
    pub radius: f32,
    pub worth: f32,
    /// It pays for every unit there, and not only for the first.
    pub draws_all: bool,
}

pub type Prizes = ArrayVec<Prize, { MOST_COUNTERS + 4 }>;

pub fn prizes(field: &Field, side: Side) -> Prizes {
    let (numbers, scenario) = (&field.rules.objectives, &field.scenario);
    let objective = |(piece, which): (usize, Objective)| {
        let shape = &field.table.pieces()[piece].shape;
        let worth = [numbers.near, numbers.mid, numbers.far][which as usize] as f32 * 3.5 * numbers.dice as f32;
        Prize { at: shape.centre, piece: Some(piece), radius: shape.radius, worth, draws_all: false }
    };
    let mut prizes: Prizes = field.table.objectives().map(objective).collect();
    let spot = |at, radius, worth, draws_all| Prize { at, piece: None, radius, worth, draws_all };
    prizes.extend(scenario.marker.map(|at| spot(at, CAPTURE_RANGE - 4.0, 500.0, true)));
    for counter in scenario.counters.iter().filter(|_| field.wants_counters(side)) {
        if let Counter::Lying(at) = *counter {
            prizes.push(spot(at, 2.0, 3.0 * COUNTER_POINTS as f32, false));
        }
    }
    prizes
}

#[derive(Debug, Clone, Copy)]
pub enum Mission {
    /// By its place among the prizes.
    Take(usize),
    Attack(UnitId),
    /// Make for the table edge that lies this way.
    Leave(Vec2),
    None,
}

/// An enemy unit, or one of the general's own, as it stands at the start of his turn.
#[derive(Debug, Clone, Copy)]
pub struct Seen {
    pub stake: f32,
    pub pace: f32,
    pub is_in_cover: bool,
    /// The stands that would support it if it were charged.
    pub support: f32,
    /// The worth of the prize that it is at.
    pub prize: f32,
    pub mission: Mission,
}

#[derive(Clone, Default)]
pub struct Outlook {
    seen: Vec<Seen>,
    pub prizes: Prizes,
    /// How much objectives count now: more as the game nears its end.
    pub urgency: f32,
}

impl std::ops::Index<UnitId> for Outlook {
    type Output = Seen;

    #[inline]
    fn index(&self, id: UnitId) -> &Seen {
        &self.seen[id.index()]
    }
}

/// About how many more turns the game has, this one included.
pub fn turns_left(field: &Field) -> f32 {
    let length = &field.rules.length;
    match field.scenario.length {
        Some(turns) => (if turns > 0 { turns } else { 6 } - field.clock.turn + 1).max(1) as f32,
        None => ((length.target - field.clock.tally()) as f32 / (3.5 * length.dice as f32) + 0.4).max(1.0),
    }
}

impl Prize {
    #[inline]
    pub fn is_held_by(&self, field: &Field, id: UnitId) -> bool {
        self.piece
            .map_or_else(|| field[id].rect.distance_to(self.at) <= self.radius, |piece| field[id].pieces.has(piece))
    }

    #[inline]
    pub fn contains(&self, field: &Field, point: Vec2) -> bool {
        self.piece.map_or_else(
            || point.distance(self.at) <= self.radius,
            |piece| field.table.pieces()[piece].shape.contains(point),
        )
    }
}

impl Outlook {
    pub fn review(&mut self, field: &Field, side: Side, weights: &Weights, estimates: &Estimates) {
        self.prizes = prizes(field, side);
        self.urgency = 1.0 + weights.lateness * 2.0 / turns_left(field);
        let blank =
            Seen { stake: 0.0, pace: 0.0, is_in_cover: false, support: 0.0, prize: 0.0, mission: Mission::None };
        self.seen.clear();
        self.seen.resize(field.units.len(), blank);
        for army in Side::BOTH {
            let units_to_go =
                (field.hosts[army].break_point as f32 - field.half_units_lost(army) as f32 / 2.0).max(1.0);
            let break_worth = weights.break_worth * (0.5 + 3.0 / units_to_go);
            let infantry = field.troops(army).those(|id| has_support(&field[id].stats));
            for id in field.troops(army) {
                let unit = &field[id];
                let may_be_covered = !unit.pieces.is_empty() || infantry.has(id);
                let neighbours = if infantry.has(id) { (field.contacts(id) & infantry).len() } else { 0 };
                self.seen[id.index()] = Seen {
                    stake: stake(field, id, break_worth),
                    pace: field.charge_pace(id),
                    is_in_cover: may_be_covered
                        && !field
                            .cover_of_stand(id, &unit.rect, unit.rect.front() + unit.rect.facing, false)
                            .is_in_the_open,
                    support: (1.5 * neighbours as f32).min(3.5),
                    prize: self
                        .prizes
                        .iter()
                        .filter(|prize| prize.is_held_by(field, id))
                        .map(|prize| prize.worth)
                        .sum(),
                    ..blank
                };
            }
        }
        self.give_missions(field, side, weights, estimates);
    }

    /// Each objective draws the brigade that suits it best, and draws others less. The rest go after the enemy.
    fn give_missions(&mut self, field: &Field, side: Side, weights: &Weights, estimates: &Estimates) {
        let (mut open, mut calls) = (ArrayVec::<UnitSet, 128>::new(), ArrayVec::<Call, 256>::new());
        for units in brigades::all(field, field.troops(side) - field.engaged) {
            let body = Body::new(field, units, false);
            let (mission, merit) = self.best_attack(field, &body, weights, estimates);
            units.iter().for_each(|id| self.seen[id.index()].mission = mission);
            for (index, prize) in self.prizes.iter().enumerate() {
                let Some((appeal, cost)) = appeal_of(field, &body, prize, weights) else { continue };
                let call = Call { brigade: open.len(), prize: index, appeal, cost: cost + merit };
                if call.gain(prize.worth) > 0.0 && !calls.is_full() {
                    calls.push(call);
                }
            }
            open.push(units);
        }
        let mut draws: ArrayVec<f32, { MOST_COUNTERS + 4 }> = self.prizes.iter().map(|prize| prize.worth).collect();
        loop {
            calls.retain(|call| call.gain(draws[call.prize]) > 0.0);
            let by_gain = |a: &&Call, b: &&Call| a.gain(draws[a.prize]).total_cmp(&b.gain(draws[b.prize]));
            let Some(&Call { brigade, prize, .. }) = calls.iter().max_by(by_gain) else { break };
            draws[prize] *= if self.prizes[prize].draws_all { 0.9 } else { weights.crowding.clamp(0.0, 0.95) };
            open[brigade].iter().for_each(|id| self.seen[id.index()].mission = Mission::Take(prize));
            calls.retain(|call| call.brigade != brigade);
        }
    }

    fn best_attack(&self, field: &Field, body: &Body, weights: &Weights, estimates: &Estimates) -> (Mission, f32) {
        let (lead, own) = (&field[body.lead], &self[body.lead]);
        if let Some(heading) = field.way_out(body.lead) {
            let to_edge = field.table.size.y / 2.0 - (body.centre - field.table.size * 0.5).dot(heading);
            let is_advancing = field.hosts[lead.side].mission.goal == Some(Goal::Advance);
            if !is_advancing || to_edge < body.pace * 1.3 * turns_left(field) {
                return (Mission::Leave(heading), 1000.0);
            }
        }
        let slowness = weights.distance * 20.0 / body.pace.clamp(10.0, 60.0);
        let cost = |enemy: UnitId| {
            let (unit, seen) = (&field[enemy], &self[enemy]);
            let clash = Clash::frontal(lead, unit, seen.is_in_cover, own.support - seen.support);
            let is_out_of_reach = !unit.pieces.and(field.table.untenable(&lead.stats)).is_empty();
            let charge = if is_out_of_reach {
                -lead.worth()
            } else {
                estimates.value(weights, [lead, unit], [own.stake, seen.stake], clash)
            };
            let prey = if lead.weapon().is_some() { charge.max(2.0 * estimates.volley(lead, unit)) } else { charge };
            slowness * unit.rect.centre.distance(body.centre) - weights.hunt * prey - weights.guard * seen.prize
        };
        field
            .enemies_of(body.lead)
            .least(cost)
            .map_or((Mission::None, -1000.0), |(enemy, cost)| (Mission::Attack(enemy), -cost))
    }
}

/// A prize's call for a brigade.
struct Call {
    brigade: usize,
    prize: usize,
    appeal: f32,
    /// The way there, and what the brigade could do instead.
    cost: f32,
}

impl Call {
    fn gain(&self, worth: f32) -> f32 {
        self.appeal * worth - self.cost
    }
}

/// The share of a prize's worth that counts for a brigade, and the cost of sending it; `None` if it cannot get there.
fn appeal_of(field: &Field, body: &Body, prize: &Prize, weights: &Weights) -> Option<(f32, f32)> {
    let (lead, arm) = (&field[body.lead], Arm::of(&field[body.lead]));
    let distance = (body.centre.distance(prize.at) - prize.radius * 0.5).max(0.0);
    let can_enter = prize.piece.is_none_or(|piece| !field.table.untenable(&lead.stats).has(piece));
    let turns = distance / (1.3 * body.pace.clamp(1.0, 60.0));
    let left = turns_left(field);
    if !can_enter || arm == Arm::Artillery || turns > left {
        return None;
    }
    // Troops that could be fighting are wasted on an objective until the game is nearly over.
    let suitability = if arm.is_infantry() || prize.draws_all {
        1.0
    } else {
        weights.horse_objective.max(1.0 - (left - turns) / 2.0)
    };
    let dearness = body.units.iter().map(|id| field[id].worth()).sum::<f32>() * 0.05;
    Some((weights.objective * suitability, weights.distance * distance * 20.0 / body.pace.clamp(10.0, 60.0) + dearness))
}
