//! `warodds init`: files to start from.

use std::io::{ErrorKind, Write};
use std::path::Path;

use crate::error::{Error, Result, ensure};

const STARTERS: [(&str, &str); 3] = [
    ("experiment.toml", include_str!("starters/experiment.toml")),
    ("house-rules.toml", include_str!("starters/house-rules.toml")),
    ("army.txt", include_str!("starters/army.txt")),
];

/// Writes the starters that are not there yet, and says what it did.
pub fn write(folder: &Path) -> Result<String> {
    ensure!(!folder.exists() || folder.is_dir(), "{} is a file; name a folder", folder.display());
    let failed = |error: std::io::Error| Error::failed(format!("could not write into {}: {error}", folder.display()));
    let _writing = crate::report::finish_writing();
    std::fs::create_dir_all(folder).map_err(failed)?;
    let mut said = String::new();
    for (name, content) in STARTERS {
        let path = if folder == Path::new(".") { name.into() } else { folder.join(name) };
        said += &match std::fs::File::create_new(&path).and_then(|mut file| file.write_all(content.as_bytes())) {
            Ok(()) => format!("Wrote {}\n", path.display()),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                format!("Kept {}, which was already there\n", path.display())
            }
            Err(error) => return Err(failed(error)),
        };
    }
    Ok(
        said + "\nEdit them, then try, in that folder:\n  warodds contest chaos --compare house-rules.toml\n  warodds pregame chaos empire --army army.txt\n  warodds run experiment.toml\n"
    )
}
