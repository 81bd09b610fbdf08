//! Orders, shooting and combat, and the ground that they happen on.

use crate::answer::{Answer, words};
use crate::army::Profile;
use crate::error::Result;
use crate::game::tabletop::unmodelled::{self, Part};
use crate::input::names;
use crate::rules::night::Activity;

questions! {
    orders::Orders,
    shoot::Shoot,
    fight::Fight,
    terrain::Terrain,
    cross::Cross,
}

const TOPIC: &str = "Orders, shooting, combat and terrain";

impl Answer {
    /// Owns up to whatever a unit can do that the figures leave out.
    pub(super) fn warn_unmodelled(&mut self, unit: &Profile, part: Part) {
        if let Some(sentence) = unmodelled::sentence(&unit.name, unmodelled::left_out(unit.specials, part)) {
            self.caveat(sentence);
        }
        if unit.is_attached() {
            self.caveat(format!("{} are taken as one stand on its own; in play it joins another unit.", unit.name));
        }
    }

    fn describe_weather(&mut self, id: &str) {
        if id != "clear" {
            self.describe(names::spoken(id));
        }
    }

    /// The activity named, if it is one of those that `matter` here.
    fn activity(&mut self, name: Option<&str>, matter: &[Activity]) -> Result<Option<Activity>> {
        let Some(activity) = name.map(Activity::named).transpose()? else { return Ok(None) };
        self.describe(names::spoken(activity.id()));
        if !matter.contains(&activity) {
            let names = words::list(matter.iter().map(|activity| activity.id()));
            self.caveat(format!("Of the activities, only {names} can change this."));
        }
        Ok(Some(activity).filter(|activity| matter.contains(activity)))
    }
}

/// A unit as it stands in a column: `Empire:Knights` is `empire:knights`.
pub(super) fn unit_id(typed: &str) -> String {
    match typed.contains(',') || typed.contains('/') {
        true => typed.trim().to_lowercase(),
        false => typed.split(':').map(names::id).collect::<Vec<_>>().join(":"),
    }
}

/// "Knights", "2 units of Knights".
fn some_units(units: i32, name: &str) -> String {
    if units == 1 { name.to_owned() } else { format!("{units} units of {name}") }
}

fn ground_words(id: &str) -> String {
    if id == "open" { "in the open".into() } else { format!("ground: {}", names::spoken(id)) }
}
