//! Finding a race, a unit or an upgrade by the name that a user gives it.

use itertools::Itertools;

use super::catalogue::{Catalogue, Purchase, built_in};
use super::{Profile, selector};
use crate::error::{Error, Result, ensure, refuse};
use crate::input::{Files, names, text};
use crate::rules::battle::{Armies, Kind};
use crate::rules::special::Specials;
use crate::rules::{Race, Rules};

impl Catalogue {
    /// By its name, or else by the end of it if only one fits: `Marauders` for Chaos Marauders.
    pub fn profile(&self, name: &str) -> Option<&Profile> {
        let exact = names::position(name, self.profiles.iter().map(|profile| profile.name.as_str()))
            .map(|index| &self.profiles[index]);
        exact.or_else(|| {
            let wanted = names::stem(name);
            let ends_so =
                |profile: &&Profile| profile.name.split_once(' ').is_some_and(|(_, rest)| names::stem(rest) == wanted);
            let general =
                || self.profiles.iter().find(|profile| profile.kind == Kind::General).filter(|_| wanted == "general");
            self.profiles.iter().filter(ends_so).exactly_one().ok().or_else(general)
        })
    }

    pub fn option(&self, name: &str) -> Option<&Purchase> {
        names::position(name, self.options.iter().map(|option| option.name.as_str())).map(|index| &self.options[index])
    }
}

/// Every profile that a question can name, with the house rules' traits.
pub struct Library<'a> {
    pub(super) rules: &'a Rules,
    pub(super) files: &'a Files,
    loaded: Vec<Catalogue>,
    pub warnings: Vec<String>,
}

impl<'a> Library<'a> {
    pub fn open(rules: &'a Rules, files: &'a Files, catalogues: &[String]) -> Result<Self> {
        let mut warnings = Vec::new();
        let load =
            |name: &String| selector::parse(&files.read(name)?, rules, &mut warnings).map_err(|error| error.at(name));
        let loaded = catalogues.iter().map(load).try_collect()?;
        Ok(Self { rules, files, loaded, warnings })
    }

    /// The id of a race of the rules, or of an army that only a catalogue knows.
    pub(super) fn race(&self, name: &str) -> Result<String> {
        let loaded = names::position(name, self.loaded.iter().map(|catalogue| catalogue.race.as_str()));
        if let Some(index) = loaded {
            return Ok(self.loaded[index].race.clone());
        }
        match (self.rules.race(name), Catalogue::of_race(self.built_in(), name)) {
            (Ok(race), _) => Ok(race.id),
            (Err(_), Some(catalogue)) => Ok(catalogue.race.clone()),
            (Err(error), None) => Err(self.only_in_revolution(name).unwrap_or(error)),
        }
    }

    /// A race of the racial table, or an army that the table lacks, which plays with no modifiers.
    pub fn race_in_play(&self, name: &str) -> Result<Race> {
        let id = self.race(name)?;
        Ok(self.rules.race(&id).unwrap_or_else(|_| Race::unlisted(&id)))
    }

