//! A general who tries several plans for each turn, plays each on through the enemy's reply, and takes the best.
//!
//! The competent general plays the plans, and plays the enemy in the rollouts. They use dice of his own, the same
//! for every plan.

mod evaluation;
mod plans;

pub use evaluation::{Feature, Features};
use plans::{PLANS, Plan};

use super::standard::Standard;
use super::weights::{ByRole, WeightFile};
use crate::battle::field::{Cast, Field, Pose, Zone};
use crate::battle::general::{Destination, FollowUp, General, Initiative, Move, OrderChoice, Placings, TerrainChange};
use crate::battle::geometry::Vec2;
use crate::battle::play_ahead;
use crate::battle::set::{CharacterId, UnitId, UnitSet};
use crate::chance::GameDice;
use crate::game::tabletop::command::{Order, OrderTest};
use crate::rules::terrain::Ground;
use crate::side::Side;

/// The rollouts that each plan gets in each heat. After a heat, the worse half of the plans drop out.
const HEATS: [u64; 3] = [3, 4, 4];
/// In victory points over all its rollouts. The usual play is the better guess where the dice blur everything.
const HEAD_START: f32 = 60.0;
/// What the position counts for after his turn, and after the enemy's.
const TURNS_AHEAD: [f32; 2] = [0.3, 0.7];
/// About what breaking the enemy is worth, in victory points.
const BREAK: f32 = 2200.0;

pub struct Search<'a> {
    side: Side,
    weights: &'a WeightFile,
    dice: GameDice,
    /// Plays the plan that he has chosen.
    deputy: Standard,
    /// With this he only watches: he plays as `standard` does, and notes each position that he meets.
    pub positions: Option<Vec<Features>>,
}

impl<'a> Search<'a> {
    pub fn new(side: Side, weights: &'a WeightFile, dice: GameDice) -> Self {
        Self { side, weights, dice, deputy: Standard::new(side, weights.standard), positions: None }
    }

    fn best_plan(&mut self, field: &Field) -> Plan {
        let (seed, mut played) = (self.dice.index(1 << 30) as u64, 0);
        let mut runners = PLANS.map(|plan| (plan, 0.0)).to_vec();
        runners[0].1 = HEAD_START;
        for rollouts in HEATS {
            for (plan, total) in &mut runners {
                for rollout in played..played + rollouts {
                    *total += self.roll_out(field, *plan, (seed, rollout));
                }
            }
            played += rollouts;
            runners.sort_by(|a, b| b.1.total_cmp(&a.1));
            runners.truncate(runners.len().div_ceil(2));
        }
        runners[0].0
    }

    fn weights_of(&self, field: &Field, plan: Plan) -> ByRole {
        let mut weights = *self.weights.standard.of(field, self.side);
        plan(&mut weights);
        ByRole { attacker: weights, defender: weights }
    }

    /// The lead that one rollout promises. The look after his own turn is less sure, but has less luck in it.
    fn roll_out(&mut self, field: &Field, plan: Plan, dice: (u64, u64)) -> f32 {
        self.deputy.estimates(field);
        let weights = |side| if side == self.side { self.weights_of(field, plan) } else { self.weights.standard };
        let [mut first, mut second] = Side::BOTH.map(|side| self.deputy.colleague(side, weights(side)));
        let (mut shares, mut lead) = (TURNS_AHEAD.iter(), 0.0);
        let look = |ahead: &Field| lead += shares.next().unwrap_or(&0.0) * self.evaluate(ahead);
        play_ahead(field, [&mut first, &mut second], dice, TURNS_AHEAD.len() as u32, look);
        lead
    }

    /// The lead in victory points that he can expect from here.
    fn evaluate(&mut self, field: &Field) -> f32 {
        match field.breaker() {
            Some(breaker) => BREAK * if breaker == self.side { 1.0 } else { -1.0 },
            None => self.features(field).iter().zip(self.weights.search.0).map(|(value, weight)| value * weight).sum(),
        }
    }

    fn features(&mut self, field: &Field) -> Features {
        evaluation::features(field, self.side, &self.weights.standard.attacker, &self.deputy.estimates(field))
    }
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
        match self.positions.take() {
            Some(mut positions) => {
                positions.push(self.features(field));
                self.positions = Some(positions);
            }
            None => {
                let plan = self.best_plan(field);
                self.deputy.weights = self.weights_of(field, plan);
            }
        }
        self.deputy.begin_turn(field);
    }

    delegate! {
        prefers_other_edge() -> bool;
        change_terrain(may_only_move: bool) -> Option<TerrainChange>;
        hide(unit: UnitId) -> Option<Pose>;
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
