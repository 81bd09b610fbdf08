//! A roster as New Recruit's JSON, which leaves out every empty list and every cost of nothing.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use super::{Force, Roster, Selection, check_size, is_own_profile, is_points, profile};
use crate::army::readers::amount;
use crate::error::{Result, ensure};
use crate::input;

pub fn parse(text: &str) -> Result<Roster> {
    let root = &input::json(text)?["roster"];
    ensure!(root["forces"].is_array(), "this JSON has no `roster` with `forces`; export it from New Recruit again");
    let mut reader = Reader { lines_of_ids: lines_of_ids(text), selections: 0, forces: Vec::new() };
    reader.add_forces(root)?;
    Ok(Roster { game: root["gameSystemName"].as_str().map(str::to_owned), total: cost(root)?, forces: reader.forces })
}

/// The parser keeps no positions, but each force and selection has an id, which in an indented file has its own line.
fn lines_of_ids(text: &str) -> HashMap<&str, usize> {
    let id = |(number, line)| Some((str::trim(line).strip_prefix("\"id\":")?.trim_matches([' ', '"', ',']), number));
    (1..).zip(text.lines()).filter_map(id).collect()
}

fn members<'a>(node: &'a Value, group: &str) -> impl Iterator<Item = &'a Value> {
    node[group].as_array().into_iter().flatten()
}

fn name(node: &Value) -> &str {
    node["name"].as_str().unwrap_or_default().trim()
}

/// A text or a number, as it would stand in XML.
fn plain(value: &Value) -> Option<String> {
    (!value.is_null()).then(|| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

fn cost(node: &Value) -> Result<Option<i32>> {
    let points = members(node, "costs").find(|cost| is_points(name(cost)));
    points.and_then(|cost| plain(&cost["value"])).map(|value| amount(&value)).transpose()
}

struct Reader<'a> {
    lines_of_ids: HashMap<&'a str, usize>,
    selections: usize,
    forces: Vec<Force>,
}

impl Reader<'_> {
    fn line(&self, node: &Value) -> usize {
        node["id"].as_str().and_then(|id| self.lines_of_ids.get(id).copied()).unwrap_or(1)
    }

    fn add_forces(&mut self, parent: &Value) -> Result<()> {
        for force in members(parent, "forces") {
            let army = force["catalogueName"].as_str().unwrap_or_default().trim().to_owned();
            let selections = self.selections(force)?;
            self.forces.push(Force { line: self.line(force), army, selections });
            self.add_forces(force)?;
        }
        Ok(())
    }

    fn selections(&mut self, parent: &Value) -> Result<Vec<Selection>> {
        members(parent, "selections").map(|node| self.selection(node)).collect()
    }

    fn selection(&mut self, node: &Value) -> Result<Selection> {
        self.selections += 1;
        check_size(self.selections)?;
        let line = self.line(node);
        let place = || format!("line {line}, `{}`", name(node));
        let own = members(node, "profiles").find(|profile| profile["typeName"].as_str().is_some_and(is_own_profile));
        let characteristics = own.into_iter().flat_map(|profile| members(profile, "characteristics"));
        let figures = characteristics.filter_map(|figure| Some((name(figure), plain(&figure["$text"])?))).collect_vec();
        Ok(Selection {
            line,
            name: name(node).to_owned(),
            count: plain(&node["number"]).map_or(Ok(1), |count| amount(&count)).map_err(|error| error.at(place()))?,
            cost: cost(node).map_err(|error| error.at(place()))?,
            is_upgrade: node["type"] == "upgrade",
            profile: profile(name(node), &figures),
            children: self.selections(node)?,
        })
    }
}
