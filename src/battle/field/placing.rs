//! Finding room for a unit that is put on the table rather than moved.

use super::{Field, Formation, Pose};
use crate::battle::geometry::{Rect, TOUCH, Vec2, vec2};
use crate::battle::set::{CharacterId, UnitId};
use crate::game::tabletop::Stats;
use crate::rules::special::Special;
use crate::side::Side;

/// An area in which a side may place units. It faces the way that they look as they come on.
pub type Zone = Rect;

impl Field<'_> {
    /// A strip along a side's own table edge, of this width and depth.
    pub fn edge_zone(&self, side: Side, width: f32, depth: f32) -> Zone {
        let (forward, half_table) = (self.hosts[side].forward, self.table.size * 0.5);
        let half = (vec2(width, depth) * 0.5).min(half_table);
        Zone { centre: half_table - forward * (half_table.y - half.y), facing: forward, half }
    }

    /// A side's own third of the table.
    pub fn own_third(&self, side: Side) -> Zone {
        self.edge_zone(side, self.table.size.x, self.table.size.y / 3.0)
    }

    pub fn fits_in(&self, id: UnitId, pose: Pose, zone: &Zone) -> bool {
        let rect = self[id].rect_at(pose);
        zone.holds(&rect) && self.has_room(id, &rect, id.into())
    }

    /// Whether a unit may wait here to infiltrate: in dense terrain, or against any table edge but the enemy's.
    pub fn may_hide(&self, id: UnitId, pose: Pose) -> bool {
        let (unit, table, rect) = (&self[id], &self.table, self[id].rect_at(pose));
        let is_dense =
            |index: usize| table.pieces()[index].ground.dense.has(unit.stats.kind) && table.is_in(index, pose.centre);
        let to_edge = |outwards: Vec2| {
            let half_table = table.size * 0.5;
            half_table.dot(outwards.abs()) - (rect.centre - half_table).dot(outwards) - rect.reach_along(outwards)
        };
        let is_on_edge =
            [Vec2::X, -Vec2::X, -self.hosts[unit.side].forward].into_iter().any(|way| to_edge(way) <= TOUCH);
        unit.has(Special::Infiltrate)
            && pose.facing.is_normalized()
            && self.ground_allows(id, &rect)
            && (is_on_edge || { table.sorts.all }.any(is_dense))
    }

    /// A place for a unit in a zone, near a point: along that point's row first, and then in the rows around it.
    pub fn room_near(&self, id: UnitId, wanted: Vec2, zone: &Zone) -> Option<Pose> {
        [Formation::Line, Formation::Column].into_iter().find_map(|formation| {
            let half = self[id].half(formation);
            let poses = zone.places(half, wanted, half * 2.0 + 0.02).map(|centre| Pose {
                centre,
                facing: zone.facing,
                formation,
            });
            poses.into_iter().find(|&pose| self.fits_in(id, pose, zone))
        })
    }

    /// The same with its rear on the zone's rear edge, as when it comes on from reserve.
    pub fn room_on_edge(&self, id: UnitId, wanted: Vec2, zone: &Zone) -> Option<Pose> {
        let depth = self[id].half(Formation::Line).y + 0.02;
        let strip =
            Zone { centre: zone.point_at(vec2(0.0, depth - zone.half.y)), half: vec2(zone.half.x, depth), ..*zone };
        self.room_near(id, wanted, &strip)
    }

    /// Whether a character can stand at a point. A flying mount lands where its rider could walk.
    pub fn can_stand(&self, id: CharacterId, point: Vec2) -> bool {
        self.table.rect().contains(point) && !self.ground_barred_to(id).any(|index| self.table.is_in(index, point))
    }

    pub fn ground_barred_to(&self, id: CharacterId) -> crate::battle::table::Pieces {
        let spec = self[id].spec;
        let specials = spec.commander.specials & Special::Fly;
        self.table.untenable(&Stats { kind: spec.moves_as, attacks: 0, hits: 1, armour: 7, stands: 1, specials })
    }

    /// Whether a character may join a unit, if he can reach it.
    pub fn may_join(&self, id: CharacterId, unit: UnitId) -> bool {
        let is_friend = self.troops(self[id].side).has(unit);
        is_friend && !self[unit].has(Special::NoJoin) && self[unit].pieces.and(self.ground_barred_to(id)).is_empty()
    }

    /// How far a character moves in a turn, in cm.
    pub fn character_pace(&self, id: CharacterId) -> f32 {
        let (numbers, character) = (&self.rules.battle, &self[id]);
        match character.spec.has(Special::Fly) {
            _ if self.is_tired(id) => self.rules.activities.oration_move as f32,
            true => self.weather.flying_pace.unwrap_or(self.rules.pace.flying) as f32,
            false => numbers.character_pace as f32,
        }
    }

    /// Whether he is a general who sat up writing an oration.
    pub fn is_tired(&self, id: CharacterId) -> bool {
        id == self.general(self[id].side)
            && self.terms.sides[self[id].side].does(crate::rules::night::Activity::Oration)
    }
}

impl Zone {
    /// Places within it for the centre of a body of this half size: `wanted` first, and then a grid outwards from there.
    pub fn places(&self, half: Vec2, wanted: Vec2, step: Vec2) -> impl Iterator<Item = Vec2> + use<> {
        let (zone, room) = (*self, self.half - half);
        let start = zone.local(wanted).min(room).max(-room);
        let rows = outwards(start.y, room.y, -step.y).filter(move |_| room.min_element() >= 0.0);
        rows.flat_map(move |y| outwards(start.x, room.x, step.x).map(move |x| zone.point_at(vec2(x, y))))
    }
}

/// `start`, and then steps to either side of it in turn, as far as plus or minus `limit`.
fn outwards(start: f32, limit: f32, step: f32) -> impl Iterator<Item = f32> {
    let steps = (2.0 * limit.max(0.0) / step.abs()) as i32;
    let offsets = (0..=2 * steps).map(|index| if index % 2 == 0 { -index / 2 } else { index / 2 + 1 });
    offsets.map(move |offset| start + offset as f32 * step).filter(move |place| place.abs() <= limit + 0.001)
}
