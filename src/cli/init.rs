//! `warodds init`: files to start from.

use std::path::Path;

use crate::error::{Error, Result, ensure};
use crate::report::disk;

const STARTERS: [(&str, &str); 4] = [
    ("experiment.toml", include_str!("starters/experiment.toml")),
    ("house-rules.toml", include_str!("starters/house-rules.toml")),
    ("army.txt", include_str!("starters/army.txt")),
    ("results.csv", include_str!("starters/results.csv")),
];

/// Writes the starters that are not there yet, and says what it did.
pub fn write(folder: &Path) -> Result<String> {
    ensure!(!folder.exists() || folder.is_dir(), "{} is a file; name a folder", folder.display());
    let failed = |error: std::io::Error| Error::failed(format!("could not write into {}: {error}", folder.display()));
    std::fs::create_dir_all(folder).map_err(failed)?;
    let mut said = String::new();
    for (name, content) in STARTERS {
        let path = if folder == Path::new(".") { name.into() } else { folder.join(name) };
        said += &match disk::write_new_file(&path, content.as_bytes())? {
            true => format!("Wrote {}\n", path.display()),
            false => format!("Kept {}, which was already there\n", path.display()),
        };
    }
    Ok(
        said + "\nEdit them, then try, in that folder:\n  warodds contest chaos --compare house-rules.toml\n  warodds pregame chaos empire --army army.txt\n  warodds run experiment.toml\n"
    )
}
