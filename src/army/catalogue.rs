//! Where profiles come from: the built-in figures, and wm-selector catalogues that the user loads.

use std::sync::LazyLock;

use itertools::Itertools;
use serde_json::Value;

use super::Profile;
use crate::error::{Error, Result, ensure, refuse};
use crate::input::{self, Files, names, text};
use crate::limits;
use crate::rules::Rules;
use crate::rules::battle::{Kind, Trait};

/// One army's choices.
#[derive(Debug, Default)]
pub struct Catalogue {
    pub race: String,
    pub profiles: Vec<Profile>,
    pub options: Vec<Purchase>,
}

/// A mount, a magic item or another upgrade.
#[derive(Debug, Clone)]
pub struct Purchase {
    pub name: String,
    pub points: Option<i32>,
    pub is_item: bool,
    pub traits: Vec<Trait>,
}

/// Figures from Dave Susco's wm-selector (ISC licence). The magic items, which belong to no race, come last.
static BUILT_IN: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    let rows =
        include_str!("profiles.csv").lines().skip(1).map(|line| line.split(',').collect_array().expect("11 columns"));
    let mut catalogues: Vec<Catalogue> = Vec::new();
    for [race, name, kind, attack, hits, armour, range, size, command, points, flags] in rows {
        if catalogues.last().is_none_or(|last| last.race != race) {
            catalogues.push(Catalogue { race: race.into(), ..Catalogue::default() });
        }
        let catalogue = catalogues.last_mut().expect("one was just added");
        let has = |flag: &str| flags.split(' ').any(|given| given == flag);
        let (traits, points) = (Trait::ALL.into_iter().filter(|known| has(known.id())).collect(), points.parse().ok());
        let [attack, hits, armour, range, size, command] =
            [attack, hits, armour, range, size, command].map(str::to_owned);
        match Kind::ALL.into_iter().find(|known| known.id() == kind) {
            Some(kind) => catalogue.profiles.push(Profile {
                attack,
                hits,
                armour,
                range,
                size,
                command,
                points,
                traits,
                counts_to_break: !has("no-count"),
                is_special: has("special"),
                ..Profile::blank(name, kind)
            }),
            None => catalogue.options.push(Purchase { name: name.into(), points, is_item: kind == "item", traits }),
        }
    }
    catalogues
});

