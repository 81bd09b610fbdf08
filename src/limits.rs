//! Sizes past which input is refused. `docs/limits.md` lists them for users.

pub const DICE: i32 = 200;
pub const POOL: i32 = 30;
pub const TALLY_TARGET: i32 = 1_000;
pub const UNITS: i32 = 200;
/// With `UNITS`, this must fit the 256 bits of the widest set of pieces.
pub const CHARACTERS: i32 = 50;
/// In one army. It must stay below the 23 bits that the simulator counts points in.
pub const POINTS: i64 = 5_000_000;
/// A side, and a unit, in a whole battle.
pub const BATTLE_UNITS: i32 = 120;
pub const BATTLE_STANDS: i32 = 8;
/// The points of a built-in list.
pub const SMALLEST_ARMY: i32 = 500;
pub const LARGEST_ARMY: i32 = 5_000;
/// Of one kind of work, bought for a battle.
pub const FIELDWORK_SECTIONS: i32 = 24;
pub const RACES: usize = 100;
pub const TRIALS: u64 = 10_000_000_000_000;
pub const CASES: usize = 100_000;
pub const ROWS: usize = 10_000_000;
pub const FILE_BYTES: u64 = 10_000_000;
pub const NESTING: usize = 64;
/// Any other number in the rules, a profile or a list: the product of two still fits an `i32`.
pub const NUMBER: i32 = 10_000;
/// A job, a crossing or a bombardment that is not over by then counts as never over.
pub const TURNS: i32 = 500;
/// A combat stops after this many rounds, as it stands.
pub const ROUNDS: i32 = 100;
pub const THREADS: usize = 1_024;
