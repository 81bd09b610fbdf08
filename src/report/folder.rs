//! Writing files so that nothing is lost: check first, write to temporary files, rename last.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;
use tempfile::NamedTempFile;

use super::{Report, chart, file_stem, frame, html, markup};
use crate::error::{Error, Result, ensure};
use crate::input::text;

const MANIFEST: &str = "manifest.json";
const PAGES: [&str; 4] = ["report.html", "report.md", "report.png", MANIFEST];
const ENDINGS: [&str; 5] = ["png", "svg", "csv", "parquet", "toml"];

static WRITING: Mutex<()> = Mutex::new(());

/// Waits for any write under way and holds off the next. Ctrl-C exits only while it holds this.
pub fn finish_writing() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn stage(folder: &Path, bytes: &[u8]) -> std::io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    // Temporary files are private by default; a report should be as readable as any new file.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".warodds-").tempfile_in(folder)?;
    file.write_all(bytes)?;
    Ok(file)
}

/// Refuses, before a long run, a file that could not be written after it.
pub fn check_writable(path: &Path) -> Result<()> {
    let (shown, folder) = (path.display(), folder_of(path));
    ensure!(!path.exists() || path.is_file(), "cannot write {shown}: it is not a plain file; give another name");
    ensure!(folder.is_dir(), "cannot write {shown}: there is no folder {}; create it first", folder.display());
    let _writing = finish_writing();
    stage(folder, b"")
        .map(drop)
        .map_err(|error| Error::refused(format!("cannot write in {}: {}", folder.display(), error.kind())))
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let _writing = finish_writing();
    let written = stage(folder_of(path), bytes).and_then(|file| Ok(file.persist(path)?));
    written.map(drop).map_err(|error| Error::failed(format!("could not write {}: {error}", path.display())))
}

/// Refuses a folder that cannot be written, or where a report would replace somebody else's file.
pub fn check_folder(folder: &Path, questions: &[&str]) -> Result<()> {
    let existing = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."));
    ensure!(
        existing.is_dir(),
        "cannot write a report into {}: {} is a file; name a folder",
        folder.display(),
        existing.display()
    );
    check_writable(&existing.join(".warodds"))?;
    let ours = earlier_outputs(folder);
    let stems = questions.iter().enumerate().map(|(index, question)| file_stem(index, question));
    let names = stems.flat_map(|stem| ENDINGS.map(|ending| format!("{stem}.{ending}"))).chain(PAGES.map(str::to_owned));
    for name in names {
        let path = folder.join(&name);
        let is_listed = |ours: &BTreeMap<_, String>| ours.get(&name).is_some_and(|sum| is_as_written(&path, sum));
        let is_ours = ours.as_ref().is_some_and(|ours| name == MANIFEST || is_listed(ours));
        ensure!(
            is_ours || !path.exists(),
            "{} is in the way: it was edited, or is not from an earlier report; move it, or choose another --out",
            path.display()
        );
    }
    Ok(())
}

/// The files that the folder's manifest says were written, with their checksums.
fn earlier_outputs(folder: &Path) -> Option<BTreeMap<String, String>> {
    let manifest: serde_json::Value =
        serde_json::from_str(&text::decode(&text::read(&folder.join(MANIFEST)).ok()?).ok()?).ok()?;
    serde_json::from_value(manifest.get("outputs")?.clone()).ok()
}

fn is_as_written(path: &Path, sum: &str) -> bool {
    path.is_file() && std::fs::read(path).is_ok_and(|bytes| checksum(&bytes) == sum)
}

/// FNV-1a: enough to tell a file that was edited since.
fn checksum(bytes: &[u8]) -> String {
    format!(
        "{:016x}",
        bytes
            .iter()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    )
}

fn contents(report: &Report) -> Result<BTreeMap<String, Vec<u8>>> {
    let draw = |section| chart::section(section).and_then(|svg| Ok((chart::png(&svg)?, svg)));
    let (poster, charts) = rayon::join(
        || chart::poster(report).and_then(|svg| chart::png(&svg)),
        || report.sections.par_iter().map(draw).collect::<Result<(Vec<_>, Vec<_>)>>(),
    );
    let (pngs, svgs) = charts?;
    let pages = [html::page(report, &pngs).into_bytes(), markup::markdown_report(report).into_bytes(), poster?];
    let mut files: BTreeMap<_, _> = PAGES.map(str::to_owned).into_iter().zip(pages).collect();
    for (index, ((section, png), svg)) in report.sections.iter().zip(pngs).zip(svgs).enumerate() {
        let data = section.frame()?;
        let own = [png, svg.into_bytes(), frame::csv(data.clone())?.into_bytes(), frame::parquet(data)?];
        let own = own.into_iter().chain(section.proposal().map(Vec::from));
        files.extend(
            ENDINGS.map(|ending| format!("{}.{ending}", file_stem(index, section.cases.question))).into_iter().zip(own),
        );
    }
    let mut manifest = report.manifest.clone();
    manifest["outputs"] = files.iter().map(|(name, bytes)| (name.clone(), checksum(bytes))).collect();
    files.insert(MANIFEST.into(), format!("{manifest:#}\n").into_bytes());
    Ok(files)
}

pub fn write_report(report: &Report, folder: &Path) -> Result<()> {
    check_folder(folder, &report.sections.iter().map(|section| section.cases.question).collect::<Vec<_>>())?;
    let files = contents(report)?;
    let earlier = earlier_outputs(folder).unwrap_or_default();
    let _writing = finish_writing();
    let replace = || {
        std::fs::create_dir_all(folder)?;
        let staged =
            files.iter().map(|(name, bytes)| Ok((name, stage(folder, bytes)?))).collect::<std::io::Result<Vec<_>>>()?;
        staged
            .into_iter()
            .try_for_each(|(name, file)| file.persist(folder.join(name)).map(drop).map_err(std::io::Error::from))
    };
    replace()
        .map_err(|error| Error::failed(format!("could not write the report into {}: {error}", folder.display())))?;
    // An earlier report's leftovers go only if they are still byte for byte what was written.
    for (name, sum) in earlier.iter().filter(|(name, _)| !files.contains_key(*name) && !name.contains(['/', '\\', ':']))
    {
        let path = folder.join(name);
        if is_as_written(&path, sum) {
            let _ = std::fs::remove_file(path);
        }
    }
    Ok(())
}
