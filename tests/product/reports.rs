//! Report folders: what they hold, what they never harm, and that the published ones are fresh.

mod data;
mod pictures;
mod safety;
mod words;

use std::path::Path;
use std::process::Command;

use warodds::polars::prelude::{ParquetReader, SerReader};

use crate::support::{BINARY, Desk, ROOT};

#[test]
fn a_manifest_reproduces_the_data_without_the_files_that_it_read() {
    let desk = Desk::new();
    desk.run("run experiment.toml");
    for file in ["export.txt", "house-rules.toml"] {
        std::fs::remove_file(desk.path(file)).unwrap();
    }
    desk.run("run reports/experiment/manifest.json --out again");
    let files: Vec<_> = std::fs::read_dir(desk.path("reports/experiment")).unwrap().map(Result::unwrap).collect();
    let is_numbered = |file: &&std::fs::DirEntry| file.file_name().to_string_lossy().starts_with("report-");
    assert_eq!(files.len() - files.iter().filter(is_numbered).count(), 6 + 2 * 4);
    for file in files.iter().filter(|file| file.file_name() != "manifest.json") {
        assert!(
            std::fs::read(file.path()).unwrap() == std::fs::read(desk.path("again").join(file.file_name())).unwrap(),
            "{file:?}"
        );
    }
    let parquet = files
        .iter()
        .map(|file| file.path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "parquet"))
        .min()
        .unwrap();
    let frame = ParquetReader::new(std::fs::File::open(&parquet).unwrap()).finish().unwrap();
    assert_eq!(frame.height() + 1, std::fs::read_to_string(parquet.with_extension("csv")).unwrap().lines().count());
}

#[test]
fn a_report_never_harms_other_files_or_its_forerunner() {
    let desk = Desk::new();
    desk.run("length --out out");
    desk.write("out/mine.txt", "mine");
    let before = desk.read("out/report.html");
    desk.refuses("contest choas --out out", &["chaos"]);
    assert_eq!(desk.read("out/report.html"), before);
    desk.run("reserves --out out");
    assert_eq!(desk.read("out/mine.txt"), "mine");
    desk.write("report.md", "mine");
    desk.refuses("length --out .", &["in the way"]);
    assert_eq!(desk.read("report.md"), "mine");
}

#[test]
fn users_text_stays_text() {
    let desk = Desk::new();
    let nasty = "<b>Hommes-lézards</b> & [url] | ≥ 5";
    let variants = "[variants.'=1+1']\n[variants.'../../up']";
    desk.write("study.toml", format!("title = '{nasty}'\nset = {{ 'races.chaos.name' = '{nasty}' }}\n{variants}\n[[ask]]\nquestion = 'contest'\nrace = 'chaos'\nopponent = 'empire'"));
    let forum = desk.run("run study.toml --out out --format bbcode");
    assert!(forum.contains("Hommes-lézards") && !forum.contains("[url]"), "{forum}");
    let mut checked = 0;
    for file in std::fs::read_dir(desk.path("out")).unwrap().map(Result::unwrap) {
        let Ok(content) = std::fs::read_to_string(file.path()) else { continue };
        match file.path().extension().unwrap().to_str().unwrap() {
            "html" | "svg" => assert!(content.contains("&lt;b&gt;Hommes-lézards") && !content.contains("<b>Hommes")),
            "md" => assert!(content.contains(r"&lt;b&gt;Hommes-lézards&lt;/b&gt; &amp; \[url\] \| ≥ 5")),
            "csv" => assert!(content.contains("'=1+1") && !content.contains("\n=") && !content.contains(",=")),
            _ => continue,
        }
        checked += 1;
    }
    assert_eq!(checked, 5);
}

#[test]
fn the_published_reports_are_fresh() {
    let (desk, root) = (Desk::new(), Path::new(ROOT));
    let studies: Vec<_> = std::fs::read_dir(root.join("experiments"))
        .unwrap()
        .map(|file| Path::new("experiments").join(file.unwrap().file_name()))
        .filter(|study| study.extension().is_some())
        .collect();
    assert!(!studies.is_empty());
    let output = Command::new(BINARY)
        .arg("run")
        .args(&studies)
        .arg("--out")
        .arg(desk.path("reports"))
        .current_dir(root)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    for page in studies.iter().map(|study| format!("reports/{}/report.md", study.file_stem().unwrap().display())) {
        assert!(
            std::fs::read_to_string(root.join(&page)).unwrap() == desk.read(&page),
            "{page} is stale; run scripts/remake-reports"
        );
    }
}
