//! Which character orders which brigade, and for how long he goes on with it.
//!
//! The general goes last, as his failure ends all orders. A brigade whose way is blocked waits until the others have
//! moved, and is split only if it is still blocked then.

use super::brigades;
use crate::battle::field::Field;
use crate::battle::general::{Move, OrderChoice};
use crate::battle::set::{CharacterId, UnitSet};
use crate::side::Side;

/// The characters whose chances are compared; an army with more uses those that come first.
const MOST_COMPARED: usize = 12;

#[derive(Debug, Clone, Copy)]
pub struct Habits {
    pub least_chance: f32,
    pub patience: f32,
    pub later_character: f32,
}

/// What some units would do with an order.
#[allow(clippy::large_enum_variant, reason = "a turn allocates nothing for its plans")]
pub enum Plan {
    Move {
        gain: f32,
        first: Move,
    },
    /// They are best where they are.
    Stay,
    Blocked,
}

#[derive(Clone, Copy)]
struct Waiting {
    units: UnitSet,
    urgency: f32,
    /// Of an order from each of the side's characters.
    chances: [f32; MOST_COMPARED],
    was_blocked: bool,
}

#[derive(Clone)]
pub struct Sequence {
    side: Side,
    waiting: Vec<Waiting>,
    /// The character whose turn it is, counting back to the general; `None` before the first order.
    current: Option<usize>,
    planned: Option<(UnitSet, Move)>,
    /// What the last order was expected to gain.
    pub gain: f32,
}

impl Sequence {
    pub fn new(side: Side) -> Self {
        Self { side, waiting: Vec::new(), current: None, planned: None, gain: 0.0 }
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
        (self.current, self.planned) = (None, None);
    }

    /// The move that the last order was given for.
    pub fn planned(&mut self, units: UnitSet, is_halved: bool) -> Option<Move> {
        self.planned.take().filter(|planned| planned.0 == units && !is_halved).map(|planned| planned.1)
    }

    /// How much is lost if the present character stops now.
    pub fn still_waiting(&self) -> f32 {
        let worth =
            |waiting: &Waiting| self.current.map_or(0.0, |current| waiting.urgency * self.claim(waiting, current, 1.0));
        self.waiting.iter().map(worth).sum()
    }

    fn character(&self, field: &Field, index: usize) -> CharacterId {
        CharacterId(field.general(self.side).0 + index as u8)
    }

    fn add(&mut self, field: &Field, units: UnitSet, urgency: f32, was_blocked: bool) {
        let mut chances = [0.0; MOST_COMPARED];
        for (index, chance) in chances.iter_mut().enumerate().take(self.current.map_or(0, |current| current + 1)) {
            let character = self.character(field, index);
            *chance = field
                .can_give_orders(character)
                .then(|| field.order_test(character, units))
                .flatten()
                .map_or(0.0, |test| test.chance());
        }
        self.waiting.push(Waiting { units, urgency, chances, was_blocked });
    }

    /// A character's chance with a brigade; none if one who comes after him would do better.
    fn claim(&self, waiting: &Waiting, index: usize, later_character: f32) -> f32 {
        let later = waiting.chances[..index].iter().fold(0.0f32, |best, &chance| best.max(chance));
        if waiting.chances[index] >= later * later_character { waiting.chances[index] } else { 0.0 }
    }

    /// `plan` is given some units, and the chance that they get one more order after this one.
    pub fn next(
        &mut self,
        field: &Field,
        last: Option<OrderChoice>,
        habits: Habits,
        urgency: impl Fn(UnitSet) -> f32,
        mut plan: impl FnMut(UnitSet, f32) -> Plan,
    ) -> Option<OrderChoice> {
        if self.current.is_none() {
            self.current = Some(field.hosts[self.side].characters.len().min(MOST_COMPARED) - 1);
            for units in brigades::all(field, field.orderable(field.troops(self.side))) {
                self.add(field, units, urgency(units), false);
            }
        }
        if let Some(again) = last.and_then(|last| self.go_on(field, last, habits, &mut plan)) {
            return Some(again);
        }
        loop {
            let current = self.current?;
            let character = self.character(field, current);
            let merit = |waiting: &Waiting| {
                let chance = self.claim(waiting, current, habits.later_character);
                let is_worth_trying = chance >= habits.least_chance || (current == 0 && chance > 0.0);
                if is_worth_trying {
                    chance * chance * waiting.urgency * if waiting.was_blocked { 0.05 } else { 1.0 }
                } else {
                    0.0
                }
            };
            let best = self
                .waiting
                .iter()
                .map(merit)
                .enumerate()
                .filter(|found| found.1 > 0.0)
                .max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((index, _)) = best.filter(|_| field.can_give_orders(character)) else {
                self.current = Some(current.checked_sub(1)?);
                continue;
            };
            let waiting = self.waiting.swap_remove(index);
            // A supporting charge or a spell may have taken a unit out of the brigade since it was listed.
            let ready = field.orderable(waiting.units);
            if ready != waiting.units {
                brigades::all(field, ready)
                    .for_each(|units| self.add(field, units, urgency(units), waiting.was_blocked));
                continue;
            }
            match plan(ready, chance_of_next(waiting.chances[current])) {
                Plan::Move { gain, first } => return Some(self.choose(character, ready, gain, first)),
                Plan::Blocked if !waiting.was_blocked => self.waiting.push(Waiting { was_blocked: true, ..waiting }),
                Plan::Blocked if ready.len() > 1 => {
                    for part in halves(field, ready).into_iter().flat_map(|half| brigades::all(field, half)) {
                        self.add(field, part, urgency(part), true);
                    }
                }
                Plan::Blocked | Plan::Stay => {}
            }
        }
    }

    /// A further order to the same units, if it is worth the risk to those still waiting.
    fn go_on(
        &mut self,
        field: &Field,
        last: OrderChoice,
        habits: Habits,
        plan: &mut impl FnMut(UnitSet, f32) -> Plan,
    ) -> Option<OrderChoice> {
        let units = brigades::all(field, field.orderable(last.units)).next()?;
        let chance = field.order_test(last.character, units)?.chance();
        let risk = (1.0 - chance) * habits.patience * self.still_waiting();
        if chance < habits.least_chance && risk > 0.0 || chance == 0.0 {
            return None;
        }
        match plan(units, chance_of_next(chance)) {
            Plan::Move { gain, first } if chance * gain > risk => Some(self.choose(last.character, units, gain, first)),
            _ => None,
        }
    }

    fn choose(&mut self, character: CharacterId, units: UnitSet, gain: f32, first: Move) -> OrderChoice {
        (self.planned, self.gain) = (Some((units, first)), gain);
        OrderChoice { character, units }
    }
}

/// An order one point harder passes about this much less often.
fn chance_of_next(chance: f32) -> f32 {
    (chance - 0.14).max(0.0)
}

/// A brigade's left and right halves or, if it is one unit wide, its first unit and the rest.
fn halves(field: &Field, units: UnitSet) -> [UnitSet; 2] {
    let body = super::body::Body::new(field, units, false);
    let left = units.those(|id| (field[id].rect.centre - body.centre).perp_dot(body.facing) < -1.0);
    let first = if left.is_empty() { body.lead.into() } else { left };
    [first, units - first]
}
