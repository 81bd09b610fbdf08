//! A general who deploys, and then does only what the rules force.

use super::shared::{deployment, posts};
use crate::battle::field::{Field, Status, Zone};
use crate::battle::general::{Destination, General, Placings};
use crate::battle::set::{CharacterId, UnitSet};
use crate::side::Side;

pub struct Idle {
    pub side: Side,
}

impl General for Idle {
    fn deploy(&mut self, field: &Field, waiting: UnitSet, zone: &Zone) -> Placings {
        deployment::in_the_middle(field, waiting, zone)
    }

    fn post(&mut self, field: &Field, character: CharacterId) -> Option<Destination> {
        let is_deploying = field[character].status == Status::Waiting;
        is_deploying
            .then(|| posts::Posts::new(field, self.side, |_| 1.0).choose(field, character))?
            .map(Destination::Point)
    }
}
