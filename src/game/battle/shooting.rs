//! Shooting: volleys, the stands that they remove, and drive-back.

use super::{Troop, check_dice, to_hit};
use crate::army::{Profile, Shots};
use crate::chance::{Dice, Log, Process, Step, UNREACHABLE};
use crate::error::Result;
use crate::game::NEVER;
use crate::limits;
use crate::rules::Rules;
use crate::rules::battle::{Kind, Trait};
use crate::rules::terrain::{Ground, Weather};

/// Unsaved hits, from the first turn's shooting.
pub const HITS: usize = 0;
pub const STANDS_LOST: usize = 1;
/// In cm; 0 if the unit stays where it is.
pub const DRIVEN_BACK: usize = 2;
pub const CONFUSED: usize = 3;
pub const ROUTED: usize = 4;
/// By hits or by a rout.
pub const DESTROYED: usize = 5;
/// Turns of shooting until a fieldwork falls.
pub const TURNS: usize = 6;

/// What the ground does for a target.
#[derive(Debug, Clone, Copy)]
pub struct Cover {
    pub need: i32,
    pub drive_back_discount: i32,
}

impl Cover {
    pub fn none(rules: &Rules) -> Self {
        Self { need: rules.combat.need, drive_back_discount: 0 }
    }

    pub fn new(rules: &Rules, ground: &Ground, shooter: Kind, target: Kind) -> Self {
        let instead = ground.against_artillery.as_ref().filter(|_| shooter == Kind::Artillery);
        let ground = instead.map_or(ground, |id| &rules.grounds[id]);
        if !ground.covers().has(target) {
            return Self::none(rules);
        }
        Self {
            need: ground.shooting_need.unwrap_or(rules.combat.need),
            drive_back_discount: ground.drive_back_discount,
        }
    }
}

/// One kind of unit's shots at one target.
#[derive(Debug, Clone, Copy)]
pub struct Volley {
    pub shots: Shots,
    pub stands: i32,
    pub need: i32,
    pub save: i32,
}

/// All that bears on a volley but the shooter.
#[derive(Debug, Clone, Copy)]
pub struct Aim {
    pub distance: Option<f64>,
    pub cover: Cover,
    pub armour: i32,
    pub weather: Weather,
    /// Added to each roll to hit.
    pub bonus: i32,
}

impl Volley {
    pub fn new(rules: &Rules, shooter: &Profile, stands: i32, aim: Aim) -> Result<Self> {
        let (shooting, has) = (&rules.shooting, |wanted| i32::from(shooter.has(wanted)));
        let cover_ignored =
            (has(Trait::Cannon) * shooting.cannon_cover_ignored).min(aim.cover.need - rules.combat.need);
        let bonus = aim.bonus + cover_ignored.max(0) + has(Trait::Marksman) * shooting.marksman_modifier;
        let save = match has(Trait::Cannon) + has(Trait::StoneThrower) {
            0 => (aim.armour + has(Trait::Handgun) * shooting.handgun_armour_penalty).min(UNREACHABLE),
            _ => UNREACHABLE,
        };
        let need = to_hit(aim.cover.need + aim.weather.shooting_penalty - bonus);
        let volley = Self { shots: shooter.shots(aim.distance)?, stands, need, save };
        check_dice(&shooter.name, volley.most_dice())?;
        Ok(volley)
    }

    fn most_dice(&self) -> i32 {
        self.stands
            * match self.shots {
                Shots::Fixed(shots) => shots,
                Shots::Rolled(dice) => 6 * dice,
            }
    }

    /// Unsaved hits.
    pub fn fire(&self, dice: &mut impl Dice) -> i32 {
        let shots = match self.shots {
            Shots::Fixed(shots) => shots * self.stands,
            Shots::Rolled(each) => dice.sum(each * self.stands),
        };
        dice.wounds(shots, self.need, self.save)
    }
}

