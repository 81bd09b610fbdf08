//! Looks a list's lines up and prices them. All formats share this, so they agree on what a list means.

mod checks;
mod phrase;
mod unknown;

use itertools::Itertools;

use super::readers::{self, Line, List, Place};
use super::{Army, Entry, Library, Profile, Upgrade};
use crate::error::{Error, Result, ensure, refuse};
use crate::input::{names, text};
use crate::limits;

/// A number up to this may be a count, if it is also far too little for a cost.
const LARGEST_BARE_COUNT: i32 = 20;
const MOST_UPGRADES: usize = 200;
const MOST_FAULTS: usize = 10;

impl Library<'_> {
    /// Reads a list in any format. `race` is used if the list names none.
    pub fn army(&self, file: &str, race: Option<&str>) -> Result<Army> {
        let bytes = self.files.read(file)?;
        let read = readers::read(&bytes, &|name| self.race(name)).and_then(|list| self.resolve(&list, race));
        let mut army = read.map_err(|error| error.at(file))?;
        army.warnings.iter_mut().for_each(|warning| *warning = format!("{file}: {warning}"));
        Ok(army)
    }

    pub(super) fn resolve(&self, list: &List, given: Option<&str>) -> Result<Army> {
        ensure!(!list.lines.is_empty(), "it lists no units. Write the race, then lines such as `3 Halberdiers`");
        ensure!(list.lines.len() <= 2_000, "it has over 2000 lines; the limit is {} units a side", limits::UNITS);
        let given = given.map(|name| self.race(name)).transpose()?;
        let race = list.race.clone().or(given.clone()).ok_or_else(|| no_race(list))?;
        let mut army = Army {
            race,
            format: list.format,
            entries: Vec::new(),
            warnings: list.warnings.clone(),
            breaches: Vec::new(),
        };
        if let Some(given) = given.filter(|given| *given != army.race) {
            army.warnings.push(format!("the list is for {}, not {given}; its own units are used", army.race));
        }

        let mut placer = Placer { library: self, army };
        let mut faults = Vec::new();
        for (index, line) in list.lines.iter().enumerate() {
            // An upgrade whose unit failed has nowhere to go, which is no fault of its own.
            let is_orphan = !faults.is_empty() && placer.army.entries.is_empty() && line.place != Place::Plain;
            let placed = match line.place {
                Place::Heading => placer.place_heading(line, list.lines.get(index + 1)),
                _ => placer.place(line),
            };
            if let Some(why) = placed.err().filter(|_| !is_orphan) {
                faults.push(format!("line {}: {why}", line.number));
            }
            if faults.len() == MOST_FAULTS {
                break;
            }
        }
        ensure!(faults.is_empty(), "{}", faults.iter().join("\n  "));
        checks::check(&mut placer.army, list)?;
        if let Some(catalogue) = self.catalogue(&placer.army.race) {
            placer.army.breaches = super::allowances::breaches(&placer.army, catalogue, list.size);
        }
        Ok(placer.army)
    }
}

fn no_race(list: &List) -> Error {
    let first = &list.lines[0];
    list.why_no_race.clone().unwrap_or_else(|| {
        Error::refused(format!(
            "it names no race (line {} is `{}`); put the race on a line at the top, or give --race",
            first.number,
            text::excerpt(&first.name)
        ))
    })
}

/// Builds an army from a list's lines, one at a time.
struct Placer<'a> {
    library: &'a Library<'a>,
    army: Army,
}

