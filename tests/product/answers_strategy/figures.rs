//! Figures from outside this crate. `scripts/outside_strategy.py` works each one out, and fails if it differs.

pub const MEAN_TURNS: f64 = 6.475816279;
pub const SIX_OR_SEVEN_TURNS: f64 = 0.586848422;
pub const NEVER_ARRIVES: f64 = 0.274522114;
pub const NEVER_ARRIVES_AT_PLUS_ONE: f64 = 0.124016666;
pub const NEVER_ARRIVES_RESERVES_FIRST: f64 = 0.183014743;
pub const WINS_ON_D8: f64 = 0.828803182;
pub const WINS_REROLLING: f64 = 0.801014301;
pub const WINS_DOUBLING: f64 = 0.745908787;
pub const WINS_EXPLODING: f64 = 0.736124131;
pub const WINS_WITH_EVERY_CHANGE: f64 = 0.790919561;
pub const WINS_WITH_OWN_DIE: f64 = 0.167628361;
pub const MEAN_TURNS_ON_D8_REROLLING: f64 = 4.471680666;
pub const NEVER_ARRIVES_WITH_TURN_BONUS: f64 = 0.123776705;
pub const NEVER_ARRIVES_ON_D8_REROLLING: f64 = 0.088301858;
pub const MASSACRE_ON_D8_REROLLING: f64 = 0.909290481;
pub const NINE_OF_TEN: f64 = 0.235340487;
pub const NINE_OF_TEN_AGAINST_ANYONE: f64 = 0.114391268;
pub const CLUB_EXPECTED_WINS: f64 = 7.314453125;
pub const CLUB_NINE_WINS: f64 = 0.204520728;

// Chaos against the Empire, at the stated prices unless the name says otherwise.
pub const ADVANTAGE: f64 = 60.005;
pub const ADVANTAGE_WITH_SPREAD_POOLS: f64 = 58.920;
pub const ADVANTAGE_AS_ATTACKER: f64 = 80.267;
pub const ADVANTAGE_AS_DEFENDER: f64 = -37.619;
pub const ATTACKS_WHEN_CHOOSING: f64 = 0.423828125;
pub const SOLVED: f64 = 34.738;
pub const SOLVED_WITH_ROLE_AT_0: f64 = 88.939;
pub const SOLVED_WITH_ROLE_AT_MINUS_200: f64 = -4.155;
pub const SOLVED_WITH_CAP_OF_4: f64 = 59.331;
pub const SOLVED_BY_CONTESTS: f64 = -0.051269531;

pub const CHAOS_STANDING: f64 = 37.948;
pub const BRETONNIA_STANDING: f64 = -28.533;
pub const SPREAD: f64 = 66.481;
pub const CHAOS_LEAD_ENDS: f64 = -156.42;
