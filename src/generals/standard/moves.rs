//! Choosing where a brigade goes: a few places are scored, and it takes the best that it can reach.

use arrayvec::ArrayVec;

use super::super::shared::Arm;
use super::super::shared::body::{Body, Place};
use super::super::shared::sequence::Plan;
use super::Judge;
use super::estimates::Clash;
use super::foes::{Foe, Foes, MOST_FOES, Prospects, Stance};
use super::outlook::{Mission, Prize};
use crate::battle::field::{March, Pose, Wheel};
use crate::battle::general::Move;
use crate::battle::geometry::{Vec2, direction};
use crate::battle::set::{UnitId, UnitSet};
use crate::battle::table::Pieces;
use crate::game::tabletop::combat::has_support;

/// How many places are checked for room before a brigade counts as blocked.
const PLACES_TRIED: usize = 7;
/// A move that gains less than this, in points, is not worth an order.
const LEAST_GAIN: f32 = 1.0;
/// Within this many cm of an enemy, a brigade faces it rather than the way that it is going.
const WARY_RANGE: f32 = 45.0;

/// All that a brigade's choice of a place depends on.
struct Survey<'a> {
    judge: &'a Judge<'a>,
    body: Body,
    foes: Foes,
    goal: Vec2,
    /// How near the goal it wants to be, and the worth of each cm until it is.
    standoff: f32,
    pull: f32,
    prize: Option<Prize>,
    /// The pieces that would cover it.
    shelters: Pieces,
    range: f32,
    /// The chance that it gets a further order this turn.
    further: f32,
}