impl Placer<'_> {
    fn known(&self, name: &str) -> Option<Profile> {
        self.library.catalogue(&self.army.race)?.profile(name).cloned()
    }

    fn is_option(&self, name: &str) -> bool {
        self.library.option(&self.army.race, name).is_some()
    }

    /// Whether a name is that of a mount, an item or a stand that joins a unit.
    fn is_upgrade(&self, name: &str) -> bool {
        self.is_option(name) || self.known(name).is_some_and(|stand| stand.is_attached())
    }

    fn usual_upgrade_cost(&self, name: &str, bearer: Option<&Profile>) -> Option<i32> {
        let as_option = self.library.option(&self.army.race, name).and_then(|option| option.price(bearer));
        as_option.or_else(|| self.known(name).filter(Profile::is_attached)?.points)
    }

    fn warn(&mut self, line: &Line, doubt: impl std::fmt::Display) {
        self.army.warnings.push(format!("line {}: {doubt}", line.number));
    }

    /// `Knights:` is a heading above `2 Knights`, but `General:` above `- Orb of Majesty` is the general.
    fn place_heading(&mut self, line: &Line, next: Option<&Line>) -> Result<()> {
        let Some(named) = self.known(&line.name) else {
            let other_race = self.library.race(line.name.trim_end_matches(':')).ok();
            if let Some(race) = other_race.filter(|race| *race != self.army.race) {
                refuse!("this is {race}, but what stands above it is {}; a list has one race", self.army.race);
            }
            if readers::is_section(&line.name) {
                return Ok(());
            }
            if self.is_option(&line.name) && !self.army.entries.is_empty() {
                return self.add_upgrade(line);
            }
            if let Some(nearest) = self.slip_for(&line.name) {
                self.warn(line, format!("`{}` is taken as a heading; did you mean `{nearest}`?", line.name));
            }
            return Ok(());
        };
        let below = next.filter(|next| next.place != Place::Heading).and_then(|next| self.first_unit_of(next));
        let heads_its_like = below
            .is_some_and(|below| below.name == named.name || names::stem(below.kind.id()) == names::stem(&line.name));
        if heads_its_like {
            return Ok(());
        }
        self.place(&Line { place: Place::Plain, ..line.clone() })
    }

    fn first_unit_of(&self, line: &Line) -> Option<Profile> {
        self.known(&line.name).or_else(|| self.known(&self.phrase(line).ok()?.lines[0].name))
    }

    fn place(&mut self, line: &Line) -> Result<()> {
        let is_one_name = self.is_option(&line.name) || self.known(&line.name).is_some();
        if is_one_name || line.profile.is_some() || line.place == Place::Upgrade {
            return self.place_one(line);
        }
        match self.phrase(line) {
            Ok(phrase) => {
                for remark in &phrase.remarks {
                    self.warn(line, format!("`{remark}` is no upgrade, so it is taken as a remark"));
                }
                phrase.lines.iter().try_for_each(|part| self.place_one(part))
            }
            Err(refusal) => self.place_unknown(line).unwrap_or(Err(refusal)),
        }
    }

    /// Places a line that names one thing.
    fn place_one(&mut self, line: &Line) -> Result<()> {
        let line = &self.settle_number(line);
        ensure!(
            (1..=limits::UNITS).contains(&line.count),
            "give from 1 `{}` to the limit of {} units a side",
            text::excerpt(&line.name),
            limits::UNITS
        );
        let fits = |cost: i32| cost.unsigned_abs() <= (limits::NUMBER * line.count) as u32;
        ensure!(line.cost.is_none_or(fits), "a cost is limited to {} points", limits::NUMBER);
        let Some(profile) = self.profile(line).filter(|_| !self.goes_with_entry_above(line)) else {
            return self.add_upgrade(line);
        };
        let Some(cost) = line.cost.or(profile.points.map(|each| each * line.count)) else {
            refuse!("no cost is known for `{}`; give one, as in `2 {0} (120)`", profile.name);
        };
        self.army.entries.push(Entry { line: line.number, count: line.count, profile, cost, upgrades: Vec::new() });
        Ok(())
    }

    fn goes_with_entry_above(&self, line: &Line) -> bool {
        match line.place {
            Place::Upgrade => true,
            Place::Bulleted => self.is_option(&line.name) && !self.army.entries.is_empty(),
            Place::Plain | Place::Heading => false,
        }
    }

    /// Takes a line's only number as a count if it is far too little for a cost, as in `Knights - 2`.
    fn settle_number(&self, line: &Line) -> Line {
        let Some(number) = line.count_or_cost else { return line.clone() };
        let as_unit = self.known(&line.name).filter(|_| !self.goes_with_entry_above(line));
        let is_count = match as_unit {
            Some(unit) => {
                (1..=LARGEST_BARE_COUNT).contains(&number) && unit.points.is_none_or(|each| number * 2 <= each)
            }
            // No upgrade costs as little as this, and no unit as little as 10.
            None if line.profile.is_none() => (1..5).contains(&number),
            None => (1..10).contains(&number),
        };
        let line = Line { count_or_cost: None, ..line.clone() };
        if is_count { Line { count: number, ..line } } else { Line { cost: Some(number), ..line } }
    }

    /// A list's own profile wins, but takes from its namesake what a list cannot say.
    fn profile(&self, line: &Line) -> Option<Profile> {
        let profile = match (line.profile.clone(), self.known(&line.name)) {
            (Some(own), Some(known)) if own.is_typed => Profile { kind: own.kind, ..known },
            // Rosters come from catalogues with slips in them, such as wizards who are typed as generals.
            (Some(own), Some(known)) => Profile {
                kind: known.kind,
                size: if known.is_attached() { known.size.clone() } else { own.size.clone() },
                counts_to_break: known.counts_to_break,
                points: known.points,
                allowance: known.allowance.clone(),
                ..own.inherit(&known)
            },
            (own, known) => own.or(known)?,
        };
        Some(self.library.with_house_traits(&self.army.race, profile))
    }

    fn add_upgrade(&mut self, line: &Line) -> Result<()> {
        let (library, race) = (self.library, self.army.race.clone());
        let known = library.option(&race, &line.name);
        let stand = self.known(&line.name).filter(|_| known.is_none());
        let bearer = self.army.entries.last().map(|entry| &entry.profile);
        let usual = self.usual_upgrade_cost(&line.name, bearer).map(|each| each * line.count);
        // If its cost is within its unit's, nothing is lost by not knowing it.
        let Some(cost) = line.cost.or(usual).or(line.within_cost_above.then_some(0)) else {
            let advice = self.nearest_upgrade(&line.name).map(|nearest| format!(", or did you mean `{nearest}`?"));
            refuse!(
                "no cost is known for the upgrade `{}`; give one in brackets{}",
                text::excerpt(&line.name),
                advice.unwrap_or_default()
            );
        };
        if known.is_none() && stand.is_none() && line.cost != Some(0) {
            self.warn(
                line,
                format!("the upgrade `{}` is unknown; its points count, but not as a magic item", line.name),
            );
        }
        let Some(entry) = self.army.entries.last_mut() else {
            refuse!("`{}` is an upgrade; put it under its unit or character", line.name)
        };
        ensure!(entry.upgrades.len() < MOST_UPGRADES, "an entry is limited to {MOST_UPGRADES} upgrades");
        if line.within_cost_above {
            entry.cost -= cost;
        }
        let name = known.map_or(&line.name, |option| &option.name).clone();
        entry.upgrades.push(Upgrade {
            count: line.count,
            cost,
            can_be_stolen: known.is_some_and(|option| option.is_item()) && !name.contains("Dispel"),
            purchase: known.cloned(),
            profile: stand.map(|stand| library.with_house_traits(&race, stand)),
            specials: library.house_traits(&race, &name).or(known.map(|option| option.specials)).unwrap_or_default(),
            name,
        });
        Ok(())
    }
}
