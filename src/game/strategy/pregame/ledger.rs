//! What the consequences do to two armies, and what that is worth.

use super::set::Set;
use super::{MOST_BONUS, Setting, Verdicts};
use crate::army::Muster;
use crate::chance::{Dice, chance_of};
use crate::rules::battle::Kind;
use crate::rules::strategy::{Chooser, EffectKind, PriceList, Priced, Role, Strategy};

/// One army, as sets of its pieces.
pub struct Force<const W: usize> {
    all: Set<W>,
    pub units: Set<W>,
    leaders: Set<W>,
    heroes: Set<W>,
    pub cost: Vec<i32>,
    items: Vec<i32>,
}

impl<const W: usize> Force<W> {
    fn new(army: &Muster) -> Self {
        let those = |test: fn(Kind) -> bool| {
            let pieces = army.pieces.iter().enumerate().filter(|(_, piece)| test(piece.kind));
            pieces.fold(Set::EMPTY, |set, (index, _)| set | Set::only(index))
        };
        let cost: Vec<i32> = army.pieces.iter().map(|piece| piece.points).collect();
        Self {
            all: those(|_| true),
            units: those(|kind| !kind.is_character()),
            leaders: those(|kind| matches!(kind, Kind::Hero | Kind::Wizard)),
            heroes: those(|kind| kind == Kind::Hero),
            items: army.items.clone(),
            cost,
        }
    }

    pub fn points(&self, set: Set<W>) -> i32 {
        set.pieces().map(|piece| self.cost[piece]).sum()
    }
}

/// What has happened to one side so far.
#[derive(Debug, Clone, Copy)]
pub struct Side<const W: usize> {
    pub table: Set<W>,
    pub reserve: Set<W>,
    pub flank: Set<W>,
    /// Units whose roll for losses is put off until it matters. That keeps both engines to a few branches
    /// instead of one for each subset of the army.
    pub unrolled: Set<W>,
    pub loss_need: i32,
    pub bonus: i32,
    pub destroyed_units: i32,
    pub destroyed_points: i32,
    items_lost: u32,
    /// A bit for each `EffectKind` that has acted on this side.
    pub effects: u16,
    /// Points in reserve, with the unrolled units counted by their chance.
    pub waiting: f64,
    /// VP from everything but the reserves.
    pub fortune: f64,
}

#[derive(Debug, Clone, Copy)]
pub struct Ledger<const W: usize> {
    pub sides: [Side<W>; 2],
}

/// An effect as it falls in one contest.
#[derive(Debug, Clone, Copy)]
pub struct Action {
    pub kind: EffectKind,
    /// Whom it acts on: the loser for harm, the winner for gain.
    pub side: bool,
    pub times: i32,
    pub need: i32,
    dearest: bool,
}

/// Two armies under one list of prices.
pub struct Field<'a, const W: usize> {
    setting: &'a Setting,
    pub prices: PriceList,
    pub forces: [Force<W>; 2],
}

/// Wide enough for any army.
pub type WideField<'a> = Field<'a, 8>;

impl<'a, const W: usize> Field<'a, W> {
    pub fn new(setting: &'a Setting, prices: PriceList) -> Self {
        Self { setting, prices, forces: setting.armies.each_ref().map(Force::new) }
    }

    pub fn deploy(&self, attacker: u8) -> Ledger<W> {
        let side = |index: usize| Side {
            table: self.forces[index].all,
            reserve: Set::EMPTY,
            flank: Set::EMPTY,
            unrolled: Set::EMPTY,
            loss_need: 7,
            bonus: 0,
            destroyed_units: 0,
            destroyed_points: 0,
            items_lost: 0,
            effects: 0,
            waiting: 0.0,
            fortune: if index == usize::from(attacker) { self.prices[Priced::AttackerRole] } else { 0.0 },
        };
        Ledger { sides: [side(0), side(1)] }
    }

