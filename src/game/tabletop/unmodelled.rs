//! The special rules that each kind of answer leaves out, so that it can own up to them.

use crate::rules::special::{Special, Specials};

/// What a unit does in a question.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    TakesOrders,
    Marches,
    Shoots,
    IsShotAt,
    Fights,
    WholeBattle,
}

/// Those of a unit's special rules that bear on its part, and are not modelled.
pub fn left_out(specials: Specials, part: Part) -> Specials {
    use Special::*;
    let bearing = match part {
        Part::TakesOrders => OwnBreakdown | OwnWander,
        Part::Marches => OwnBreakdown | OwnWander | OwnStampede,
        Part::Shoots => OwnMisfire.into(),
        Part::IsShotAt => OwnLaager | OwnStampede,
        Part::Fights => OwnLaager | OwnMaul,
        Part::WholeBattle => Specials::all().iter().filter(|&special| special as u8 >= OwnMisfire as u8).collect(),
    };
    specials & (bearing | OwnUnknown)
}

/// What is left out of a unit, as the sentence that an answer shows.
pub fn sentence(name: &str, left_out: Specials) -> Option<String> {
    let meanings: Vec<&str> = left_out.iter().map(Special::meaning).collect();
    (!meanings.is_empty()).then(|| format!("Not modelled: {name}, {}.", meanings.join("; ")))
}
