//! How the enemies near a brigade bear on a place that it might go to.
//!
//! This is the hottest code in a battle, so it works on four enemies at a time.

use arrayvec::ArrayVec;
use glam::{BVec4A, Vec4};

use crate::battle::field::INITIATIVE_RANGE;
use crate::battle::geometry::Vec2;
use crate::battle::table::Pieces;
use crate::generals::shared::body::Place;
use crate::generals::weights::Weights;

pub const MOST_FOES: usize = 48;
/// Where the unused quarters of a group stand, in cm.
const FAR_AWAY: f32 = 1e6;

/// An enemy as it bears on one brigade.
pub struct Foe {
    pub at: Vec2,
    pub facing: Vec2,
    /// The distance between centres at which the two would touch.
    pub contact: f32,
    pub pace: f32,
    /// What it gains by charging the brigade, in the open and in cover.
    pub danger: [f32; 2],
    /// What the brigade gains by charging it or by shooting at it.
    pub prey: f32,
    pub volley: f32,
    /// What its own shots gain, and how far they reach.
    pub fire: f32,
    pub range: f32,
    /// The terrain in which the brigade is safe from its charge.
    pub refuge: Pieces,
}

#[derive(Clone, Copy, Default)]
struct FourFoes {
    at: [Vec4; 2],
    facing: [Vec4; 2],
    contact: Vec4,
    pace: Vec4,
    danger: [Vec4; 2],
    prey: Vec4,
    volley: Vec4,
    fire: Vec4,
    range: Vec4,
    refuge: [Pieces; 4],
}

#[derive(Default)]
pub struct Foes {
    groups: ArrayVec<FourFoes, { MOST_FOES / 4 }>,
    count: usize,
}

/// A brigade in one place.
pub struct Stance {
    pub place: Place,
    pub pace: f32,
    pub range: f32,
    pub is_covered: bool,
    pub shelter: Pieces,
}

/// In points: what a brigade risks in a place, and what it could do from there.
pub struct Prospects {
    pub worst_threat: f32,
    pub all_threats: f32,
    pub fire: f32,
    pub prey: f32,
    pub volley: f32,
}

/// In a fixed order, so that every processor gives the same sum.
fn total(four: Vec4) -> f32 {
    (four.x + four.y) + (four.z + four.w)
}

fn if_true(mask: BVec4A, four: Vec4) -> Vec4 {
    Vec4::select(mask, four, Vec4::ZERO)
}

/// The chance that a unit of this pace charges what lies so far from it.
#[inline]
fn chance_to_charge(weights: &Weights, distance: Vec4, pace: Vec4, is_facing: BVec4A) -> Vec4 {
    let in_two = if_true(distance.cmple(pace * 1.8), (2.0 - distance / pace).min(Vec4::ONE) * weights.two_moves);
    let in_one = Vec4::select(distance.cmple(Vec4::splat(INITIATIVE_RANGE)), Vec4::ONE, Vec4::splat(weights.one_move));
    Vec4::select(is_facing & distance.cmple(pace), in_one, in_two)
}

impl Foes {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn push(&mut self, foe: Foe) {
        let lane = self.count % 4;
        if lane == 0 {
            self.groups.push(FourFoes { at: [Vec4::splat(FAR_AWAY); 2], pace: Vec4::ONE, ..FourFoes::default() });
        }
        let group = &mut self.groups[self.count / 4];
        for axis in [0, 1] {
            (group.at[axis][lane], group.facing[axis][lane]) = (foe.at[axis], foe.facing[axis]);
        }
        (group.danger[0][lane], group.danger[1][lane]) = foe.danger.into();
        (group.contact[lane], group.pace[lane]) = (foe.contact, foe.pace.max(0.1));
        (group.prey[lane], group.volley[lane]) = (foe.prey, foe.volley);
        (group.fire[lane], group.range[lane], group.refuge[lane]) = (foe.fire, foe.range, foe.refuge);
        self.count += 1;
    }

    /// From a point to the nearest of them.
    #[inline]
    pub fn nearest_from(&self, point: Vec2) -> Option<Vec2> {
        let (mut least, mut best) = (Vec4::MAX, [Vec4::ZERO; 2]);
        for group in &self.groups {
            let (x, y) = (group.at[0] - point.x, group.at[1] - point.y);
            let squared = x * x + y * y;
            let is_nearer = squared.cmplt(least);
            best = [Vec4::select(is_nearer, x, best[0]), Vec4::select(is_nearer, y, best[1])];
            least = least.min(squared);
        }
        let lane = least.cmpeq(Vec4::splat(least.min_element())).bitmask().trailing_zeros() as usize % 4;
        (!self.is_empty()).then(|| Vec2::new(best[0][lane], best[1][lane]))
    }

    pub fn prospects(&self, weights: &Weights, stance: &Stance) -> Prospects {
        let Place { centre, facing } = stance.place;
        let [mut worst, mut all, mut prey, mut fire, mut volley] = [Vec4::ZERO; 5];
        let (mut closest, own_pace) = (Vec4::splat(stance.range), Vec4::splat(stance.pace.max(0.1)));
        for foes in &self.groups {
            let (x, y) = (foes.at[0] - centre.x, foes.at[1] - centre.y);
            let apart = Vec4::from_array((x * x + y * y).to_array().map(f32::sqrt));
            let distance = apart - foes.contact;
            let (ahead, behind_it) = (x * facing.x + y * facing.y, x * foes.facing[0] + y * foes.facing[1]);
            let (is_ahead, faces_us) = (ahead.cmpgt(Vec4::ZERO), behind_it.cmplt(Vec4::ZERO));

            let mut danger = foes.danger[usize::from(stance.is_covered)];
            if !stance.shelter.is_empty() {
                danger = if_true(foes.refuge.map(|refuge| stance.shelter.and(refuge).is_empty()).into(), danger);
            }
            let on_our_flank = 1.0 + if_true(ahead.cmplt(apart * 0.5), Vec4::splat(weights.flank_threat));
            let threat = danger * chance_to_charge(weights, distance, foes.pace, faces_us) * on_our_flank;
            (worst, all) = (worst.max(threat), all + threat);

            let on_its_flank = 1.0 + if_true(behind_it.cmpgt(apart * -0.5), Vec4::splat(weights.flank_prey));
            prey = prey.max(foes.prey * on_its_flank * chance_to_charge(weights, distance, own_pace, is_ahead));
            fire += if_true(distance.cmplt(foes.range) & faces_us, foes.fire);
            let is_target = foes.volley.cmpgt(Vec4::ZERO) & distance.cmplt(closest) & is_ahead;
            (closest, volley) =
                (Vec4::select(is_target, distance, closest), Vec4::select(is_target, foes.volley, volley));
        }
        Prospects {
            worst_threat: worst.max_element(),
            all_threats: total(all),
            fire: total(fire),
            prey: prey.max_element(),
            volley: if_true(closest.cmpeq(Vec4::splat(closest.min_element())), volley).max_element(),
        }
    }
}