    /// The consequences of a strategy that the first side won by `margin`, or lost if that is negative.
    pub fn actions(&self, strategy: Strategy, margin: i32, attacker: u8) -> Vec<Action> {
        use EffectKind::*;
        if margin == 0 {
            return Vec::new();
        }
        let winner = margin < 0;
        let role = if u8::from(winner) == attacker { Role::Attacker } else { Role::Defender };
        let effects = self.setting.rules.consequences[strategy].row(margin.abs()).1.iter();
        let actions = effects.filter(|effect| effect.role.is_none_or(|only| only == role)).map(|effect| {
            let harms = matches!(
                effect.effect,
                Losses | UnitDelayed | UnitDestroyed | ItemLost | CharacterDelayed | GeneralWeakened
            );
            // Whoever chooses does so in his own interest. The winner chooses unless the rule says otherwise.
            let winner_chooses = effect.chooser.is_none_or(|chooser| (chooser == Chooser::Enemy) == harms);
            let times = effect.count.unwrap_or(1) * if effect.per_success { margin.abs() } else { 1 };
            Action {
                kind: effect.effect,
                side: winner != harms,
                times,
                need: effect.need.unwrap_or(7),
                dearest: winner_chooses,
            }
        });
        actions.filter(|action| action.times > 0).collect()
    }

    /// The actions of all seven strategies.
    pub fn plan(&self, verdicts: &Verdicts) -> [Vec<Action>; 7] {
        Strategy::ALL
            .map(|strategy| self.actions(strategy, verdicts.margins[strategy as usize].into(), verdicts.attacker))
    }

    /// Plays a plan. Returns the ledger, and what each strategy added to its worth.
    pub fn play(&self, attacker: u8, plan: &[Vec<Action>; 7], dice: &mut impl Dice) -> (Ledger<W>, [f64; 7]) {
        let (mut ledger, mut worth) = (self.deploy(attacker), 0.0);
        let parts = plan.each_ref().map(|actions| {
            self.apply(actions, &mut ledger, dice);
            let before = std::mem::replace(&mut worth, self.worth(&ledger));
            worth - before
        });
        (ledger, parts)
    }

    /// The first side's advantage in VP, with each unit in reserve missing the mean share of the game.
    pub fn worth(&self, ledger: &Ledger<W>) -> f64 {
        let [first, second] = &ledger.sides;
        first.fortune - second.fortune + self.prices[Priced::Absence] * (self.missed(second) - self.missed(first))
    }

    fn missed(&self, side: &Side<W>) -> f64 {
        side.waiting * self.setting.missed[side.bonus.clamp(0, MOST_BONUS) as usize]
    }

    pub fn apply(&self, actions: &[Action], ledger: &mut Ledger<W>, dice: &mut impl Dice) {
        for action in actions {
            let index = usize::from(action.side);
            let side = &mut ledger.sides[index];
            if let Some(kind) = self.act(action, &self.forces[index], side, dice) {
                side.effects |= 1 << kind as u16;
            }
        }
    }

    /// Returns what was done, or `None` if there was nothing to act on.
    fn act(&self, action: &Action, force: &Force<W>, side: &mut Side<W>, dice: &mut impl Dice) -> Option<EffectKind> {
        use EffectKind::*;
        let Action { kind, times, need, dearest, .. } = *action;
        let priced = match kind {
            Losses => {
                (side.unrolled, side.table, side.loss_need) =
                    (side.table & force.units, side.table - force.units, need);
                side.waiting += chance_of(need) * f64::from(force.points(side.unrolled));
                return Some(kind);
            }
            ReserveBonus => {
                side.bonus += times;
                return Some(kind);
            }
            UnitDelayed | UnitReturned | UnitDestroyed | CharacterDelayed | ItemLost => {
                let mut done = None;
                for _ in 0..times {
                    let Some(kind) = self.take_one(kind, dearest, force, side, dice) else { break };
                    side.effects |= 1 << kind as u16;
                    done = Some(kind);
                }
                return done;
            }
            Outflank => return Some(self.outflank(times, force, side, dice)),
            GeneralWeakened => {
                side.fortune -= f64::from(times) * self.prices[Priced::GeneralWeakened];
                return Some(kind);
            }
            Reposition => {
                side.fortune += f64::from(times.min(force.cost.len() as i32)) * self.prices[Priced::Reposition];
                return Some(kind);
            }
            TerrainMove => Priced::TerrainMove,
            TerrainFortified => Priced::TerrainFortified,
            Wall => Priced::Wall,
            CommandReroll => Priced::CommandReroll,
            BlunderReroll => Priced::BlunderReroll,
            CasualtyWaiver => Priced::CasualtyWaiver,
        };
        side.fortune += f64::from(times) * self.prices[priced];
        Some(kind)
    }

