//! A general who tries several plans for each turn, plays each on for a turn and the enemy's reply, and takes the best.
//!
//! A plan is the competent general in one mood. The rollouts use his own dice, the same for every plan.

use super::standard::Standard;
use super::standard::estimates::{Clash, Estimates};
use super::standard::outlook::{prizes, turns_left};
use super::weights::{Evaluation, WeightFile, Weights};
use crate::battle::field::{Cast, Field, Status, Zone};
use crate::battle::general::{Destination, FollowUp, General, Initiative, Move, OrderChoice, Placings, TerrainChange};
use crate::battle::geometry::Vec2;
use crate::battle::play_ahead;
use crate::battle::set::{CharacterId, UnitId, UnitSet};
use crate::chance::GameDice;
use crate::game::tabletop::command::{Order, OrderTest};
use crate::rules::terrain::Ground;
use crate::side::Side;

/// The rollouts that each plan gets in each heat. After a heat, the worse half of the plans drop out.
const HEATS: [u64; 3] = [3, 4, 6];
/// His turn and the enemy's.
const TURNS_AHEAD: u32 = 2;
/// About what breaking the enemy is worth, in victory points.
const BREAK: f32 = 2200.0;

pub struct Search<'a> {
    side: Side,
    weights: &'a WeightFile,
    dice: GameDice,
    /// Plays the plan that he has chosen.
    deputy: Standard,
}

fn plans(file: &WeightFile) -> [Weights; 8] {
    let usual = file.standard;
    let wary = |by: f32| Weights {
        attacker_threat: usual.attacker_threat * by,
        defender_threat: usual.defender_threat * by,
        ..usual
    };
    [
        usual,
        file.bold,
        file.steady,
        Weights { least_charge: usual.least_charge + 45.0, ..wary(2.5) },
        Weights { least_charge: usual.least_charge - 35.0, prey: 2.0 * usual.prey, ..wary(0.2) },
        Weights { objective: 3.0 * usual.objective, horse_objective: 1.0, hold: 2.0 * usual.hold, ..usual },
        Weights { objective: 0.2 * usual.objective, hunt: 2.0 * usual.hunt, patience: 0.0, ..usual },
        Weights { horse_pull: 0.0, flyer_pull: 0.0, foot_pull: 0.0, evade: 0.3 * usual.evade, ..wary(1.5) },
    ]
}

impl<'a> Search<'a> {
    pub fn new(side: Side, weights: &'a WeightFile, dice: GameDice) -> Self {
        Self { side, weights, dice, deputy: Standard::new(side, weights.standard) }
    }

    fn best_plan(&mut self, field: &Field) -> Weights {
        let (estimates, seed) = (self.deputy.estimates(field), self.dice.index(1 << 30) as u64);
        let mut runners = plans(self.weights).map(|plan| (plan, 0.0)).to_vec();
        let mut played = 0;
        for rollouts in HEATS {
            for (plan, total) in &mut runners {
                for rollout in played..played + rollouts {
                    let mut generals = Side::BOTH.map(|side| {
                        self.deputy.colleague(side, if side == self.side { *plan } else { self.weights.standard })
                    });
                    let [first, second] = &mut generals;
                    let ahead = play_ahead(field, [first, second], (seed, rollout), TURNS_AHEAD);
                    *total += evaluate(&ahead, self.side, self.weights, &estimates);
                }
            }
            played += rollouts;
            runners.sort_by(|a, b| b.1.total_cmp(&a.1));
            runners.truncate(runners.len().div_ceil(2));
        }
        runners[0].0
    }
}

