//! Experiment files.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use toml::{Table, Value};

use super::effort::Effort;
use super::{Ask, Experiment, manifest};
use crate::error::{Error, Result, ensure};
use crate::input::{Document, Fault, fault, names, numbers, text};
use crate::limits;
use crate::report::{self, MANIFEST_BYTES};
use crate::rules::Rules;

const KEYS: [&str; 9] = ["title", "verdict", "trials", "precision", "seed", "rules", "set", "variants", "ask"];

pub fn read(path: &Path, rules: &Rules) -> Result<Experiment> {
    let bytes = text::read_up_to(path, MANIFEST_BYTES)?;
    parse(path, &bytes, rules)
}

/// Reads an experiment, a manifest or a picture that lies at `path`.
pub fn parse(path: &Path, bytes: &[u8], rules: &Rules) -> Result<Experiment> {
    let origin = path.display().to_string();
    let content = if report::is_picture(bytes) { report::manifest_in(bytes) } else { text::decode(bytes) };
    let content = content.map_err(|error| error.at(&origin))?;
    let mut experiment = if content.trim_start().starts_with('{') {
        let is_standard = rules.changes_from(&Rules::standard()).is_empty();
        ensure!(is_standard, "{origin} is a manifest and brings its own rules; leave out --rules and --set");
        manifest::read(&content).map_err(|error| error.at(&origin))?
    } else {
        text::check_size(bytes, limits::FILE_BYTES).map_err(|error| error.at(&origin))?;
        read_toml(path, &Document::parse(&origin, bytes)?, rules)?
    };
    experiment.file = Some(path.to_owned());
    Ok(experiment)
}

fn read_toml(path: &Path, document: &Document, rules: &Rules) -> Result<Experiment> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut reader = Reader { document, folder, rule_files: Vec::new() };
    let mut experiment = reader.experiment(rules).map_err(|fault| document.locate(fault))?;
    ensure!(
        !experiment.asks.is_empty(),
        "{} asks nothing; add an [[ask]] with a `question`. `warodds init` writes an example",
        path.display()
    );
    experiment.title.get_or_insert_with(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    experiment.folder = Some(folder.to_owned());
    experiment.rule_files = reader.rule_files;
    Ok(experiment)
}

struct Reader<'a> {
    document: &'a Document,
    folder: &'a Path,
    /// The house-rule files read so far.
    rule_files: Vec<PathBuf>,
}

/// A value as it would be typed on the command line.
fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Array(items) => items.iter().map(typed).join(","),
        Value::Table(table) => table.iter().map(|(key, value)| format!("{key}={}", typed(value))).join(","),
        other => other.to_string(),
    }
}

/// An author's words, on one line. Blank ones are none.
fn prose(value: &Value) -> Result<Option<String>, String> {
    let words = value.as_str().ok_or("write it as text, in quotes")?;
    Ok(Some(text::printable(words).split_whitespace().join(" ")).filter(|words| !words.is_empty()))
}

fn panels(value: &Value) -> Result<Vec<usize>, String> {
    let number = |item: &str| item.trim().parse().ok().filter(|&number: &usize| number > 0);
    let numbers: Option<_> = typed(value).split(',').filter(|item| !item.trim().is_empty()).map(number).collect();
    numbers.ok_or_else(|| "list the panels to keep by number, counting from 1, as in panels = [1, 3]".into())
}

/// One value, or each of a list.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn table<'a>(value: &'a Value, shape: &str) -> Result<&'a Table, Fault> {
    value.as_table().ok_or_else(|| Fault { path: Vec::new(), message: format!("this must be a table, as in {shape}") })
}

/// A table's entries under their proper names, refusing any others.
fn known<'a>(table: &'a Table, keys: &[&'static str]) -> Result<Vec<(&'static str, &'a Value)>, Fault> {
    let name = |key: &String| {
        names::pick("key", key, keys.iter().copied()).map(|index| keys[index]).map_err(|error| fault(key, error))
    };
    let entries: Vec<_> = table.iter().map(|(key, value)| Ok::<_, Fault>((name(key)?, value))).try_collect()?;
    match entries.iter().map(|entry| entry.0).duplicates().next() {
        Some(key) => Err(fault(key, "it is given twice; keep one")),
        None => Ok(entries),
    }
}