impl std::fmt::Display for Volley {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.shots {
            Shots::Fixed(shots) if shots * self.stands == 1 => write!(formatter, "1 shot"),
            Shots::Fixed(shots) => write!(formatter, "{} shots", shots * self.stands),
            Shots::Rolled(dice) => write!(formatter, "{}d6 shots", dice * self.stands),
        }?;
        write!(formatter, " on {}+", self.need)?;
        if self.save < UNREACHABLE { write!(formatter, ", saved on {}+", self.save) } else { Ok(()) }
    }
}

pub fn check_volleys(volleys: &[Volley]) -> Result<()> {
    check_dice("the shooters", volleys.iter().map(Volley::most_dice).sum())
}

/// Rolls drive-back dice, and returns their sum and whether any reached `confusion_need`.
fn drive_back(count: i32, confusion_need: i32, dice: &mut impl Dice) -> (i32, bool) {
    // The dice are sorted into high and low before their faces are read, so that there are few branches.
    let (high, highest_low_face) = (dice.hits(count, confusion_need), confusion_need - 1);
    let low_sum = dice.total(count - high, highest_low_face);
    (low_sum + high * highest_low_face + dice.total(high, 6 - highest_low_face), high > 0)
}

/// One Shooting phase at a unit.
pub struct Shooting {
    pub volleys: Vec<Volley>,
    pub target: Troop,
    pub drive_back_discount: i32,
    pub pace: i32,
    pub confusion_need: i32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fired {
    turn: i32,
    volleys: usize,
    hits: i32,
}

impl Fired {
    /// `None` once every volley of the turn is fired.
    fn next(self, volleys: &[Volley], dice: &mut impl Dice) -> Option<Self> {
        let hits = self.hits + volleys.get(self.volleys)?.fire(dice);
        Some(Self { volleys: self.volleys + 1, hits, ..self })
    }
}

impl Process for Shooting {
    type State = Fired;
    type Metric = usize;

    fn start(&self) -> Fired {
        Fired::default()
    }

    fn step(&self, fired: &Fired, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Fired> {
        if let Some(next) = fired.next(&self.volleys, dice) {
            return Step::Next(next);
        }
        let lost = self.target.stands_lost(fired.hits);
        let is_wiped_out = lost == self.target.stands;
        let count = if is_wiped_out { 0 } else { (fired.hits - self.drive_back_discount).max(0) };
        let (distance, is_shaken) = drive_back(count, self.confusion_need, dice);
        log.note(HITS, fired.hits);
        log.note(STANDS_LOST, lost);
        log.note(DRIVEN_BACK, distance);
        log.note(CONFUSED, is_shaken && self.target.can_be_confused());
        log.note(ROUTED, distance > self.pace);
        log.note(DESTROYED, is_wiped_out || distance > self.pace);
        Step::Done
    }
}

/// Shooting at a fieldwork, turn after turn, until it falls.
pub struct Bombardment {
    pub volleys: Vec<Volley>,
    pub hits: i32,
    /// Otherwise each turn's hits are forgotten.
    pub keeps_damage: bool,
}

impl Process for Bombardment {
    type State = Fired;
    type Metric = usize;

    fn start(&self) -> Fired {
        Fired { turn: 1, ..Fired::default() }
    }

    fn step(&self, fired: &Fired, dice: &mut impl Dice, log: &mut Log<usize>) -> Step<Fired> {
        if let Some(next) = fired.next(&self.volleys, dice) {
            return Step::Next(next);
        }
        let has_fallen = fired.hits >= self.hits;
        if fired.turn == 1 {
            log.note(HITS, fired.hits);
            log.note(DESTROYED, has_fallen);
        }
        if has_fallen || fired.turn == limits::TURNS {
            log.note(TURNS, if has_fallen { fired.turn } else { NEVER });
            return Step::Done;
        }
        Step::Next(Fired { turn: fired.turn + 1, volleys: 0, hits: if self.keeps_damage { fired.hits } else { 0 } })
    }
}
