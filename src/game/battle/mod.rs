//! Warmaster's own orders, shooting and combat, with the hooks that the articles need.

pub mod combat;
pub mod command;
pub mod hazard;
pub mod orders;
pub mod shooting;
pub mod spell;
mod troop;

pub use troop::Troop;

use crate::error::{Result, ensure};
use crate::limits;

/// A 6 always hits, however many modifiers there are.
fn to_hit(need: i32) -> i32 {
    need.clamp(1, 6)
}

fn check_dice(name: &str, dice: i32) -> Result<()> {
    ensure!(
        dice <= limits::DICE,
        "{name} would roll {dice} dice, over the limit of {} a side; use fewer units or stands",
        limits::DICE
    );
    Ok(())
}
