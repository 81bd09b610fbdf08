//! What the winner of a strategy gets: the rows of the rules, turned into things to do.

use crate::chance::UNREACHABLE;
use crate::rules::Rules;
use crate::rules::strategy::{Chooser, EffectKind, Role, Strategy};
use crate::side::Side;

/// An effect as it falls in one contest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Consequence {
    pub kind: EffectKind,
    /// Whom it acts on: the loser for harm, the winner for gain.
    pub side: Side,
    pub times: i32,
    /// For `Losses`: each unit leaves for the reserve on this or more.
    pub need: i32,
    /// Who picks the unit or character, where one is picked.
    pub chooser: Side,
}

impl Consequence {
    /// An effect on `side`, as the first row of the rules that has one of its kind gives it.
    pub fn usual(rules: &Rules, kind: EffectKind, side: Side) -> Self {
        let rows = Strategy::ALL.into_iter().flat_map(|strategy| &rules.consequences[strategy].0);
        let printed = rows.flat_map(|row| &row.1).find(|effect| effect.effect == kind);
        let is_picked_by_owner =
            printed.and_then(|effect| effect.chooser).map_or(!is_harm(kind), |chooser| chooser == Chooser::Owner);
        Self {
            kind,
            side,
            times: printed.and_then(|effect| effect.count).unwrap_or(1),
            need: printed.and_then(|effect| effect.need).unwrap_or(UNREACHABLE),
            chooser: if is_picked_by_owner { side } else { side.other() },
        }
    }

    /// Whoever picks does so in his own interest, so the contest's winner picks the dearest and its loser the cheapest.
    pub fn picks_dearest(&self) -> bool {
        (self.chooser != self.side) == is_harm(self.kind)
    }
}

/// Whether an effect acts on the loser of its contest.
pub fn is_harm(kind: EffectKind) -> bool {
    use EffectKind::*;
    matches!(kind, Losses | UnitDelayed | UnitDestroyed | ItemLost | CharacterDelayed | GeneralWeakened)
}

/// The consequences, in order, of a strategy that the first side won by `margin`, or lost if that is negative.
pub fn consequences(
    rules: &Rules,
    strategy: Strategy,
    margin: i32,
    attacker: Side,
) -> impl Iterator<Item = Consequence> {
    let effects = if margin == 0 { &[][..] } else { &rules.consequences[strategy].row(margin.abs()).1 };
    let winner = Side::ahead_by(margin).unwrap_or_default();
    let role = if winner == attacker { Role::Attacker } else { Role::Defender };
    effects.iter().filter_map(move |effect| {
        let is_for_role = effect.role.is_none_or(|only| only == role);
        // If the winner of Attack chooses to defend, nobody takes losses.
        let is_waived = effect.effect == EffectKind::Losses && role == Role::Defender;
        let times = effect.count.unwrap_or(1) * if effect.per_success { margin.abs() } else { 1 };
        let side = if is_harm(effect.effect) { winner.other() } else { winner };
        let chooser = match effect.chooser {
            Some(Chooser::Owner) => side,
            Some(Chooser::Enemy) => side.other(),
            None => winner,
        };
        let need = effect.need.unwrap_or(UNREACHABLE);
        (is_for_role && !is_waived && times > 0).then_some(Consequence {
            kind: effect.effect,
            side,
            times,
            need,
            chooser,
        })
    })
}

/// The least margin with the same consequences, so that equal outcomes merge.
pub fn least_equal_margin(rules: &Rules, strategy: Strategy, margin: i32) -> i32 {
    if margin == 0 {
        return 0;
    }
    let (band, effects) = rules.consequences[strategy].row(margin.abs());
    if effects.iter().any(|effect| effect.per_success) { margin } else { band.low * margin.signum() }
}
