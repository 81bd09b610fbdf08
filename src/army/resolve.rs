//! Looks a list's lines up and prices them. All formats share this, so they agree on what a list means.

use itertools::Itertools;

use super::readers::{self, Line, List, Place};
use super::{Army, Entry, Library, Profile, Upgrade};
use crate::error::{Error, Result, ensure, refuse};
use crate::input::{names, text};
use crate::limits;
use crate::rules::battle::Kind;

impl Library<'_> {
    /// Reads a list in any format. `race` is used if the list names none.
    pub fn army(&self, file: &str, race: Option<&str>) -> Result<Army> {
        let bytes = self.files.read(file)?;
        let read = readers::read(&bytes, &|name| self.race(name)).and_then(|list| self.resolve(list, race));
        let mut army = read.map_err(|error| error.at(file))?;
        army.warnings.iter_mut().for_each(|warning| *warning = format!("{file}: {warning}"));
        Ok(army)
    }

    fn resolve(&self, list: List, given: Option<&str>) -> Result<Army> {
        ensure!(!list.lines.is_empty(), "it lists no units. Write the race, then lines such as `3 Halberdiers`");
        ensure!(list.lines.len() <= 2_000, "it has over 2000 lines; the limit is {} units a side", limits::UNITS);
        let given = given.map(|name| self.race(name)).transpose()?;
        let Some(race) = list.race.or(given.clone()) else {
            let first = &list.lines[0];
            refuse!(
                "it names no race (line {} is `{}`); put the race on a line at the top, or give --race",
                first.number,
                text::excerpt(&first.name)
            );
        };
        let mut army = Army { race, format: list.format, entries: Vec::new(), warnings: list.warnings };
        if let Some(given) = given.filter(|given| *given != army.race) {
            army.warnings.push(format!("the list is for {}, not {given}; its own units are used", army.race));
        }
        let mut unplaced = Vec::new();
        for line in &list.lines {
            // An upgrade whose unit failed has nowhere to go, which is no fault of its own.
            let is_orphan = !unplaced.is_empty() && army.entries.is_empty() && line.place != Place::Plain;
            if let Some(why) = self.place(line, &mut army).err().filter(|_| !is_orphan) {
                unplaced.push(format!("line {}: {why}", line.number));
            }
        }
        ensure!(unplaced.is_empty(), "{}", unplaced.iter().take(10).join("\n  "));
        self.check(&mut army, list.total)?;
        Ok(army)
    }

    fn place(&self, line: &Line, army: &mut Army) -> Result<()> {
        ensure!(
            (1..=limits::UNITS).contains(&line.count),
            "give from 1 `{}` to the limit of {} units a side",
            text::excerpt(&line.name),
            limits::UNITS
        );
        let fits = |cost: i32| cost.unsigned_abs() <= (limits::NUMBER * line.count) as u32;
        ensure!(line.cost.is_none_or(fits), "a cost is limited to {} points", limits::NUMBER);
        let is_option = self.option(&army.race, &line.name).is_some();
        let profile = self.profile(&army.race, line);
        match (line.place, profile) {
            (Place::Upgrade, _) => self.add_upgrade(line, army),
            (Place::Bulleted, _) if is_option && !army.entries.is_empty() => self.add_upgrade(line, army),
            (_, Some(profile)) => {
                let Some(cost) = line.cost.or(profile.points.map(|each| each * line.count)) else {
                    refuse!("no cost is known for `{}`; give one", profile.name);
                };
                army.entries.push(Entry { line: line.number, count: line.count, profile, cost, upgrades: Vec::new() });
                Ok(())
            }
            _ if is_option => self.add_upgrade(line, army),
            _ => self.split_and_place(line, army),
        }
    }

    /// A list's own profile wins, but takes from its namesake what a list cannot say.
    fn profile(&self, race: &str, line: &Line) -> Option<Profile> {
        let known = self.catalogue(race).and_then(|catalogue| catalogue.profile(&line.name)).cloned();
        let profile = match (line.profile.clone(), known) {
            (Some(own), Some(known)) if own.is_typed => Profile { kind: own.kind, ..known },
            (Some(own), Some(known)) => {
                let (counts_to_break, points, allowance) =
                    (known.counts_to_break, known.points, known.allowance.clone());
                Profile { counts_to_break, points, allowance, ..own.inherit(&known) }
            }
            (own, known) => own.or(known)?,
        };
        Some(self.with_house_traits(race, profile))
    }

    fn add_upgrade(&self, line: &Line, army: &mut Army) -> Result<()> {
        let known = self.option(&army.race, &line.name);
        let as_stand = || self.catalogue(&army.race)?.profile(&line.name);
        let bearer = army.entries.last().map(|entry| &entry.profile);
        let usual = known
            .and_then(|option| option.price(bearer))
            .or_else(|| as_stand().filter(|stand| stand.is_attached())?.points);
        let Some(cost) = line.cost.or(usual.map(|each| each * line.count)) else {
            refuse!("no cost is known for the upgrade `{}`; give one in brackets", text::excerpt(&line.name));
        };
        let Some(entry) = army.entries.last_mut() else {
            refuse!("`{}` is an upgrade; put it under its unit or character", line.name)
        };
        if known.is_none() && as_stand().is_none() && cost != 0 {
            army.warnings.push(format!(
                "line {}: the upgrade `{}` is unknown; its points count, but not as a magic item",
                line.number, line.name
            ));
        }
        if line.within_cost_above {
            entry.cost -= cost;
        }
        let name = known.map_or(&line.name, |option| &option.name).clone();
        entry.upgrades.push(Upgrade {
            count: line.count,
            cost,
            can_be_stolen: known.is_some_and(|option| option.is_item()) && !name.contains("Dispel"),
            purchase: known.cloned(),
            profile: as_stand()
                .filter(|_| known.is_none())
                .map(|stand| self.with_house_traits(&army.race, stand.clone())),
            specials: self.house_traits(&army.race, &name).or(known.map(|option| option.specials)).unwrap_or_default(),
            name,
        });
        Ok(())
    }

    /// `General on Griffon with Orb of Majesty`.
    fn split_and_place(&self, line: &Line, army: &mut Army) -> Result<()> {
        let joined = [" with a ", " with an ", " with ", " on a ", " on ", " and ", " + ", " w/ "]
            .iter()
            .fold(line.name.to_lowercase(), |name, word| name.replace(word, ","));
        let parts = joined.split([',', '(', ')']).map(str::trim).filter(|part| !part.is_empty()).collect_vec();
        let is_compound =
            (2..=20).contains(&parts.len()) && parts[1..].iter().all(|part| self.option(&army.race, part).is_some());
        if !is_compound {
            let names = self
                .catalogue(&army.race)
                .into_iter()
                .flat_map(|catalogue| &catalogue.profiles)
                .map(|profile| profile.name.as_str());
            let advice = match names::nearest(&line.name, names) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => "load its army with --catalogue FILE, or put # before a line that is only a remark".into(),
            };
            return Err(Error::refused(format!(
                "`{}` is no unit of {}; {advice}",
                text::excerpt(&line.name),
                army.race
            )));
        }
        self.place(&Line { name: parts[0].into(), ..line.clone() }, army)?;
        let upgrade =
            |name: &str| Line { name: name.into(), cost: None, within_cost_above: line.cost.is_some(), ..line.clone() };
        parts[1..].iter().try_for_each(|name| self.add_upgrade(&upgrade(name), army))
    }

    fn check(&self, army: &mut Army, stated_total: Option<i32>) -> Result<()> {
        let (units, characters) = (
            army.count(|entry| !entry.profile.kind.is_character()),
            army.count(|entry| entry.profile.kind.is_character()),
        );
        ensure!(
            army.units() <= limits::UNITS && units <= 2 * limits::UNITS,
            "{units} units are over the limit of {} a side",
            limits::UNITS
        );
        ensure!(
            characters <= limits::CHARACTERS,
            "{characters} characters are over the limit of {} a side",
            limits::CHARACTERS
        );
        ensure!(army.units() > 0, "it has no units, only characters; add at least one");
        for entry in &army.entries {
            let points =
                i64::from(entry.cost) + entry.upgrades.iter().map(|upgrade| i64::from(upgrade.cost)).sum::<i64>();
            let is_sane = entry.cost >= 0
                && (0..=i64::from(limits::NUMBER * entry.count)).contains(&points)
                && entry.upgrades.len() <= 200;
            ensure!(
                is_sane,
                "line {}: the cost of {} and its upgrades must come to 0 to {} points each",
                entry.line,
                entry.profile.name,
                limits::NUMBER
            );
        }
        if let Some(total) = stated_total.filter(|&total| total != army.points()) {
            army.warnings.push(format!("the list says {total} points, but its lines add up to {}", army.points()));
        }
        match army.count(|entry| entry.profile.kind == Kind::General) {
            1 => {}
            generals => army.warnings.push(format!("the list has {generals} generals, where an army has one")),
        }
        Ok(())
    }
}
