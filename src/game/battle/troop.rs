//! A unit whose figures have all been read, ready to roll for.

use crate::army::Profile;
use crate::error::{Result, disallow};
use crate::rules::Rules;
use crate::rules::battle::{Kind, Trait};
use crate::rules::terrain::{Ground, Weather};

#[derive(Debug, Clone)]
pub struct Troop {
    pub profile: Profile,
    pub kind: Kind,
    pub hits: i32,
    pub armour: i32,
    pub stands: i32,
}

impl Troop {
    pub fn new(profile: Profile) -> Result<Self> {
        Ok(Self {
            kind: profile.kind,
            hits: profile.hits()?,
            armour: profile.armour()?,
            stands: profile.stands()?,
            profile,
        })
    }

    pub fn name(&self) -> &str {
        &self.profile.name
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.profile.has(wanted)
    }

    pub fn can_be_confused(&self) -> bool {
        !self.has(Trait::Undead)
    }

    /// The stands that this many unsaved hits remove.
    pub fn stands_lost(&self, hits: i32) -> i32 {
        (hits / self.hits).min(self.stands)
    }

    pub fn points_a_stand(&self) -> Option<f64> {
        self.profile.points.map(|points| f64::from(points) / f64::from(self.stands))
    }

    /// Its full pace in cm.
    pub fn pace(&self, rules: &Rules, weather: Weather) -> i32 {
        let pace = &rules.pace;
        match self.kind {
            _ if self.has(Trait::Flying) => weather.flying_pace.unwrap_or(pace.flying),
            Kind::Cavalry => pace.cavalry,
            Kind::Chariot => pace.chariot,
            Kind::Monster => pace.monster,
            Kind::Artillery => pace.artillery,
            Kind::Machine => pace.machine,
            _ => pace.infantry,
        }
    }
}

impl Ground {
    /// Refuses a unit that cannot stand here.
    pub(crate) fn check_holds(&self, id: &str, unit: &Profile) -> Result<()> {
        if !self.holds().has(unit.kind) {
            disallow!("{} cannot be on the ground `{id}`. Troop types that can: {}", unit.name, self.enter.describe());
        }
        Ok(())
    }
}
