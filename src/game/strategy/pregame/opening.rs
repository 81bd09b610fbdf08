//! The seven contests in order, and who attacks.

use super::Pregame;
use crate::chance::{Dice, Log, Process, Step};
use crate::rules::strategy::{AttackTie, Strategy};

/// How the contests went, from the first side's view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Verdicts {
    next: u8,
    pub attacker: u8,
    pub margins: [i16; 7],
}

/// Pauses with the verdicts, for the ledger to play on.
pub struct Opening<'a> {
    pregame: &'a Pregame,
    strategies: Vec<Strategy>,
    keeps_margins: bool,
}

impl<'a> Opening<'a> {
    /// Every contest, with its margin as rolled.
    pub fn in_full(pregame: &'a Pregame) -> Self {
        Self { pregame, strategies: Strategy::ALL.into(), keeps_margins: true }
    }

    /// Only the contests that touch an army, and only by band, so that many trials share a state.
    pub(super) fn merged(pregame: &'a Pregame) -> Self {
        let strategies = Strategy::ALL.into_iter().filter(|&strategy| !pregame.setting.is_flat(strategy)).collect();
        Self { pregame, strategies, keeps_margins: false }
    }
}

/// Who attacks after this roll for Attack; `None` if it must be rolled again.
pub fn attacker(margin: i32, tie: AttackTie, dice: &mut impl Dice) -> Option<u8> {
    match (margin, tie) {
        (0, AttackTie::Reroll) => None,
        (0, AttackTie::RollOff) => Some(u8::from(!dice.passes(4))),
        _ => Some(u8::from(margin < 0)),
    }
}

impl Process for Opening<'_> {
    type State = Verdicts;
    type Metric = usize;

    fn start(&self) -> Verdicts {
        Verdicts::default()
    }

    fn step(&self, state: &Verdicts, dice: &mut impl Dice, _: &mut Log<usize>) -> Step<Verdicts> {
        let (mut verdicts, strategy, setting) =
            (*state, self.strategies[usize::from(state.next)], &self.pregame.setting);
        let margin = self.pregame.contests[strategy as usize].margin(dice);
        if strategy == Strategy::Attack {
            let Some(side) = attacker(margin, setting.rules.rulings.attack_tie, dice) else {
                return Step::Next(verdicts);
            };
            verdicts.attacker = side;
        }
        verdicts.margins[strategy as usize] =
            if self.keeps_margins { margin } else { setting.canonical(strategy, margin) } as i16;
        verdicts.next += 1;
        if usize::from(verdicts.next) == self.strategies.len() { Step::Pause(verdicts) } else { Step::Next(verdicts) }
    }
}