/// The lead in victory points that a side can expect from here.
fn evaluate(field: &Field, side: Side, file: &WeightFile, estimates: &Estimates) -> f32 {
    if let Some(breaker) = field.breaker() {
        return if breaker == side { BREAK } else { -BREAK };
    }
    let Evaluation { strength, nearness_to_break, objectives_held, objectives_near, prospects } = file.search;
    // As the game runs out, what is held counts in full, and what might yet happen for nothing.
    let future = if field.is_over { 0.0 } else { (turns_left(field) / 3.0).min(1.0) };
    let worth_of = |army: Side| {
        let scored = field.casualties_by(army).victory_points(&field.rules.objectives) + field.mission_points(army);
        let present = field.hosts[army].units.iter().filter(|&id| field[id].status != Status::Destroyed);
        let lost = field.half_units_lost(army) as f32 / (2 * field.hosts[army].break_point) as f32;
        let to_come = (strength - 1.0) * present.map(|id| field[id].worth()).sum::<f32>()
            - nearness_to_break * lost * lost
            + prospects * charges_in_prospect(field, army, &file.standard, estimates);
        scored as f32 + future * to_come
    };
    let mut lead = worth_of(side) - worth_of(side.other());
    for prize in prizes(field, side) {
        let held = prize
            .piece
            .and_then(|piece| field.holder(piece))
            .map_or(0.0, |holder| if holder == side { 1.0 } else { -1.0 });
        let presence = |army: Side| {
            field
                .troops(army)
                .iter()
                .map(|id| field[id].worth() * 400.0 / (400.0 + field[id].rect.centre.distance_squared(prize.at)))
                .sum::<f32>()
        };
        let (own, enemy) = (presence(side), presence(side.other()));
        lead += prize.worth
            * (held * (1.0 - future + future * objectives_held)
                + future * objectives_near * (own - enemy) / (own + enemy + 50.0));
    }
    lead
}

/// What a side's units stand to gain from the best charge that each has in reach. The side to move counts for more.
fn charges_in_prospect(field: &Field, side: Side, weights: &Weights, estimates: &Estimates) -> f32 {
    let best = |id: UnitId| {
        let (unit, prey) = (&field[id], field.enemies_in_arc(id, field.charge_pace(id).min(30.0), false));
        let value = |enemy: UnitId| {
            estimates.value(
                weights,
                [unit, &field[enemy]],
                [unit.worth(), field[enemy].worth()],
                Clash::frontal(unit, &field[enemy], false, 0.0),
            )
        };
        prey.iter().map(value).fold(0.0, f32::max)
    };
    field.troops(side).iter().map(best).sum::<f32>() * if side == field.active { 1.0 } else { 0.4 }
}

/// Passes each decision on to the deputy.
macro_rules! delegate {
    ($($name:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)+) => {
        $(fn $name(&mut self, field: &Field, $($argument: $kind),*) -> $answer {
            self.deputy.$name(field, $($argument),*)
        })+
    };
}

impl General for Search<'_> {
    fn begin_turn(&mut self, field: &Field) {
        self.deputy.weights = self.best_plan(field);
        self.deputy.begin_turn(field);
    }

    delegate! {
        prefers_other_edge() -> bool;
        change_terrain(may_only_move: bool) -> Option<TerrainChange>;
        deploy(waiting: UnitSet, zone: &Zone) -> Placings;
        post(character: CharacterId) -> Option<Destination>;
        fortify() -> Option<usize>;
        site_work(ground: &Ground) -> Option<UnitId>;
        reposition(count: usize, zone: &Zone) -> Placings;
        outflank(count: usize) -> UnitSet;
        entry(side: Side, edges: &[Zone]) -> (usize, Vec2);
        initiative() -> Option<Initiative>;
        homes_back(unit: UnitId) -> bool;
        order(last: Option<OrderChoice>) -> Option<OrderChoice>;
        rerolls(order: OrderChoice, test: OrderTest, result: Order) -> bool;
        manoeuvre(units: UnitSet, is_halved: bool) -> Option<Move>;
        spell(wizard: CharacterId) -> Option<Cast>;
        follow_up(unit: UnitId, options: &[FollowUp]) -> Option<usize>;
        reform(unit: UnitId) -> Option<Vec2>;
    }
}