impl Judge<'_> {
    /// What some units should do with an order. `further` is the chance that they get another after it.
    pub fn plan(&self, units: UnitSet, is_halved: bool, further: f32) -> Plan {
        if let Some(id) = units
            .iter()
            .find(|&id| matches!(self.outlook[id].mission, Mission::Leave(_)) && self.field.can_depart(id, is_halved))
        {
            return Plan::Move { gain: self.field[id].worth(), first: Move::Depart(id) };
        }
        if let Some((charge, gain)) = (!is_halved).then(|| self.best_charge(units)).flatten() {
            return Plan::Move { gain: gain * units.len().min(2) as f32 + 20.0, first: Move::Charge(charge) };
        }
        let survey = self.survey(Body::new(self.field, units, is_halved), further);
        let here = survey.score(survey.body.here(), self.outlook[survey.body.lead].is_in_cover);
        let mut places = survey.places();
        places.retain(|(score, _)| *score > here + LEAST_GAIN);
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_safe =
            |march: &March| march.steps().iter().all(|step| self.field.hazards_crossed(step.unit, step.to).is_empty());
        let reached = places
            .iter()
            .take(PLACES_TRIED)
            .find_map(|&(score, place)| Some((score, survey.body.march(self.field, place).filter(is_safe)?)));
        match reached {
            Some((score, march)) => Plan::Move { gain: score - here, first: Move::March(march) },
            None if places.is_empty() => Plan::Stay,
            None => Plan::Blocked,
        }
    }

    /// Brings up one of these units behind one of its brigade that has charged.
    pub fn come_up_behind(&self, units: UnitSet, charged: UnitSet) -> Option<March> {
        let (field, supports) = (self.field, |id: &UnitId| has_support(&self.field[*id].stats));
        let mut pairs = charged
            .iter()
            .filter(supports)
            .flat_map(|friend| units.iter().filter(supports).map(move |id| (id, friend)));
        pairs.find_map(|(id, friend)| field.walk(id, field.support_pose(id, friend), false))
    }

    fn survey(&self, body: Body, further: f32) -> Survey<'_> {
        let (field, weights, lead) = (self.field, self.weights, &self.field[body.lead]);
        let (arm, range) = (Arm::of(lead), lead.weapon().map_or(0.0, |weapon| weapon.range as f32));
        let hundreds = body.units.iter().map(|id| field[id].worth()).sum::<f32>() / 100.0;
        let pull = hundreds
            * match arm {
                Arm::Horse | Arm::Monster => weights.horse_pull,
                Arm::Foot => weights.foot_pull,
                Arm::Missile | Arm::Artillery => weights.missile_pull,
                Arm::Flyer => weights.flyer_pull,
            };
        let (goal, standoff, pull, prize) = match self.outlook[body.lead].mission {
            Mission::Take(index) => {
                let prize = self.outlook.prizes[index];
                (
                    prize.at,
                    prize.radius * 0.25,
                    pull + weights.objective_pull * prize.worth * self.outlook.urgency,
                    Some(prize),
                )
            }
            Mission::Attack(enemy) if field.on_table.has(enemy) => {
                let (rect, keeps_off) = (&field[enemy].rect, matches!(arm, Arm::Missile | Arm::Artillery));
                // A flyer comes down behind its prey, which cannot see it there.
                let goal = if arm == Arm::Flyer { rect.centre - rect.facing * 14.0 } else { rect.centre };
                (
                    goal,
                    if keeps_off {
                        range - 5.0
                    } else if arm == Arm::Flyer {
                        0.0
                    } else {
                        12.0
                    },
                    pull,
                    None,
                )
            }
            Mission::Leave(heading) => (body.centre + heading * 100.0, 0.0, 2.0 * pull, None),
            _ => (body.centre, 0.0, 0.0, None),
        };
        let table = &field.table;
        let is_shelter = |index: usize| {
            table.pieces()[index].shape.is_near(body.centre, body.pace)
                && table.cover(index, &lead.stats, false).drive_back_discount > 0
        };
        let shelters = if arm.is_infantry() {
            table.sorts.all.without(table.sorts.linear).those(is_shelter)
        } else {
            Pieces::default()
        };
        let near = field.near(body.centre, body.pace + range.max(50.0)) & field.enemies_of(body.lead);
        let mut foes = Foes::default();
        near.iter().take(MOST_FOES).for_each(|enemy| foes.push(self.foe(&body, enemy, !shelters.is_empty())));
        Survey { judge: self, body, foes, goal, standoff, pull, prize, shelters, range, further }
    }

    fn foe(&self, body: &Body, id: UnitId, may_shelter: bool) -> Foe {
        let (field, own, seen) = (self.field, &self.outlook[body.lead], &self.outlook[id]);
        let (lead, enemy, is_busy) = (&field[body.lead], &field[id], field.engaged.has(id));
        let (count, freedom) = (body.units.len() as f32, if is_busy { 0.3 } else { 1.0 });
        let in_the_open = self.danger(body.lead, id, false, own.support) * freedom;
        let in_cover = if may_shelter || own.is_in_cover {
            self.danger(body.lead, id, true, own.support) * freedom
        } else {
            in_the_open
        };
        let clash = Clash::frontal(
            lead,
            enemy,
            seen.is_in_cover,
            own.support * 0.6 - seen.support + self.weights.ally * (count - 1.0).min(2.0),
        );
        let can_charge =
            Arm::of(lead) != Arm::Artillery && enemy.pieces.and(field.table.untenable(&lead.stats)).is_empty();
        let prey = if can_charge {
            self.estimates.value(self.weights, [lead, enemy], [own.stake, seen.stake], clash).max(0.0)
        } else {
            0.0
        };
        Foe {
            at: enemy.rect.centre,
            facing: enemy.rect.facing,
            contact: body.depth + enemy.rect.half.y + 0.25 * enemy.rect.half.x,
            pace: seen.pace.min(45.0),
            danger: [in_the_open, in_cover],
            prey: prey * count.min(2.0),
            volley: if is_busy || lead.weapon().is_none() { 0.0 } else { count * self.estimates.volley(lead, enemy) },
            fire: if is_busy || enemy.weapon().is_none() { 0.0 } else { self.estimates.volley(enemy, lead) },
            range: enemy.weapon().map_or(0.0, |weapon| weapon.range as f32),
            refuge: field.table.untenable(&enemy.stats),
        }
    }
}

