//! Checks, before a run, that the files which it is to write will harm nothing.

use std::path::{Path, PathBuf};

use crate::error::{Result, ensure, refuse};
use crate::input::text;
use crate::report::{self, disk};

/// What a question was asked to write, besides printing its answer.
#[derive(Default)]
pub struct Outputs<'a> {
    /// A log or records, with the flag that names the file.
    pub data: Option<(&'static str, &'a Path)>,
    pub chart: Option<&'a Path>,
    pub save: Option<&'a Path>,
    /// Whether `save` may replace a file that warodds did not write.
    pub force: bool,
    /// The report's folder, and the names of the files that go into it.
    pub report: Option<(&'a Path, Vec<String>)>,
}

impl Outputs<'_> {
    pub fn check(&self, inputs: &[PathBuf]) -> Result<()> {
        if let Some(chart) = self.chart {
            report::check_chart_path(chart)?;
            self.check_file("--chart", chart, inputs)?;
        }
        if let Some((flag, path)) = self.data {
            self.check_file(flag, path, inputs)?;
            ensure!(
                !self.chart.is_some_and(|chart| disk::is_same_file(chart, path)),
                "{flag} and --chart both name {}; give each its own file",
                path.display()
            );
        }
        if let Some((folder, names)) = &self.report {
            disk::check_folder(folder, names, inputs)?;
        }
        if let Some(save) = self.save {
            self.check_file("--save", save, inputs)?;
            ensure!(
                !self.chart.is_some_and(|chart| disk::is_same_file(chart, save)),
                "--save and --chart both name {}; give each its own file",
                save.display()
            );
            ensure!(
                self.force || !save.exists() || is_replaceable(save),
                "--save would replace {}, which warodds did not write; give another name, or add --force",
                save.display()
            );
        }
        Ok(())
    }

    fn check_file(&self, flag: &str, path: &Path, inputs: &[PathBuf]) -> Result<()> {
        let shown = path.display();
        ensure!(
            !inputs.iter().any(|input| disk::is_same_file(input, path)),
            "{flag} would overwrite {shown}, which this run reads; give another name"
        );
        if let Some((folder, names)) = &self.report {
            let mut taken = names.iter().map(|name| folder.join(name)).chain([folder.to_path_buf()]);
            ensure!(
                !taken.any(|file| disk::is_same_file(&file, path)),
                "{flag} names {shown}, which --out writes too; give another name"
            );
        }
        if let Some(folder) = disk::report_holding(path) {
            refuse!(
                "{flag} would overwrite {shown}, which is part of the report in {}; give another name",
                folder.display()
            );
        }
        disk::check_writable(path)
    }
}

/// Whether a file is empty, or begins with the remark that heads all house rules that warodds proposes.
fn is_replaceable(path: &Path) -> bool {
    let Ok(content) = text::read(path).and_then(|bytes| text::decode(&bytes)) else { return false };
    content.lines().next().is_none_or(|first| first.starts_with("# ") && first.contains(" by `warodds "))
}
