//! The command line: flags in; text, files and an exit status out.

mod commands;
mod flags;
mod init;
mod progress;
mod roll;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};
use itertools::Itertools;

use crate::error::{Error, Result, ensure};
use crate::experiment::{Ask, Experiment};
use crate::input::text::printable;
use crate::questions::{self, Entry};
use crate::report::{self, Format, Report, Section};
use crate::rules::Rules;
use commands::Tool;
use flags::{QuestionFlags, RunFlags};

/// Runs the `warodds` binary. Not part of the library's interface.
#[doc(hidden)]
pub fn main() -> ExitCode {
    // If this fails, Ctrl-C merely keeps its default action.
    let _ = ctrlc::set_handler(|| {
        let _writing = report::finish_writing();
        std::process::exit(130);
    });
    let mut command = commands::all();
    let matches = command.get_matches_mut();
    let outcome = match matches.subcommand() {
        None => print(&command.render_help().ansi().to_string()),
        Some((name, own)) => match questions::QUESTIONS.iter().find(|entry| entry.name == name) {
            Some(entry) => ask(entry, own),
            None => Tool::from_arg_matches(&matches).map_err(Error::refused).and_then(use_tool),
        },
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    tell(&format!("error: {error}"));
    ExitCode::from(if error.is_refusal() { 2 } else { 1 })
}

/// Colour is dropped for pipes and under `NO_COLOR`. A reader that has gone away is no error.
fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failed(format!("could not print the results: {error}")))
        }
        _ => Ok(()),
    }
}

fn tell(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", message.lines().map(printable).join("\n"));
}

fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().unique().for_each(|warning| tell(&format!("warning: {warning}")));
}

fn render(section: &Section, format: Format) -> Result<String> {
    if format == Format::Table { Ok(section.coloured()) } else { section.render(format) }
}

fn ask(entry: &Entry, matches: &ArgMatches) -> Result<()> {
    let flags = QuestionFlags::from_arg_matches(matches).map_err(Error::refused)?;
    let save = entry.proposes.then(|| matches.get_one::<PathBuf>("save")).flatten();
    let experiment = flags.experiment(Ask::from_matches(&(entry.command)(), matches))?;
    warn(experiment.warnings());
    let plan = experiment.plan()?;
    if let Some(chart) = &flags.chart {
        report::check_chart_path(chart)?;
        report::check_writable(chart)?;
    }
    if let Some(folder) = &flags.common.out {
        report::check_folder(folder, &plan.questions())?;
    }
    if let Some(path) = save {
        flags.check_save(path)?;
    }
    let report = progress::watch(|progress| plan.run(progress))?;
    let section = &report.sections()[0];
    warn(section.warnings());
    print(&render(section, flags.common.format)?)?;
    if let Some(chart) = &flags.chart {
        section.save_chart(chart)?;
        tell(&format!("Wrote {}", chart.display()));
    }
    if let Some((path, proposal)) = save.zip(section.proposal()) {
        report::write_file(path, proposal.as_bytes())?;
        tell(&format!("Wrote {}", path.display()));
    }
    flags.common.out.iter().try_for_each(|folder| write_report(&report, folder))
}

fn write_report(report: &Report, folder: &Path) -> Result<()> {
    report.write(folder)?;
    tell(&format!("Wrote {} and its charts and data", folder.join("report.html").display()));
    Ok(())
}

fn run(files: &[PathBuf], flags: &RunFlags) -> Result<()> {
    let rules = flags.rules.load()?;
    let read = |file: &PathBuf| {
        Ok::<_, Error>(flags.apply(Experiment::from_file_under(file, &rules)?).rule_flags(flags.rules.words()))
    };
    let experiments: Vec<_> = files.iter().map(read).try_collect()?;
    let folder = |file: &PathBuf| match (
        &flags.out,
        file.file_stem().filter(|stem| !stem.to_string_lossy().trim_matches('.').is_empty()),
    ) {
        (Some(out), _) if files.len() == 1 => out.clone(),
        (out, stem) => out.as_deref().unwrap_or(Path::new("reports")).join(stem.unwrap_or("report".as_ref())),
    };
    let folders = files.iter().map(folder).collect_vec();
    ensure!(
        folders.iter().all_unique(),
        "two of the files have the same name, so their reports would share a folder; rename one"
    );
    warn(experiments.iter().flat_map(Experiment::warnings));
    let plans: Vec<_> = experiments.iter().map(Experiment::plan).try_collect()?;
    plans.iter().zip(&folders).try_for_each(|(plan, folder)| report::check_folder(folder, &plan.questions()))?;
    let mut pages = Vec::new();
    for (plan, folder) in plans.into_iter().zip(&folders) {
        let report = progress::watch(|progress| plan.run(progress))?;
        warn(report.sections().iter().flat_map(Section::warnings));
        write_report(&report, folder)?;
        for section in report.sections() {
            pages.push(render(section, flags.format)?);
        }
    }
    print(&if flags.format == Format::Json && pages.len() > 1 {
        format!("[\n{}]\n", pages.join(",\n"))
    } else {
        pages.join("\n")
    })
}

fn use_tool(tool: Tool) -> Result<()> {
    match tool {
        Tool::Run { files, flags } => run(&files, &flags),
        Tool::Rules { section, rules } => {
            let rules: Rules = rules.load()?;
            warn(rules.warnings());
            print(&section.map_or_else(|| Ok(rules.to_toml()), |name| rules.section_toml(&name))?)
        }
        Tool::Roll { roll, seed, rules, format } => {
            let (briefing, warnings) = roll::brief(&roll, seed, &rules, format)?;
            warn(warnings);
            print(&briefing)
        }
        Tool::Init { folder } => print(&init::write(&folder)?),
        Tool::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut commands::all(), "warodds", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
    }
}