impl Reader<'_> {
    fn experiment(&mut self, rules: &Rules) -> Result<Experiment, Fault> {
        let entries = known(&self.document.table, &KEYS)?;
        if entries.iter().filter(|entry| ["trials", "precision"].contains(&entry.0)).count() > 1 {
            return Err(fault("precision", "give `trials` or `precision`, not both"));
        }
        let rules = self.rules(&entries, rules)?;
        let mut experiment = Experiment::new().rules(rules.clone());
        for (key, value) in entries {
            let at = |why: String| fault(key, why);
            match key {
                "title" => experiment = experiment.title(typed(value)),
                "verdict" => experiment.verdict = prose(value).map_err(at)?,
                "trials" => {
                    experiment.stored.effort = Some(Effort::Trials(numbers::trials(&typed(value)).map_err(at)?))
                }
                "precision" => {
                    experiment.stored.effort = Some(Effort::Precision(numbers::precision(&typed(value)).map_err(at)?))
                }
                "seed" => {
                    let seed = typed(value).parse().map_err(|_| at("a seed is a whole number, 0 or more".into()))?;
                    experiment.stored.seed = Some(seed);
                }
                "variants" => {
                    for (name, variant) in table(value, "[variants.milder]").map_err(|fault| fault.under(key))? {
                        let within = |fault: Fault| Fault {
                            path: [vec![key.to_owned(), name.clone()], fault.path].concat(),
                            ..fault
                        };
                        let own_rules = self.variant(variant, &rules).map_err(within)?;
                        experiment = experiment.variant(text::printable(name), own_rules);
                    }
                }
                "ask" if items(value).len() > 200 => return Err(at("an experiment is limited to 200 asks".into())),
                "ask" => {
                    for (index, ask) in items(value).iter().enumerate() {
                        let path = if value.is_array() { format!("ask.{index}") } else { "ask".into() };
                        experiment = experiment.ask(self.ask(ask, &path).map_err(|fault| fault.under(&path))?);
                    }
                }
                _ => {}
            }
        }
        Ok(experiment)
    }

    fn variant(&mut self, variant: &Value, base: &Rules) -> Result<Rules, Fault> {
        self.rules(&known(table(variant, "[variants.milder]")?, &["rules", "set"])?, base)
    }

    /// Applies `rules`, then `set`.
    fn rules(&mut self, entries: &[(&str, &Value)], base: &Rules) -> Result<Rules, Fault> {
        let get = |wanted: &str| entries.iter().find(|entry| entry.0 == wanted).map(|entry| entry.1);
        let mut rules = base.clone();
        for name in get("rules").map(items).unwrap_or_default() {
            let file = self.folder.join(typed(name));
            rules = rules.with_file(&file).map_err(|error: Error| fault("rules", error))?;
            self.rule_files.push(file);
        }
        let Some(settings) = get("set") else { return Ok(rules) };
        let changed = table(settings, r#"set = { "races.chaos.attack" = 2 }"#)
            .and_then(|settings| rules.overlay(settings.clone()));
        changed.map_err(|fault| fault.under("set"))
    }

    fn ask(&self, value: &Value, path: &str) -> Result<Ask, Fault> {
        let place =
            |key: Option<&str>| self.document.place(&path.split('.').chain(key).map(str::to_owned).collect_vec());
        let mut ask = Ask::new("");
        let entries = table(value, "[[ask]]")?;
        if entries.len() > 50 {
            return Err(fault("question", "no question takes this many keys"));
        }
        for (written, value) in entries {
            let key = names::key(written);
            if key.is_empty() || ask.places.insert(key.clone(), place(Some(written))).is_some() {
                return Err(fault(written, "it is blank or given twice; keep one"));
            }
            match key.as_str() {
                "question" => ask.question = typed(value),
                "trials" => ask.trials = Some(numbers::trials(&typed(value)).map_err(|why| fault(written, why))?),
                "note" => ask.voice.note = Some(text::printable(&typed(value))),
                "headline" => ask.voice.headline = prose(value).map_err(|why| fault(written, why))?,
                "panels" => ask.voice.panels = Some(panels(value).map_err(|why| fault(written, why))?),
                "sweep" => {
                    let sweeps = table(value, r#"sweep = { pool = "0..10" }"#).map_err(|fault| fault.under("sweep"))?;
                    add_sweeps(&mut ask.sweeps, "", sweeps);
                }
                _ => ask = items(value).iter().fold(ask, |ask, item| ask.arg(&key, typed(item))),
            }
        }
        if ask.question.is_empty() {
            return Err(fault("question", r#"every [[ask]] needs one, as in question = "contest""#));
        }
        ask.places.insert(String::new(), place(None));
        Ok(ask)
    }
}

/// TOML reads an unquoted `length.target` as a table within a table.
fn add_sweeps(sweeps: &mut Vec<(String, String)>, prefix: &str, table: &Table) {
    for (key, values) in table {
        match values {
            Value::Table(inner) => add_sweeps(sweeps, &format!("{prefix}{key}."), inner),
            Value::Array(list) => {
                sweeps.push((format!("{prefix}{key}"), list.iter().map(|value| typed(value) + ";").collect()))
            }
            other => sweeps.push((format!("{prefix}{key}"), typed(other))),
        }
    }
}