    /// The ids of the armies that are built in for the edition in force.
    pub fn races(&self) -> Vec<&'static str> {
        self.built_in().iter().map(|catalogue| catalogue.race.as_str()).filter(|race| !race.is_empty()).collect()
    }

    /// The armies of the edition in force.
    fn built_in(&self) -> &'static [Catalogue] {
        built_in(self.rules.edition().armies)
    }

    fn only_in_revolution(&self, name: &str) -> Option<Error> {
        let race = &Catalogue::of_race(built_in(Armies::Revolution), name)?.race;
        Some(Error::refused(format!(
            "`{name}` has a built-in army list only in Revolution; add --set rulings.edition=revolution. To play it in \
             this edition, load its units with --catalogue FILE, or add the race with a house rule, such as \
             --set races.{race}.scouts=3"
        )))
    }

    /// The catalogue of a race, or a refusal that says how to get one.
    pub fn army_book(&self, race: &str) -> Result<&Catalogue> {
        let missing = || Error::refused(format!("{race} has no built-in units; load some with --catalogue FILE"));
        self.catalogue(race).ok_or_else(|| self.only_in_revolution(race).unwrap_or_else(missing))
    }

    /// A loaded catalogue replaces the built-in one of its race.
    pub(super) fn catalogue(&self, race: &str) -> Option<&Catalogue> {
        self.loaded
            .iter()
            .rev()
            .find(|catalogue| catalogue.race == race)
            .or_else(|| Catalogue::of_race(self.built_in(), race))
    }

    pub fn profiles(&self, race: &str) -> Vec<Profile> {
        let profiles = self.catalogue(race).into_iter().flat_map(|catalogue| &catalogue.profiles);
        profiles.map(|profile| self.with_house_traits(race, profile.clone())).collect()
    }

    pub fn option(&self, race: &str, name: &str) -> Option<&Purchase> {
        let name = if names::stem(name) == "dispelscroll" { "Scroll of Dispelling" } else { name };
        self.catalogue(race).into_iter().chain(self.built_in().last()).find_map(|catalogue| catalogue.option(name))
    }

    pub(super) fn house_traits(&self, race: &str, name: &str) -> Option<Specials> {
        let position = |key: &str| names::position(key, self.rules.traits.ids());
        position(&format!("{race} {name}")).or_else(|| position(name)).map(|index| self.rules.traits.at(index).1.0)
    }

    pub(super) fn with_house_traits(&self, race: &str, profile: Profile) -> Profile {
        Profile { specials: self.house_traits(race, &profile.name).unwrap_or(profile.specials), ..profile }
    }

    /// A unit from `empire:knights`, a loaded catalogue's `knights` or a troop type, then any amendments after commas.
    pub fn unit(&self, text: &str) -> Result<Profile> {
        let text = text::straighten(text);
        let mut parts = text.split(',').map(str::trim).filter(|part| !part.is_empty()).peekable();
        let base = parts.next_if(|first| !first.contains(['=', '/'])).unwrap_or("infantry");
        let mut profile = self.named_unit(base)?;
        parts.try_for_each(|part| profile.amend(part))?;
        ensure!(!profile.kind.is_character(), "`{base}` is a character, not a unit");
        Ok(profile)
    }

    fn named_unit(&self, text: &str) -> Result<Profile> {
        let find = |catalogue: &Catalogue, name| {
            catalogue.profile(name).map(|profile| self.with_house_traits(&catalogue.race, profile.clone()))
        };
        if let Some((race, name)) = text.split_once(':') {
            let race = self.race(race)?;
            let catalogue = self.army_book(&race)?;
            let ids = catalogue
                .profiles
                .iter()
                .filter(|profile| !profile.kind.is_character())
                .map(|profile| names::id(&profile.name))
                .collect_vec();
            return find(catalogue, name)
                .ok_or_else(|| names::unknown(&format!("unit of {race}"), name, ids.iter().map(String::as_str)));
        }
        if let Some(profile) = self.loaded.iter().rev().find_map(|catalogue| find(catalogue, text)) {
            return Ok(profile);
        }
        if let Some(kind) = Kind::TROOPS.into_iter().find(|kind| kind.id() == names::id(text)) {
            return Ok(Profile::plain(kind));
        }
        let found = self
            .built_in()
            .iter()
            .filter_map(|catalogue| Some((&catalogue.race, find(catalogue, text)?)))
            .collect_vec();
        let full_name = |race: &str, profile: &Profile| format!("{race}:{}", names::id(&profile.name));
        match &found[..] {
            [(_, only)] => Ok(only.clone()),
            [] => {
                let all = self
                    .built_in()
                    .iter()
                    .flat_map(|catalogue| &catalogue.profiles)
                    .map(|profile| profile.name.as_str());
                let advice = names::nearest(text, all)
                    .map(|name| format!("Did you mean `{}`? ", names::id(name)))
                    .unwrap_or_default();
                refuse!(
                    "unknown unit `{}`. {advice}Name one as empire:knights, or type it as cavalry,attacks=3,hits=3,armour=4+",
                    text::excerpt(text)
                )
            }
            _ => Err(Error::refused(format!(
                "several armies have `{text}`; say which: {}",
                found.iter().map(|(race, profile)| full_name(race, profile)).join(", ")
            ))),
        }
    }
}
