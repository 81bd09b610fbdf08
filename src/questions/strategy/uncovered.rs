//! The note that an answer leans on a result which the article does not cover: Attack won by 5 or more.

use crate::answer::Answer;
use crate::chance::{Figure, FigureKind};
use crate::game::strategy::contest::WIDEST_PRINTED_ATTACK;
use crate::rules::Rules;

/// If it happens less often than this, no ruling on it could move an answer much.
const WORTH_A_NOTE: f64 = 0.1;

const ROW: &str = "consequences.attack.5+";

/// Adds the row for its chance. Returns whether it is common, and no house rule has filled the gap.
pub fn matters(answer: &mut Answer, rules: &Rules, chance: f64) -> bool {
    answer.single("uncovered_margin", Figure::known(chance, FigureKind::Chance));
    chance >= WORTH_A_NOTE && !rules.changes_from(&Rules::standard()).iter().any(|change| change.starts_with(ROW))
}

/// The rules with the printed rows carried on, from losses on 6 and on 5+ to losses on 4+.
pub fn with_harsher_row(rules: &Rules) -> Option<Rules> {
    rules.set(ROW, "[{ effect = 'losses', need = 4 }]").ok()
}

/// `if_harsher` says what the answer would be under `with_harsher_row`.
pub fn note(answer: &mut Answer, chance: f64, if_harsher: Option<String>) {
    let if_harsher = if_harsher.map(|then| format!(" If units left on 4+ instead, {then}.")).unwrap_or_default();
    answer.note(format!(
        "In {} of these games Attack is won by {}+, which the article does not cover, so warodds has units leave on \
         5+, as for a win by 3-4.{if_harsher}",
        Figure::known(chance, FigureKind::Chance),
        WIDEST_PRINTED_ATTACK + 1
    ));
}