impl Survey<'_> {
    fn score(&self, place: Place, is_known_cover: bool) -> f32 {
        let (field, weights) = (self.judge.field, self.judge.weights);
        let shelter = self.shelters.those(|index| field.table.pieces()[index].shape.contains(place.centre));
        let is_covered = is_known_cover || !shelter.is_empty();
        let stance = Stance { place, pace: self.body.pace.min(45.0), range: self.range, is_covered, shelter };
        let Prospects { worst_threat, all_threats, fire, prey, volley } = self.foes.prospects(weights, &stance);
        // Troops who may get a further order strike before they are struck.
        let strikes_first = if prey > 0.0 { self.further } else { 0.0 };
        let caution = if field.attacker == field[self.body.lead].side {
            weights.attacker_threat
        } else {
            weights.defender_threat
        };
        let held = self.prize.filter(|prize| prize.contains(field, place.centre)).map_or(0.0, |prize| prize.worth);
        let to_go = (place.centre.distance(self.goal) - self.standoff).max(0.0);
        let is_blind = !shelter.and(field.table.sorts.blocking_sight).is_empty();
        weights.prey * prey * (1.0 + self.further) + weights.shooting * if is_blind { 0.0 } else { volley }
            - caution * (worst_threat + 0.25 * (all_threats - worst_threat)) * (1.0 - strikes_first)
            - weights.under_fire * if is_covered { 0.5 * fire } else { fire }
            - self.pull * to_go
            + weights.hold * held * self.judge.outlook.urgency
            + if is_covered && !self.foes.is_empty() { weights.cover } else { 0.0 }
    }

    /// The way to face at a point: towards the nearest enemy if it is close, and otherwise along `heading`.
    fn facing_at(&self, point: Vec2, heading: Vec2) -> Vec2 {
        let nearest = self.foes.nearest_from(point);
        let wanted = nearest
            .filter(|offset| offset.length() < WARY_RANGE.max(self.range))
            .map_or(heading, |offset| direction(offset, heading));
        // A slight turn costs pace and gains nothing.
        if wanted.dot(self.body.facing) > 0.93 { self.body.facing } else { wanted }
    }

    fn places(&self) -> ArrayVec<(f32, Place), 32> {
        let (field, body, mut places) = (self.judge.field, &self.body, ArrayVec::<_, 32>::new());
        let waypoint = body.waypoint(field, self.goal);
        let (heading, is_direct) = (direction(waypoint - body.centre, body.facing), waypoint == self.goal);
        let far = (body.centre.distance(waypoint) - if is_direct { self.standoff * 0.9 } else { 0.0 }).min(body.pace);
        let mut add = |place: Place, bonus: f32| {
            // On a detour, progress is towards the waypoint, although that may be no nearer the goal.
            let gained = |to: Vec2| body.centre.distance(to) - place.centre.distance(to);
            let detour = if is_direct { 0.0 } else { self.pull * (gained(waypoint) - gained(self.goal)) };
            if field.table.rect().contains(place.centre) {
                let _ = places.try_push((self.score(place, false) + detour + bonus, place));
            }
        };
        let going =
            |way: Vec2, length: f32| body.towards(way, length, self.facing_at(body.centre + way * length, heading));
        if far > 1.0 {
            for (index, swerve) in Body::SWERVES.into_iter().enumerate() {
                let shares: &[f32] = [&[1.0, 0.7, 0.45, 0.2][..], &[1.0, 0.5], &[0.8], &[0.6]][index.div_ceil(2)];
                shares.iter().for_each(|share| add(going(swerve.rotate(heading), far * share), 0.0));
            }
            // Straight on, without turning, is often the only way out of a crowd.
            add(body.towards(body.facing, far * 0.8, body.facing), 0.0);
        }
        if self.foes.is_empty() {
            return places;
        }
        add(going(heading, 0.0), 0.0);
        add(body.towards(-body.facing, body.pace.min(30.0) * 0.5, body.facing), 0.0);
        for index in self.shelters {
            let offset = field.table.pieces()[index].shape.centre - body.centre;
            add(going(direction(offset, heading), offset.length()), 0.0);
        }
        let lead = &field[body.lead];
        let friends = field.near(body.centre, body.pace) & field.troops(lead.side) & field.engaged;
        for friend in
            friends.iter().filter(|&friend| has_support(&lead.stats) && has_support(&field[friend].stats)).take(3)
        {
            let pose = field.support_pose(body.lead, friend);
            let turned = Wheel::between(lead.rect.centre, lead.rect.facing, pose.centre, pose.facing);
            let centre = turned.applied_to(Pose::line(body.centre, body.facing)).centre;
            add(Place { centre, facing: pose.facing }, self.judge.weights.support);
        }
        places
    }
}
