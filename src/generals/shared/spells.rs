//! Choosing a spell by what it is likely to gain, in points.

use crate::battle::field::{Cast, Field};
use crate::battle::set::{CharacterId, UnitId};
use crate::rules::magic::{Charm, Spell, SpellKind};

/// About what one more attack is worth.
const POINTS_AN_ATTACK: f32 = 4.0;

pub fn best(field: &Field, wizard: CharacterId) -> Option<Cast> {
    let mut best = None;
    for (index, spell) in field.spells(field[wizard].side).iter().enumerate() {
        let (targets, chance) = (field.spell_targets(wizard, index), (7 - spell.need) as f32 / 6.0);
        let on_all = (spell.on_all || spell.kind == SpellKind::Gloom)
            .then(|| targets.iter().map(|target| gain(field, spell, target)).sum::<f32>());
        for target in targets {
            let cast = Cast { spell: index, target };
            let value = chance * on_all.unwrap_or_else(|| gain(field, spell, target));
            let is_better = |value: f32| value > best.map_or(0.0, |(_, best)| best);
            if is_better(value) && field.may_cast(wizard, cast) {
                let value = if spell.kind == SpellKind::Line {
                    chance * gain_of_line(field, wizard, spell, cast)
                } else {
                    value
                };
                best = if is_better(value) { Some((cast, value)) } else { best };
            }
        }
    }
    best.map(|(cast, _)| cast)
}

fn gain_of_line(field: &Field, wizard: CharacterId, spell: &Spell, cast: Cast) -> f32 {
    let signed = |id: UnitId| gain(field, spell, id) * if field[id].side == field[wizard].side { -1.5 } else { 1.0 };
    field.under_line(wizard, cast).iter().map(signed).sum()
}

fn gain(field: &Field, spell: &Spell, target: UnitId) -> f32 {
    let unit = &field[target];
    let (worth, stands, is_engaged) = (unit.worth(), unit.stands as f32, field.engaged.has(target));
    let is_close = || field.has_enemy_within(target, field.full_pace(target).min(30.0));
    let from_hits = || {
        let unsaved = if spell.ignores_armour { 1.0 } else { (field.armour(target) - 1) as f32 / 6.0 };
        spell.dice.unwrap_or(0).max(2) as f32 * 0.5 * unsaved * unit.points_a_stand() / unit.stats.hits as f32
    };
    match (spell.kind, spell.charm) {
        (SpellKind::Bolt | SpellKind::Line | SpellKind::Blast, _) => from_hits() * if is_engaged { 1.3 } else { 0.8 },
        (SpellKind::Strike, _) => 1.5 * from_hits(),
        (SpellKind::Move, _) if unit.weapon().is_none() && is_close() => 0.2 * worth,
        (SpellKind::Move, _) => 0.04 * worth,
        (SpellKind::Gloom, _) => 0.03 * worth,
        (SpellKind::Summon, _) => 35.0,
        (SpellKind::Frenzy, _) => 4.0 * POINTS_AN_ATTACK,
        (SpellKind::Push, _) if !unit.pieces.and(field.table.sorts.objectives).is_empty() => 30.0,
        (SpellKind::Push, _) => 0.08 * worth,
        (SpellKind::Volley, _) if is_close() => 8.0,
        (SpellKind::Heal, _) => unit.points_a_stand(),
        (SpellKind::Freeze, _) => (6 - unit.stats.hits).max(0) as f32 / 6.0 * unit.points_a_stand(),
        (_, Some(Charm::OneMoreDie)) => 1.5 * POINTS_AN_ATTACK,
        (_, Some(charm)) if charm.lasts_one_combat() => stands * POINTS_AN_ATTACK * 1.5 + 0.02 * worth,
        (_, Some(charm)) if charm.is_harmful() && !is_engaged && is_close() => 0.12 * worth,
        (_, Some(_)) if !is_engaged && is_close() => 0.04 * worth,
        _ => 0.0,
    }
}
