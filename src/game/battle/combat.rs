//! A charge, fought round by round to its end. Side 0 is the charger.

use super::hazard::Harm;
use super::shooting::{Aim, Cover, Volley};
use super::{Troop, check_dice, to_hit};
use crate::chance::{Dice, Log, Process, Step};
use crate::error::{Result, disallow};
use crate::limits;
use crate::rules::Rules;
use crate::rules::battle::{self, Edition, Kind, Trait};
use crate::rules::night::{Activity, Personality};
use crate::rules::terrain::{Ground, Weather};

/// Above zero for the charger, below for the defender.
pub const FIRST_ROUND: usize = 0;
pub const RESULT: usize = 1;
pub const ROUNDS: usize = 2;
/// The charger's; the defender's follows.
pub const STANDS_LOST: usize = 3;

/// Some units of one kind, fighting as one side.
#[derive(Debug, Clone)]
pub struct Fighters {
    pub troop: Troop,
    pub attacks: i32,
    pub units: i32,
    /// The most stands that touch the enemy.
    pub in_contact: i32,
    pub support: i32,
    /// The joined character's Attacks.
    pub character: i32,
    pub personality: Personality,
    pub activity: Option<Activity>,
    pub is_flanked: bool,
    pub is_confused: bool,
}

impl Fighters {
    /// One whole unit with nothing for or against it.
    pub fn new(troop: Troop) -> Result<Self> {
        Ok(Self {
            attacks: troop.profile.attacks()?,
            troop,
            units: 1,
            in_contact: i32::MAX,
            support: 0,
            character: 0,
            personality: Personality::default(),
            activity: None,
            is_flanked: false,
            is_confused: false,
        })
    }

    pub fn stands(&self) -> i32 {
        self.troop.stands * self.units
    }

    fn strength(&self) -> i32 {
        self.stands() * self.troop.hits
    }

    fn stands_left(&self, damage: i32) -> i32 {
        self.stands() - damage / self.troop.hits
    }

    fn units_left(&self, damage: i32) -> i32 {
        divide_up(self.stands_left(damage), self.troop.stands)
    }

    /// Support goes with the stands that it stood behind.
    fn support_left(&self, damage: i32) -> i32 {
        divide_up(self.support * self.stands_left(damage), self.stands())
    }

    fn fears(&self, enemy: &Self) -> bool {
        let is_steady =
            self.troop.has(Trait::Terror) || self.troop.has(Trait::Undead) || self.personality.ignores_terror;
        enemy.troop.has(Trait::Terror) && !is_steady
    }
}

fn divide_up(amount: i32, among: i32) -> i32 {
    (amount + among - 1) / among
}

pub struct Fight {
    rules: Rules,
    combat: battle::Combat,
    edition: Edition,
    pub sides: [Fighters; 2],
    /// The defender's. It counts in the first round only, as a pursuit is fought in the open.
    ground: Ground,
    weather: Weather,
    pub shots: Option<Volley>,
    pub pursues: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Melee {
    /// 0 while the charge is on its way.
    round: i32,
    damage: [i32; 2],
    /// Hits from shots and hazards, which count in the defender's next score.
    prelude: i32,
    has_sprung_traps: bool,
    is_charger_confused: bool,
    /// Who pursued into this round, and with how many more attacks a stand.
    pursuit: Option<(usize, i32)>,
    characters: [i32; 2],
}

impl Fight {
    pub fn new(rules: &Rules, sides: [Fighters; 2], ground: Ground, weather: Weather) -> Result<Self> {
        if sides[0].troop.kind == Kind::Artillery {
            disallow!("{} cannot charge, being artillery; name the charger first", sides[0].troop.name());
        }
        if let Some(side) = sides.iter().find(|side| side.support > 0 && side.troop.kind != Kind::Infantry) {
            disallow!("{} cannot have support: only infantry can", side.troop.name());
        }
        let (combat, edition) = (*rules.combat, rules.edition());
        let fight = Self { rules: rules.clone(), combat, edition, sides, ground, weather, shots: None, pursues: true };
        (0..2).try_for_each(|side| check_dice(fight.sides[side].troop.name(), fight.opening(side).0))?;
        Ok(fight)
    }

