//! Where characters go, so that the brigades are in reach of orders next turn.

use super::body::Body;
use super::{Arm, brigades};
use crate::battle::field::{Field, Status};
use crate::battle::general::Destination;
use crate::battle::geometry::{Vec2, direction};
use crate::battle::set::CharacterId;
use crate::game::tabletop::command::{OrderTest, near_reach};
use crate::rules::battle::Kind;
use crate::rules::special::Special;
use crate::side::Side;

/// A character stands this far behind a brigade's centre, in cm.
const BEHIND: f32 = 6.0;
/// A wizard wants an enemy within this.
const SPELL_RANGE: f32 = 30.0;
/// The share of one character's chance with a brigade that makes another's presence needless.
const OVERLAP: f32 = 0.8;

#[derive(Clone)]
struct Command {
    at: Vec2,
    post: Vec2,
    radius: f32,
    worth: f32,
    /// The most that any character reaches it from.
    reach: f32,
    needs_wizard: bool,
    to_enemy: f32,
    /// The best chance of an order from those already posted.
    served: f32,
}

#[derive(Clone)]
pub struct Posts(Vec<Command>);

impl Posts {
    pub fn new(field: &Field, side: Side) -> Self {
        let (troops, enemies) = (field.troops(side), field.troops(side.other()));
        let command = |units| {
            let body = Body::new(field, units, false);
            let lead = &field[body.lead];
            let nearest = enemies.least(|enemy| field[enemy].rect.centre.distance_squared(body.centre));
            let away = nearest
                .map_or(-body.facing, |(enemy, _)| direction(body.centre - field[enemy].rect.centre, -body.facing));
            let is_settled =
                Arm::of(lead) == Arm::Artillery || !lead.pieces.and(field.table.sorts.objectives).is_empty();
            let is_busy = !(units & field.engaged).is_empty();
            Command {
                at: body.centre,
                post: body.centre + away * if is_busy { 2.0 * BEHIND } else { BEHIND },
                radius: body.radius * 0.4,
                worth: units.iter().map(|id| field[id].worth()).sum::<f32>()
                    * if is_settled || is_busy { 0.5 } else { 1.0 },
                reach: near_reach(field.rules, &lead.stats).map_or(f32::MAX, |reach| reach as f32),
                needs_wizard: lead.has(Special::OrderWizards),
                to_enemy: nearest.map_or(0.0, |found| found.1.sqrt()),
                served: 0.0,
            }
        };
        Self(brigades::all(field, troops).map(command).collect())
    }

    pub fn choose(&mut self, field: &Field, id: CharacterId) -> Option<Destination> {
        let (character, commander) = (&field[id], field.commander(id));
        let pace = if character.status == Status::Waiting { f32::MAX } else { field.character_pace(id) };
        let own_reach = if commander.character.reach > 0 { commander.character.reach as f32 } else { f32::MAX };
        let step = field.weather.distance_step.unwrap_or(field.rules.orders.distance_step) as f32;
        let chance = |command: &Command, post: Vec2| {
            let distance = (command.at.distance(post) - command.radius).max(0.0);
            let is_in_reach =
                distance <= own_reach.min(command.reach) && (commander.rank == Kind::Wizard || !command.needs_wizard);
            let test = OrderTest { need: commander.character.command - (distance / step) as i32, blunder_roll: None };
            if is_in_reach { test.chance() } else { 0.0 }
        };
        let is_slann = character.spec.has(Special::Slann);
        let merit = |post: Vec2, to_enemy: f32| {
            let orders: f32 = self
                .0
                .iter()
                .map(|command| command.worth * (chance(command, post) - OVERLAP * command.served).max(0.0))
                .sum();
            let spells = if character.spec.casts() && to_enemy < SPELL_RANGE { 60.0 } else { 0.0 };
            // A general who dies loses the battle, so he keeps his distance.
            let danger = if commander.rank == Kind::General { 6.0 * (20.0 - to_enemy).max(0.0) } else { 0.0 };
            orders + spells - danger
        };
        let mut best: Option<(Vec2, f32)> = None;
        for command in &self.0 {
            let post = character.at + (command.post - character.at).clamp_length_max((pace - 0.1).min(1000.0));
            let value = merit(post, command.to_enemy);
            if best.is_none_or(|best| value > best.1) {
                let aside = direction(command.post - command.at, Vec2::Y).perp() * 10.0;
                let can_reach = |point: &Vec2| point.distance(character.at) <= pace && field.can_stand(id, *point);
                best = [post, command.at, post + aside, post - aside]
                    .into_iter()
                    .find(can_reach)
                    .map(|post| (post, value))
                    .or(best);
            }
        }
        let (post, _) = best?;
        for command in self.0.iter_mut().filter(|_| !is_slann) {
            command.served = command.served.max(chance(command, post));
        }
        // Two characters at one post would be drawn as one.
        let beside = post + Vec2::X * 3.6 * f32::from((id.0 - field.general(character.side).0) % 3);
        let is_shared = field.leaders(character.side).any(|other| other != id && field[other].at.distance(post) < 3.5);
        Some(Destination::Point(if is_shared && beside.distance(character.at) <= pace && field.can_stand(id, beside) {
            beside
        } else {
            post
        }))
    }
}
