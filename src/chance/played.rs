//! The totals of long runs, kept by name, so that a study can be told and drawn again without being played again.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use serde_json::Value;

use super::Mergeable;

#[derive(Debug)]
pub struct Played {
    earlier: BTreeMap<String, Value>,
    /// Only what this run asked for is written back.
    used: Mutex<BTreeMap<String, Value>>,
}

impl Played {
    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        Ok(Self { earlier: serde_json::from_str(text)?, used: Mutex::default() })
    }

    /// One run to a line, so that a change shows which was played again.
    pub fn to_json(&self) -> String {
        let used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        let mut lines = used.iter().map(|(name, totals)| format!("{}: {totals}", Value::from(name.as_str())));
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// The totals kept under a name, or else those of playing now.
    pub(super) fn totals<T: Mergeable>(&self, name: &str, play: impl FnOnce() -> T) -> T {
        let totals = self.earlier.get(name).and_then(|kept| T::deserialize(kept).ok()).unwrap_or_else(play);
        let kept = serde_json::to_value(&totals).ok().map(|value| (name.to_owned(), value));
        self.used.lock().unwrap_or_else(PoisonError::into_inner).extend(kept);
        totals
    }
}
