//! The plans that `search` chooses among: his usual play, and some departures from it.

use super::super::weights::Weights;

pub type Plan = fn(&mut Weights);

/// The usual play comes first.
pub const PLANS: [Plan; 8] = [
    |_| {},
    want_objectives,
    charge_freely,
    hold_charges,
    keep_out_of_reach,
    press_on,
    seek_charges,
    lead_from_the_front,
];

fn want_objectives(weights: &mut Weights) {
    weights.objective *= 3.0;
    weights.horse_duty = 0.1;
}

fn charge_freely(weights: &mut Weights) {
    weights.least_charge -= 60.0;
}

fn hold_charges(weights: &mut Weights) {
    weights.least_charge += 90.0;
}

fn keep_out_of_reach(weights: &mut Weights) {
    weights.least_charge += 25.0;
    weights.threat *= 4.0;
    weights.evade *= 0.5;
}

fn press_on(weights: &mut Weights) {
    weights.horse_pull *= 4.0;
    weights.flyer_pull *= 3.0;
    weights.foot_pull *= 3.0;
    weights.missile_pull *= 3.0;
}

fn seek_charges(weights: &mut Weights) {
    weights.prey *= 3.0;
    weights.prey_now *= 3.0;
    weights.patience *= 0.3;
    weights.general_patience *= 0.3;
}

fn lead_from_the_front(weights: &mut Weights) {
    (weights.join, weights.join_range) = (-5.0, 40.0);
    weights.charge_order *= 2.0;
}
