//! The racial modifiers, laid out as the article has them.

use super::{Mark, Panel};
use crate::rules::Race;
use crate::rules::strategy::Strategy;

/// Stands between a cell's old value and its new one.
pub const CHANGED: char = '→';

/// The table of the races `after`, unless it is that of the races `before`.
pub fn racial_table(title: &str, before: &[Race], after: &[Race]) -> Option<Panel> {
    let old_row = |race: &Race| before.iter().find(|old| old.id == race.id).map(|old| old.modifiers);
    if after.iter().all(|race| old_row(race) == Some(race.modifiers)) {
        return None;
    }
    let signed = |dice: i32| if dice == 0 { "0".to_owned() } else { format!("{dice:+}") };
    let cell = |(old, new): (i32, i32)| match new {
        _ if old != new => format!("{}{CHANGED}{}", signed(old), signed(new)),
        0 => String::new(),
        _ => signed(new),
    };
    let mut panel = Panel::new(Mark::Table, title, "race", Strategy::ALL.map(Strategy::title));
    for race in after {
        let old = old_row(race);
        let label = if old.is_some() { race.label().to_owned() } else { format!("{} (new)", race.label()) };
        panel.add(label, old.unwrap_or_default().into_iter().zip(race.modifiers).map(cell));
    }
    Some(panel)
}
