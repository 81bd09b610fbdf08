//! Forming an army into brigades, and finding each a place.

use arrayvec::ArrayVec;

use super::Arm;
use crate::battle::field::{Field, Formation, Pose, Zone};
use crate::battle::general::Placings;
use crate::battle::geometry::{Vec2, vec2};
use crate::battle::set::{UnitId, UnitSet};
use crate::rules::special::Special;

/// Brigades stand this far apart, in cm, so that they are not taken for one.
const INTERVAL: f32 = 0.6;

/// A gun wants no wood or town for this far ahead of it, in cm.
const FIELD_OF_FIRE: f32 = 25.0;

pub type Brigade = ArrayVec<UnitId, 4>;

/// The next brigade of an arm: its strongest units first, as they will stand in front.
pub fn form(field: &Field, waiting: UnitSet, arm: Arm) -> Brigade {
    let mut among = waiting.those(|id| Arm::of(&field[id]) == arm);
    let size = match arm {
        Arm::Artillery => 1,
        Arm::Flyer | Arm::Monster => 2,
        // Five units make a three and a two, not a four and a straggler.
        Arm::Foot | Arm::Missile | Arm::Horse => 4 - usize::from(among.len() == 5),
    };
    let mut brigade = Brigade::new();
    while brigade.len() < size {
        let members: UnitSet = brigade.iter().copied().collect();
        let is_front_rank = brigade.len() < 2 || arm == Arm::Horse;
        // Infantry put their cheapest behind, where they only support.
        let rank = |id: UnitId| field[id].spec.points as f32 * if is_front_rank { -1.0 } else { 1.0 };
        let fitting = among.those(|id| {
            field.may_join_brigade(id, members)
                && brigade.first().is_none_or(|&first| field[first].spec.half_stand == field[id].spec.half_stand)
        });
        let Some((id, _)) = fitting.least(rank) else { break };
        brigade.push(id);
        among.remove(id);
    }
    // A unit that takes orders only in company goes with the infantry.
    let company = waiting.iter().find(|&id| field[id].has(Special::OrderBrigaded) && Arm::of(&field[id]) != arm);
    if let Some(id) = company.filter(|_| arm == Arm::Foot && !brigade.is_empty()) {
        brigade.truncate(2);
        brigade.push(id);
    }
    brigade
}

/// The arm of the next units to deploy.
pub fn next_arm(field: &Field, waiting: UnitSet) -> Arm {
    let has_foot = waiting.iter().any(|id| Arm::of(&field[id]) == Arm::Foot);
    let leading = waiting.iter().filter(|&id| !(has_foot && field[id].has(Special::OrderBrigaded)));
    leading.map(|id| Arm::of(&field[id])).min().unwrap_or(Arm::Foot)
}

/// Each unit's place from the middle of the brigade's front, and half the brigade's width and depth.
fn lay_out(field: &Field, brigade: &[UnitId]) -> (ArrayVec<Vec2, 4>, Vec2) {
    let half_of = |id: &UnitId| field[*id].half(Formation::Line);
    let abreast = if brigade.first().is_some_and(|&id| Arm::of(&field[id]) == Arm::Horse) { 4 } else { 2 };
    let width = brigade.chunks(abreast).map(|rank| rank.iter().map(|id| 2.0 * half_of(id).x).sum()).fold(0.0, f32::max);
    let (mut offsets, mut depth) = (ArrayVec::new(), 0.0);
    for rank in brigade.chunks(abreast) {
        let mut left = -width / 2.0;
        for half in rank.iter().map(half_of) {
            offsets.push(vec2(left + half.x, -depth - half.y));
            left += 2.0 * half.x;
        }
        depth += rank.iter().map(|id| 2.0 * half_of(id).y).fold(0.0, f32::max);
    }
    (offsets, vec2(width, depth) * 0.5)
}

/// Places a brigade as near a point as there is room, or else as much of it as fits.
pub fn place(field: &Field, brigade: &[UnitId], wanted: Vec2, zone: &Zone) -> Placings {
    for size in [4, 2, 1].into_iter().filter(|&size| size == 4 || size < brigade.len()) {
        let brigade = &brigade[..size.min(brigade.len())];
        let (offsets, half) = lay_out(field, brigade);
        let poses = |centre: Vec2| {
            let block = Zone { centre, facing: zone.facing, half };
            brigade
                .iter()
                .zip(&offsets)
                .map(move |(&id, &offset)| (id, Pose::line(block.point_at(offset + vec2(0.0, half.y)), block.facing)))
        };
        let has_room = |&centre: &Vec2| {
            let block = Zone { centre, facing: zone.facing, half: half + INTERVAL - 0.21 };
            let is_gun = brigade.first().is_some_and(|&id| Arm::of(&field[id]) == Arm::Artillery);
            let is_blind = || {
                !field
                    .table
                    .crossed(
                        centre,
                        centre + zone.facing * FIELD_OF_FIRE,
                        field.table.sorts.blocking_sight.without(field.table.sorts.hills),
                    )
                    .is_empty()
            };
            !(is_gun && is_blind())
                && field.touching(&block, field.on_table - brigade.iter().copied().collect::<UnitSet>()).is_empty()
                && poses(centre).all(|(id, pose)| field.fits_in(id, pose, zone))
        };
        if let Some(centre) = zone.places(half + 0.01, wanted, vec2(6.0, 4.0) + INTERVAL / 2.0).find(has_room) {
            return poses(centre).collect();
        }
    }
    Placings::new()
}

/// Everything as near the middle of the zone's front as it will go.
pub fn in_the_middle(field: &Field, waiting: UnitSet, zone: &Zone) -> Placings {
    place(field, &form(field, waiting, next_arm(field, waiting)), zone.front(), zone)
}
