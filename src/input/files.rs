//! The army lists and catalogues that questions name.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::text;
use crate::error::{Result, refuse};

type Contents = BTreeMap<String, Arc<[u8]>>;

/// Reads each file once and remembers it, so that a manifest can carry all that a run depended on.
#[derive(Debug, Default)]
pub struct Files {
    /// Where relative names start. A manifest has none: it reads only what it carries.
    folder: Option<PathBuf>,
    contents: Mutex<Contents>,
}

impl Files {
    pub fn new(folder: Option<PathBuf>, carried: Contents) -> Self {
        Self { folder, contents: Mutex::new(carried) }
    }

    pub fn read(&self, name: &str) -> Result<Arc<[u8]>> {
        let mut contents = self.contents.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !contents.contains_key(name) {
            let Some(folder) = &self.folder else { refuse!("the manifest does not carry the file `{name}`") };
            contents.insert(name.to_owned(), text::read(&folder.join(name))?.into());
        }
        Ok(contents[name].clone())
    }

    /// Where the files that were read so far lie on the disk.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.folder.iter().flat_map(|folder| self.contents().into_keys().map(|name| folder.join(name))).collect()
    }

    pub fn contents(&self) -> Contents {
        self.contents.lock().unwrap_or_else(|poisoned| poisoned.into_inner()).clone()
    }
}
