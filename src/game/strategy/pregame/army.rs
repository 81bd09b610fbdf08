//! One army as the consequences see it: its pieces, and where each of them is.

use super::set::Set;
use crate::army::Muster;
use crate::chance::{Dice, UNREACHABLE, chance_of};
use crate::rules::battle::Kind;
use crate::rules::strategy::EffectKind;

/// An army's units and characters, numbered from the cheapest.
pub struct Pieces<const W: usize> {
    all: Set<W>,
    pub units: Set<W>,
    /// Heroes and wizards.
    pub leaders: Set<W>,
    pub heroes: Set<W>,
    pub cost: Vec<i32>,
    /// What Espionage can take, dearest first.
    pub items: Vec<i32>,
}

impl<const W: usize> Pieces<W> {
    pub fn new(army: &Muster) -> Self {
        let those = |test: fn(Kind) -> bool| {
            let pieces = army.pieces.iter().enumerate().filter(|(_, piece)| test(piece.kind));
            pieces.fold(Set::EMPTY, |set, (index, _)| set | Set::only(index))
        };
        Self {
            all: those(|_| true),
            units: those(|kind| !kind.is_character()),
            leaders: those(|kind| matches!(kind, Kind::Hero | Kind::Wizard)),
            heroes: those(|kind| kind == Kind::Hero),
            cost: army.pieces.iter().map(|piece| piece.points).collect(),
            items: army.items.clone(),
        }
    }

    pub fn points(&self, set: Set<W>) -> i32 {
        set.pieces().map(|piece| self.cost[piece]).sum()
    }
}

/// Which piece an effect wants.
#[derive(Clone, Copy)]
pub struct Wanted<const W: usize> {
    pub among: Set<W>,
    /// Otherwise it is on the table.
    pub in_reserve: bool,
    /// Otherwise it is the cheapest.
    pub dearest: bool,
}

/// What has happened to one side so far.
#[derive(Debug, Clone, Copy)]
pub struct ArmyState<const W: usize> {
    pub table: Set<W>,
    pub reserve: Set<W>,
    pub flank: Set<W>,
    /// Units whose roll for losses is put off until it matters. That keeps both engines to a few branches
    /// instead of one for each subset of the army.
    pub unrolled: Set<W>,
    pub loss_need: i32,
    /// Added to its reserve rolls.
    pub bonus: i32,
    pub destroyed_units: i32,
    pub destroyed_points: i32,
    pub items_lost: u32,
    /// A bit for each `EffectKind` that has acted on this side.
    pub effects: u16,
    /// Points in reserve, with the unrolled units counted by their chance.
    pub waiting: f64,
    /// VP from everything but the reserves.
    pub settled_vp: f64,
}

impl<const W: usize> ArmyState<W> {
    pub fn all_on_table(pieces: &Pieces<W>) -> Self {
        Self {
            table: pieces.all,
            reserve: Set::EMPTY,
            flank: Set::EMPTY,
            unrolled: Set::EMPTY,
            loss_need: UNREACHABLE,
            bonus: 0,
            destroyed_units: 0,
            destroyed_points: 0,
            items_lost: 0,
            effects: 0,
            waiting: 0.0,
            settled_vp: 0.0,
        }
    }

    /// Every unit on the table now owes a roll, and leaves for the reserve on `need` or more.
    pub fn owe_loss_rolls(&mut self, pieces: &Pieces<W>, need: i32) {
        self.unrolled = self.table & pieces.units;
        self.table = self.table - pieces.units;
        self.loss_need = need;
        self.waiting += chance_of(need) * f64::from(pieces.points(self.unrolled));
    }

    /// Makes all the rolls for losses that are still owed.
    pub fn roll_losses(&mut self, pieces: &Pieces<W>, dice: &mut impl Dice) {
        for unit in self.unrolled.pieces() {
            self.roll_loss(pieces, unit, dice);
        }
    }

    fn roll_loss(&mut self, pieces: &Pieces<W>, unit: usize, dice: &mut impl Dice) {
        let is_lost = dice.passes(self.loss_need);
        self.unrolled = self.unrolled - Set::only(unit);
        let surprise = f64::from(u8::from(is_lost)) - chance_of(self.loss_need);
        self.waiting += surprise * f64::from(pieces.cost[unit]);
        let place = if is_lost { &mut self.reserve } else { &mut self.table };
        *place = *place | Set::only(unit);
    }

    /// Takes the wanted piece from where it is, first rolling the losses of any unit that could be it.
    pub fn take(&mut self, pieces: &Pieces<W>, wanted: Wanted<W>, dice: &mut impl Dice) -> Option<usize> {
        loop {
            let place = if wanted.in_reserve { &mut self.reserve } else { &mut self.table };
            let piece = ((*place | self.unrolled) & wanted.among).extreme(wanted.dearest)?;
            if !self.unrolled.has(piece) {
                *place = *place - Set::only(piece);
                return Some(piece);
            }
            self.roll_loss(pieces, piece, dice);
        }
    }

    pub fn note(&mut self, effect: EffectKind) {
        self.effects |= 1 << effect as u16;
    }

    #[inline(always)]
    pub fn has(&self, effect: EffectKind) -> bool {
        self.effects >> effect as u16 & 1 == 1
    }

    /// Its general is weakened or a unit is destroyed.
    #[inline(always)]
    pub fn has_lasting_harm(&self) -> bool {
        self.has(EffectKind::GeneralWeakened) || self.has(EffectKind::UnitDestroyed)
    }
}
