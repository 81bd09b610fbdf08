//! A general who makes any legal decision. He finds the corners of the rules that a sensible one never tries.

use super::shared::brigades;
use crate::battle::field::{Cast, Field, Formation, Pose, Wheel, Zone};
use crate::battle::general::{Destination, FollowUp, General, Initiative, Move, OrderChoice, Placings, TerrainChange};
use crate::battle::geometry::{Vec2, direction, vec2};
use crate::battle::set::{CharacterId, UnitId, UnitSet};
use crate::battle::table::random::point_in;
use crate::chance::GameDice;
use crate::game::tabletop::command::{Order, OrderTest};
use crate::rules::terrain::Ground;
use crate::side::Side;

/// How many times he tries for a legal move before he lets the units stand.
const TRIES: usize = 8;

pub struct Random {
    side: Side,
    dice: GameDice,
    /// Those that he has considered for initiative this turn.
    considered: UnitSet,
}

impl Random {
    pub fn new(side: Side, dice: GameDice) -> Self {
        Self { side, dice, considered: UnitSet::EMPTY }
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.dice.index(chances) == 0
    }

    fn any<T>(&mut self, items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.into_iter().nth(self.dice.index(count.max(1)))
    }

    fn heading(&mut self) -> Vec2 {
        direction(vec2(self.dice.fraction(), self.dice.fraction()) - 0.5, Vec2::Y)
    }

    fn pose_at(&mut self, centre: Vec2) -> Pose {
        let formation = if self.one_in(4) { Formation::Column } else { Formation::Line };
        Pose { centre, facing: self.heading(), formation }
    }

    fn place(&mut self, field: &Field, among: UnitSet, zone: &Zone) -> Placings {
        let Some(id) = self.any(among.iter()) else { return Placings::new() };
        let mut pose = || {
            let centre = point_in(zone, &mut self.dice);
            self.pose_at(centre)
        };
        (0..TRIES).map(|_| (id, pose())).filter(|&(id, pose)| field.fits_in(id, pose, zone)).take(1).collect()
    }

    fn try_move(&mut self, field: &Field, units: UnitSet, is_halved: bool) -> Option<Move> {
        let id = self.any(units.iter())?;
        if !is_halved && self.one_in(2) {
            let enemy = self.any(field.enemies_in_arc(id, field.charge_pace(id), false).iter())?;
            return field.charge(id, enemy).map(Move::Charge);
        }
        if field.can_depart(id, is_halved) {
            return Some(Move::Depart(id));
        }
        let to = field[id].rect.centre + self.heading() * field.pace(id, is_halved) * self.dice.fraction();
        match units.len() {
            1 => field.walk(id, self.pose_at(to), is_halved),
            _ => field.wheel(
                units,
                Wheel::between(field[id].rect.centre, field[id].rect.facing, to, self.heading()),
                is_halved,
            ),
        }
        .map(Move::March)
    }
}

impl General for Random {
    fn prefers_other_edge(&mut self, _: &Field) -> bool {
        self.one_in(2)
    }

    fn change_terrain(&mut self, field: &Field, _: bool) -> Option<TerrainChange> {
        let (point, piece) = (point_in(&field.table.rect(), &mut self.dice), self.any(field.table.sorts.all)?);
        self.any(
            [TerrainChange::Add("woods", point), TerrainChange::Move(piece, point), TerrainChange::Remove(piece)]
                .into_iter(),
        )
    }

    fn hide(&mut self, field: &Field, unit: UnitId) -> Option<Pose> {
        let mut pose = || {
            let centre = point_in(&field.table.rect(), &mut self.dice);
            self.pose_at(centre)
        };
        (0..TRIES).map(|_| pose()).find(|&pose| field.may_hide(unit, pose))
    }

    fn deploy(&mut self, field: &Field, waiting: UnitSet, zone: &Zone) -> Placings {
        self.place(field, waiting, zone)
    }

    fn post(&mut self, field: &Field, character: CharacterId) -> Option<Destination> {
        if self.one_in(2) {
            return self.any(field.troops(self.side).iter()).map(Destination::Join);
        }
        Some(Destination::Point(
            field[character].at + self.heading() * field.character_pace(character) * self.dice.fraction(),
        ))
    }

    fn pick(&mut self, _: &Field, among: UnitSet, _: bool) -> Option<UnitId> {
        self.any(among.iter())
    }

    fn fortify(&mut self, field: &Field) -> Option<usize> {
        self.any(field.table.sorts.all.filter(|&index| field.table.pieces()[index].can_be_fortified()))
    }

    fn site_work(&mut self, field: &Field, _: &Ground) -> Option<UnitId> {
        self.any(field.troops(self.side).iter())
    }

    fn reposition(&mut self, field: &Field, _: usize, zone: &Zone) -> Placings {
        self.place(field, field.troops(self.side), zone)
    }

    fn outflank(&mut self, field: &Field, _: usize) -> UnitSet {
        field.hosts[self.side].units.those(|_| self.one_in(4))
    }

    fn entry(&mut self, _: &Field, _: Side, edges: &[Zone]) -> (usize, Vec2) {
        let edge = self.dice.index(edges.len());
        (edge, point_in(&edges[edge], &mut self.dice))
    }

    fn begin_turn(&mut self, _: &Field) {
        self.considered = UnitSet::EMPTY;
    }

    fn initiative(&mut self, field: &Field) -> Option<Initiative> {
        (field.troops(self.side) - self.considered).iter().find_map(|id| {
            self.considered.add(id);
            match self.dice.index(3) {
                0 => field.charge(id, field.initiative_target(id)?).map(Initiative::Charge),
                1 => field.evade(id, field.enemy_to_evade(id)?).map(|_| Initiative::Evade(id)),
                _ => None,
            }
        })
    }

    fn homes_back(&mut self, _: &Field, _: UnitId) -> bool {
        self.one_in(2)
    }

    fn order(&mut self, field: &Field, last: Option<OrderChoice>) -> Option<OrderChoice> {
        let ready = field.orderable(field.hosts[self.side].units);
        (0..TRIES).find_map(|_| {
            let stays = last.filter(|_| !self.one_in(6)).map(|last| last.character);
            let character =
                stays.or_else(|| self.any(field.leaders(self.side).filter(|&id| field.can_give_orders(id))))?;
            // Units that have had an order can take another only from the same character.
            let among = ready.those(|id| {
                field[id].turn.orders == 0 || last.is_some_and(|last| last.character == character && last.units.has(id))
            });
            let id = self.any(among.iter())?;
            let units = if self.one_in(2) { id.into() } else { brigades::around(field, id, among, |_| true) };
            field.order_test(character, units).map(|_| OrderChoice { character, units })
        })
    }

    fn rerolls(&mut self, _: &Field, _: OrderChoice, _: OrderTest, _: Order) -> bool {
        self.one_in(2)
    }

    fn manoeuvre(&mut self, field: &Field, units: UnitSet, is_halved: bool) -> Option<Move> {
        (0..TRIES).find_map(|_| self.try_move(field, units, is_halved))
    }

    fn spell(&mut self, field: &Field, wizard: CharacterId) -> Option<Cast> {
        let spell = self.any(0..field.spells(self.side).len())?;
        Some(Cast { spell, target: self.any(field.spell_targets(wizard, spell).iter())? })
    }

    fn follow_up(&mut self, _: &Field, _: UnitId, options: &[FollowUp]) -> Option<usize> {
        Some(self.dice.index(options.len() + 1))
    }

    fn reform(&mut self, _: &Field, _: UnitId) -> Option<Vec2> {
        self.one_in(2).then(|| self.heading())
    }
}
