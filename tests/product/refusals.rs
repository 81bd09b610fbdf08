//! Bad input exits 2, with the cause and the fix.

mod sweeps;

use crate::support::Desk;

#[test]
fn slips_and_nonsense() {
    let desk = Desk::new();
    let cases: &[(&str, &[&str])] = &[
        ("contest choas", &["did you mean `chaos`"]),
        ("contest chaos --pool 11", &["limit of 10"]),
        ("contest chaos --pool -1", &["least is 0"]),
        ("contest chaos --set prices.wall=1,5", &["comma", "ambiguous"]),
        ("contest chaos --set prices.wall=nan", &["prices.wall"]),
        ("contest chaos --set strategy.base_dice=99999999999999999999", &["strategy.base_dice"]),
        ("contest chaos --chart chart.gif", &[".png or .svg"]),
        ("length --sweep length.targte=1,2", &["target"]),
        ("length --set 'consequences.comms.1=[{effect=\"loses\"}]'", &["consequences.comms.1", "losses"]),
        ("length --set prices.wall.high=[]", &["prices.wall.high"]),
        ("length --set weights.atack=1", &["weights.atack", "attack"]),
        ("length --set length.dice=0", &["length.dice"]),
        ("scenario --set scenario.random_ends_on=[0]", &["never end"]),
        ("scenario --set scenario.engagement.pitched=1", &["gap at 2"]),
        ("scenario --set scenario.engagement.pitched=1-3", &["overlap at 3"]),
        ("pregame chaos empire --pool 1,2,3", &["seven numbers"]),
        ("orders --character wizard --distance 30", &["reaches only 20 cm"]),
        ("orders --once-each --circumstance motivation", &["never end", "--units"]),
        ("fight infantry empire:knights --ground woods", &["cannot be on the ground", "infantry"]),
        ("fight cavalry infantry --support 2", &["only infantry"]),
        ("fight knights infantry", &["empire:knights"]),
        ("shoot empire:knights infantry", &["cannot shoot"]),
        ("shoot empire:crossbowmen palisade", &["only artillery"]),
        ("cross ford chariot", &["cannot cross"]),
        ("leaders skaven", &["no personality table", "--set races.skaven.leaders="]),
        ("build palisade --unit orcs:goblins", &["cannot build"]),
        ("build pits --unit chaos:chaos-warriors", &["armour of 5+ or worse"]),
        ("build caltrops", &["only bought"]),
    ];
    for (line, words) in cases {
        desk.refuses(line, words);
    }
}

#[test]
fn a_mistake_in_a_file_names_its_line_and_key() {
    let desk = Desk::new();
    desk.write("club.toml", "# Ours\n[length]\ntargte = 3\n");
    desk.refuses("length --rules club.toml", &["club.toml", "3", "targte", "target"]);
    desk.write("study.toml", "[[ask]]\nquestion = 'length'\ntrials = 0\n");
    desk.refuses("run study.toml", &["study.toml", "3", "trials"]);
    // The first ask would take days, so this also shows that all are checked before any is run.
    desk.write(
        "study.toml",
        "trials = 1e13\n[[ask]]\nquestion = 'length'\n[[ask]]\nquestion = 'contest'\nrace = 'choas'\n",
    );
    desk.refuses("run study.toml", &["study.toml", "6", "race", "chaos"]);
    assert!(!desk.path("reports").exists());
}

#[test]
fn a_new_race_one_slip_from_a_known_one_gets_a_warning() {
    let output = Desk::new().output("length --set races.choas.attack=2");
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("did you mean `chaos`"));
}

#[test]
fn each_limit_is_named() {
    let desk = Desk::new();
    desk.write("races.toml", (0..100).map(|index| format!("[races.race{index}]\n")).collect::<String>());
    desk.write("nested.toml", format!("a = {}{}", "[".repeat(65), "]".repeat(65)));
    desk.write("nested.ros", "<a>".repeat(100_000));
    desk.write("large.toml", "#".repeat(10_000_001));
    desk.write("horde.txt", "Empire\n201 Halberdiers");
    let cases = [
        ("contest chaos --set strategy.base_dice=198", "200"),
        ("fight infantry infantry --units 17", "200"),
        ("solve chaos empire --set strategy.pool_size=31", "30"),
        ("length --set length.target=1001", "1000"),
        ("length --trials 1.1e13", "10^13"),
        ("length --sweep length.target=1..1000 --sweep prices.wall=1..101", "100"),
        ("length --rules races.toml", "100"),
        ("length --rules nested.toml", "64"),
        ("army nested.ros", "64"),
        ("length --rules large.toml", "10 MB"),
        ("army horde.txt", "200"),
    ];
    for (line, limit) in cases {
        desk.refuses(line, &["limit", limit]);
    }
}