    fn take_one(
        &self,
        kind: EffectKind,
        dearest: bool,
        force: &Force<W>,
        side: &mut Side<W>,
        dice: &mut impl Dice,
    ) -> Option<EffectKind> {
        use EffectKind::*;
        let (kind, dearest) = match (kind, force.items.get(side.items_lost as usize)) {
            (ItemLost, Some(&item)) => {
                side.items_lost += 1;
                side.fortune -= f64::from(item);
                return Some(kind);
            }
            // With no item to lose, the owner gives up a hero or wizard instead.
            (ItemLost, None) => (CharacterDelayed, false),
            _ => (kind, dearest),
        };
        let among = if kind == CharacterDelayed { force.leaders } else { force.units };
        let piece = side.pick(force, among, kind == UnitReturned, dearest, dice)?;
        let (set, points) = (Set::only(piece), force.cost[piece]);
        match kind {
            UnitReturned => {
                (side.reserve, side.table, side.waiting) =
                    (side.reserve - set, side.table | set, side.waiting - f64::from(points))
            }
            UnitDestroyed => {
                (side.table, side.destroyed_units, side.destroyed_points) =
                    (side.table - set, side.destroyed_units + 1, side.destroyed_points + points);
                side.fortune -= f64::from(points) * (1.0 + self.prices[Priced::Absence]);
            }
            _ => {
                (side.table, side.reserve, side.waiting) =
                    (side.table - set, side.reserve | set, side.waiting + f64::from(points))
            }
        }
        Some(kind)
    }

    /// Sends the dearest units and hero round the flank, unless repositioning them is worth more.
    fn outflank(&self, units: i32, force: &Force<W>, side: &mut Side<W>, dice: &mut impl Dice) -> EffectKind {
        let repositioned = f64::from((units + 1).min(force.cost.len() as i32)) * self.prices[Priced::Reposition];
        if repositioned > self.prices[Priced::Outflank] {
            side.fortune += repositioned;
            return EffectKind::Reposition;
        }
        for taken in 0..=units {
            if let Some(piece) =
                side.pick(force, if taken < units { force.units } else { force.heroes }, false, true, dice)
            {
                (side.table, side.flank) = (side.table - Set::only(piece), side.flank | Set::only(piece));
            }
        }
        side.fortune += self.prices[Priced::Outflank];
        EffectKind::Outflank
    }

    /// Rolls for the losses of all units that have not rolled yet.
    pub fn settle(&self, ledger: &mut Ledger<W>, dice: &mut impl Dice) {
        for (side, force) in ledger.sides.iter_mut().zip(&self.forces) {
            let leaving = side.unrolled.pieces().filter(|_| dice.passes(side.loss_need));
            let lost = leaving.fold(Set::EMPTY, |lost, piece| lost | Set::only(piece));
            (side.table, side.reserve, side.unrolled) =
                (side.table | (side.unrolled - lost), side.reserve | lost, Set::EMPTY);
            side.waiting = f64::from(force.points(side.reserve));
        }
    }
}

impl<const W: usize> Side<W> {
    /// The cheapest or dearest of `among` on the table or in reserve, rolling for any unit that could be it.
    fn pick(
        &mut self,
        force: &Force<W>,
        among: Set<W>,
        in_reserve: bool,
        dearest: bool,
        dice: &mut impl Dice,
    ) -> Option<usize> {
        loop {
            let known = if in_reserve { self.reserve } else { self.table };
            let piece = ((known | self.unrolled) & among).extreme(dearest)?;
            let set = Set::only(piece);
            if !self.unrolled.has(piece) {
                return Some(piece);
            }
            let is_lost = dice.passes(self.loss_need);
            self.unrolled = self.unrolled - set;
            self.waiting += (f64::from(u8::from(is_lost)) - chance_of(self.loss_need)) * f64::from(force.cost[piece]);
            if is_lost { self.reserve = self.reserve | set } else { self.table = self.table | set }
        }
    }

    pub fn has(&self, effect: EffectKind) -> bool {
        self.effects >> effect as u16 & 1 == 1
    }

    /// Its general is weakened or a unit is destroyed.
    #[inline(always)]
    pub fn is_stricken(&self) -> bool {
        self.effects & (1 << EffectKind::GeneralWeakened as u16 | 1 << EffectKind::UnitDestroyed as u16) != 0
    }
}