    /// Lets a defender that can shoot do so at the charger, at its shortest range.
    pub fn with_shots(mut self) -> Result<Self> {
        let ([charger, defender], rules) = (&self.sides, &self.rules);
        let shooter = &defender.troop.profile;
        if shooter.shoots() && shooter.reach().is_none_or(|(least, _)| least == 0.0) {
            let is_inspected = defender.activity == Some(Activity::Inspection);
            let aim = Aim {
                distance: Some(0.0),
                cover: Cover::none(rules),
                armour: charger.troop.armour,
                weather: self.weather,
                bonus: i32::from(is_inspected) * rules.activities.inspection_modifier,
            };
            self.shots = Some(Volley::new(rules, shooter, defender.stands(), aim)?);
        }
        Ok(self)
    }

    /// A side's dice and its roll to hit in the first round, if the charge arrives whole.
    pub fn opening(&self, side: usize) -> (i32, i32) {
        let characters = self.sides.each_ref().map(|side| side.character + side.personality.attacks_modifier);
        let melee = Melee { round: 1, characters, ..Melee::default() };
        (self.attacks(side, &melee), self.need(side, &melee))
    }

    fn charge_modifier(&self, melee: &Melee) -> i32 {
        let must_be_sprung = self.ground.hazard.is_some_and(|hazard| hazard.on_charge);
        if self.ground.breaks_charge.has(self.sides[1].troop.kind) && (!must_be_sprung || melee.has_sprung_traps) {
            return 0;
        }
        let has_impact = matches!(self.sides[0].troop.kind, Kind::Monster | Kind::Chariot);
        self.combat.charge_modifier + i32::from(has_impact) * self.combat.impact_modifier
    }

    fn attacks(&self, index: usize, melee: &Melee) -> i32 {
        let (side, combat, damage) = (&self.sides[index], &self.combat, melee.damage[index]);
        let is_confused =
            (side.is_confused || (index == 0 && melee.is_charger_confused)) && side.troop.can_be_confused();
        let momentum = match (melee.round, index, melee.pursuit) {
            (1, 0, _) => self.charge_modifier(melee) + self.ground.charger_modifier,
            (1, ..) => self.ground.defender_modifier,
            (.., Some((pursuer, modifier))) if pursuer == index => modifier,
            _ => 0,
        };
        let each = side.attacks
            + momentum
            + i32::from(side.fears(&self.sides[1 - index])) * combat.terror_modifier
            + i32::from(side.is_flanked) * combat.flank_modifier
            + i32::from(is_confused) * combat.confused_modifier;
        let has_feasted = (melee.round, index, side.activity) == (1, 0, Some(Activity::Supper));
        let supper = i32::from(has_feasted) * self.rules.activities.supper_attacks * side.units_left(damage);
        let dice = each.max(0) * side.stands_left(damage).min(side.in_contact) + melee.characters[index] + supper;
        // Only house rules can push a pursuit past the limit that the first round was checked against.
        dice.max(combat.least_dice * side.units_left(damage)).min(if melee.round > 1 {
            5 * limits::DICE
        } else {
            i32::MAX
        })
    }

    fn cover(&self) -> Option<i32> {
        // Ground that makes troops easier to hit, as a trench does, spares no troop type.
        self.ground
            .combat_need
            .filter(|&need| need < self.combat.need || self.ground.covers().has(self.sides[1].troop.kind))
    }

    fn need(&self, index: usize, melee: &Melee) -> i32 {
        let cover = self.cover().filter(|_| index == 0 && melee.round == 1);
        to_hit(cover.unwrap_or(self.combat.need) + self.weather.combat_penalty)
    }

    /// Why a winner may not follow up, if it may not.
    pub fn bar_to_pursuit(&self, winner: usize, round: i32) -> Option<&'static str> {
        let (kind, beaten) = (self.sides[winner].troop.kind, self.sides[1 - winner].troop.kind);
        let must_cross = round == 1 && (winner == 0 || self.ground.linear);
        match kind {
            Kind::Artillery => Some("artillery never does"),
            Kind::Infantry if matches!(beaten, Kind::Cavalry | Kind::Chariot) => Some("infantry cannot catch horses"),
            _ if round == 1 && winner == 1 && self.cover().is_some_and(|need| need >= 6) => {
                Some("fortified troops stay put")
            }
            _ if must_cross && !self.ground.enter.has(kind) => Some("the ground is in the way"),
            _ => None,
        }
    }

    fn wound_charger(&self, melee: &mut Melee, harm: Harm) {
        let hits = harm.hits.min(self.sides[0].strength() - melee.damage[0]);
        melee.damage[0] += hits;
        melee.prelude += hits;
        melee.is_charger_confused |= harm.confused;
    }