fn built_in(race: &str) -> Option<&'static Catalogue> {
    BUILT_IN.iter().find(|catalogue| catalogue.race == race)
}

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

    fn option(&self, name: &str) -> Option<&Purchase> {
        names::position(name, self.options.iter().map(|option| option.name.as_str())).map(|index| &self.options[index])
    }

    /// Reads wm-selector's JSON. Terror and flying are only in its prose, so they come from the built-in namesake.
    fn parse(bytes: &[u8], rules: &Rules, warnings: &mut Vec<String>) -> Result<Self> {
        let content = text::decode(bytes)?;
        ensure!(
            content.trim_start().starts_with('{'),
            "this is not a wm-selector catalogue, which is a JSON file with `name` and `units`"
        );
        let json = input::json(&content)?;
        let (Some(name), Some(units)) = (json["name"].as_str(), json["units"].as_object()) else {
            refuse!("this is not a wm-selector catalogue: it needs a `name` and `units`");
        };
        let upgrades = json["upgrades"].as_object().into_iter().flatten().collect_vec();
        ensure!(units.len() + upgrades.len() <= 1_000, "a catalogue is limited to 1000 entries");
        let race = rules.race(name).map_or_else(|_| names::id(name), |race| race.id);
        let namesakes = || built_in(&race).into_iter().chain(BUILT_IN.iter());
        let field = |entry: &Value, key: &str| match &entry[key] {
            Value::Null => String::new(),
            Value::String(text) => text::straighten(text).trim().to_owned(),
            other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
        };
        let points = |entry: &Value| {
            field(entry, "points").parse().ok().filter(|points: &i32| points.unsigned_abs() <= limits::NUMBER as u32)
        };
        let mut catalogue = Self::default();
        for (name, unit) in units {
            let Ok(kind) = Kind::pick("type", &field(unit, "type")) else {
                warnings.push(format!(
                    "{name} is left out of the catalogue: its type `{}` is not a troop type",
                    field(unit, "type")
                ));
                continue;
            };
            let [attack, hits, armour, range, size, command] =
                ["attack", "hits", "armour", "range", "size", "command"].map(|key| field(unit, key));
            let namesake = built_in(&race)
                .and_then(|own| own.profiles.iter().find(|profile| names::stem(&profile.name) == names::stem(name)));
            let has_rule = !unit["specialRules"].is_null() || !json["specialRules"][name].is_null();
            catalogue.profiles.push(Profile {
                attack,
                hits,
                armour,
                range,
                size,
                command,
                points: points(unit),
                traits: namesake.map(|known| known.traits.clone()).unwrap_or_default(),
                counts_to_break: unit["noCount"] != true,
                is_special: namesake.map_or(has_rule, |known| {
                    known.is_special || (has_rule && known.traits.is_empty() && !known.shoots())
                }),
                ..Profile::blank(name, kind)
            });
        }
        for (name, upgrade) in upgrades {
            let traits =
                namesakes().find_map(|known| known.option(name)).map(|known| known.traits.clone()).unwrap_or_default();
            let is_item = ["Magic", "Device"].iter().any(|word| field(upgrade, "type").starts_with(word));
            catalogue.options.push(Purchase { name: name.clone(), points: points(upgrade), is_item, traits });
        }
        Ok(Self { race, ..catalogue })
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
            |name: &String| Catalogue::parse(&files.read(name)?, rules, &mut warnings).map_err(|error| error.at(name));
        let loaded = catalogues.iter().map(load).try_collect()?;
        Ok(Self { rules, files, loaded, warnings })
    }

    /// The id of a race of the rules, or of an army that only a loaded catalogue knows.
    pub(super) fn race(&self, name: &str) -> Result<String> {
        let loaded = names::position(name, self.loaded.iter().map(|catalogue| catalogue.race.as_str()));
        loaded.map_or_else(|| self.rules.race(name).map(|race| race.id), |index| Ok(self.loaded[index].race.clone()))
    }

    /// A loaded catalogue replaces the built-in one of its race.
    pub(super) fn catalogue(&self, race: &str) -> Option<&Catalogue> {
        self.loaded.iter().rev().find(|catalogue| catalogue.race == race).or_else(|| built_in(race))
    }

    pub fn profiles(&self, race: &str) -> Vec<Profile> {
        let profiles = self.catalogue(race).into_iter().flat_map(|catalogue| &catalogue.profiles);
        profiles.map(|profile| self.with_house_traits(race, profile.clone())).collect()
    }

    pub(super) fn option(&self, race: &str, name: &str) -> Option<&Purchase> {
        let name = if names::stem(name) == "dispelscroll" { "Scroll of Dispelling" } else { name };
        self.catalogue(race).into_iter().chain(built_in("")).find_map(|catalogue| catalogue.option(name))
    }

    pub(super) fn house_traits(&self, race: &str, name: &str) -> Option<Vec<Trait>> {
        let position = |key: &str| names::position(key, self.rules.traits.ids());
        position(&format!("{race} {name}"))
            .or_else(|| position(name))
            .map(|index| self.rules.traits.at(index).1.clone())
    }

    pub(super) fn with_house_traits(&self, race: &str, profile: Profile) -> Profile {
        Profile { traits: self.house_traits(race, &profile.name).unwrap_or(profile.traits), ..profile }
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
            let Some(catalogue) = self.catalogue(&race) else {
                refuse!("{race} has no built-in units; load some with --catalogue FILE")
            };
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
        let found =
            BUILT_IN.iter().filter_map(|catalogue| Some((&catalogue.race, find(catalogue, text)?))).collect_vec();
        let full_name = |race: &str, profile: &Profile| format!("{race}:{}", names::id(&profile.name));
        match &found[..] {
            [(_, only)] => Ok(only.clone()),
            [] => {
                let all =
                    BUILT_IN.iter().flat_map(|catalogue| &catalogue.profiles).map(|profile| profile.name.as_str());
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
