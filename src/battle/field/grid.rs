//! Finding the units in an area without looking at each of them.
//!
//! The table is cut into strips along each axis. A unit may be in a box only if, on both axes, it starts by the box's
//! last strip and does not end before its first. That takes four look-ups, however many units there are.

use crate::battle::geometry::{Rect, Vec2};
use crate::battle::set::{MOST_UNITS, UnitId, UnitSet};

const STRIPS: u8 = 64;

/// One strip for each unit, kept as the units whose strip is at most each number.
#[derive(Clone)]
struct Marks {
    strip_of: [u8; MOST_UNITS],
    at_most: [UnitSet; STRIPS as usize],
}

impl Marks {
    const NONE: Self = Self { strip_of: [STRIPS; _], at_most: [UnitSet::EMPTY; _] };

    fn set(&mut self, id: UnitId, strip: u8) {
        let old = std::mem::replace(&mut self.strip_of[id.index()], strip);
        for units in &mut self.at_most[usize::from(old.min(strip))..usize::from(old.max(strip))] {
            units.toggle(id);
        }
    }

    #[inline]
    fn up_to(&self, strip: u8) -> UnitSet {
        self.at_most[usize::from(strip % STRIPS)]
    }
}

#[derive(Clone)]
pub struct Grid {
    strips_a_cm: Vec2,
    /// By axis: each unit's first strip, and the one after its last.
    starts: [Marks; 2],
    ends: [Marks; 2],
}

impl Grid {
    pub fn new(table_size: Vec2) -> Self {
        Self { strips_a_cm: f32::from(STRIPS) / table_size, starts: [Marks::NONE; 2], ends: [Marks::NONE; 2] }
    }

    #[inline]
    fn strips(&self, point: Vec2) -> [u8; 2] {
        let strips = (point * self.strips_a_cm).min(Vec2::splat(f32::from(STRIPS - 1)));
        [strips.x as u8, strips.y as u8]
    }

    pub fn put(&mut self, id: UnitId, rect: &Rect) {
        let (first, last) = (self.strips(rect.centre - rect.extent()), self.strips(rect.centre + rect.extent()));
        for axis in [0, 1] {
            self.starts[axis].set(id, first[axis]);
            self.ends[axis].set(id, last[axis] + 1);
        }
    }

    /// Every unit that was last put in or near the upright box with these corners.
    #[inline]
    pub fn within(&self, low: Vec2, high: Vec2) -> UnitSet {
        let (first, last) = (self.strips(low), self.strips(high));
        let along = |axis: usize| self.starts[axis].up_to(last[axis]) - self.ends[axis].up_to(first[axis]);
        along(0) & along(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::geometry::vec2;

    #[test]
    fn a_unit_is_found_where_it_was_last_put() {
        let mut grid = Grid::new(vec2(180.0, 120.0));
        let line = Rect { centre: vec2(50.0, 20.0), facing: Vec2::Y, half: vec2(6.0, 1.0) };
        grid.put(UnitId(200), &line);
        assert_eq!(grid.within(vec2(55.9, 20.9), vec2(70.0, 30.0)), UnitId(200).into());
        grid.put(UnitId(200), &line.moved(vec2(124.0, 99.0)));
        assert!(grid.within(vec2(-10.0, -10.0), vec2(160.0, 130.0)).is_empty());
        assert_eq!(grid.within(vec2(180.0, 120.0), vec2(500.0, 500.0)), UnitId(200).into());
    }
}