    fn cross_hazard(&self, melee: &mut Melee, on_charge: bool, dice: &mut impl Dice) {
        if let Some(hazard) = self.ground.hazard.filter(|hazard| hazard.on_charge == on_charge) {
            let charger = &self.sides[0];
            let harm = hazard.cross(charger.stands_left(melee.damage[0]).min(charger.in_contact), &charger.troop, dice);
            melee.has_sprung_traps = on_charge && harm.sprung > 0;
            self.wound_charger(melee, harm);
        }
    }

    fn charge(&self, dice: &mut impl Dice) -> Melee {
        let characters = self.sides.each_ref().map(|side| {
            let Personality { attacks_die, attacks_modifier, .. } = side.personality;
            attacks_modifier + if attacks_die > 0 { dice.total(1, attacks_die) } else { side.character }
        });
        let mut melee = Melee { round: 1, characters, ..Melee::default() };
        if let Some(volley) = self.shots {
            self.wound_charger(&mut melee, Harm { hits: volley.fire(dice), ..Harm::default() });
        }
        self.cross_hazard(&mut melee, true, dice);
        melee
    }

    /// Both sides strike. Returns the damage after it, and the charger's score less the defender's.
    fn clash(&self, melee: &Melee, dice: &mut impl Dice) -> ([i32; 2], i32) {
        let (mut damage, mut scores) = (melee.damage, [0, melee.prelude]);
        for (index, enemy) in [(0, 1), (1, 0)] {
            let target = &self.sides[enemy];
            let hits = dice.wounds(self.attacks(index, melee), self.need(index, melee), target.troop.armour);
            let hits = hits.min(target.strength() - damage[enemy]);
            damage[enemy] += hits;
            scores[index] += hits;
        }
        for (index, side) in self.sides.iter().enumerate() {
            let counted = if self.edition.support_after_casualties { damage[index] } else { melee.damage[index] };
            scores[index] += side.support_left(counted) * self.combat.support
                + i32::from(side.activity == Some(Activity::Fraternise)) * self.rules.activities.fraternise_modifier;
        }
        (damage, scores[0] - scores[1])
    }

    /// The pursuers' extra attacks a stand, after the loser of a round is beaten by `difference`.
    pub fn pursuit_modifier(&self, loser: usize, difference: i32, damage: i32) -> i32 {
        let side = &self.sides[loser];
        let retreat = (divide_up(difference, side.units_left(damage)) + side.personality.retreat_modifier).max(0);
        self.combat.pursuit_modifier + retreat / self.combat.pursuit_step
    }
}

impl Process for Fight {
    type State = Melee;
    type Metric = usize;

    fn start(&self) -> Melee {
        Melee::default()
    }

    fn step(&self, melee: &Melee, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Melee> {
        if melee.round == 0 {
            return Step::Next(self.charge(dice));
        }
        let is_alive = |damage: [i32; 2]| [0, 1].map(|side| damage[side] < self.sides[side].strength());
        let (mut damage, lead) = if is_alive(melee.damage)[0] { self.clash(melee, dice) } else { (melee.damage, 0) };
        let alive = is_alive(damage);
        let result = if alive == [true; 2] { lead.signum() } else { i32::from(alive[0]) - i32::from(alive[1]) };
        if melee.round == 1 {
            log.note(FIRST_ROUND, result);
        }
        if alive == [true; 2] && result != 0 {
            let (winner, loser) = (usize::from(result < 0), usize::from(result > 0));
            let has_time = melee.round != self.edition.rounds && melee.round < limits::ROUNDS;
            if self.sides[loser].troop.kind == Kind::Artillery {
                damage[loser] = self.sides[loser].strength();
            } else if self.pursues && has_time && self.bar_to_pursuit(winner, melee.round).is_none() {
                let pursuit = Some((winner, self.pursuit_modifier(loser, lead.abs(), damage[loser])));
                let mut next =
                    Melee { round: melee.round + 1, damage, pursuit, prelude: 0, has_sprung_traps: false, ..*melee };
                if (melee.round, winner) == (1, 0) {
                    self.cross_hazard(&mut next, false, dice);
                }
                return Step::Next(next);
            }
        }
        log.note(RESULT, result);
        log.note(ROUNDS, melee.round);
        for (index, side) in self.sides.iter().enumerate() {
            log.note(STANDS_LOST + index, side.stands() - side.stands_left(damage[index]));
        }
        Step::Done
    }
}
