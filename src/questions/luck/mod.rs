//! Was a club's run of results luck?

mod results;

use std::collections::HashMap;

use clap::ValueHint;
use indexmap::IndexMap;
use itertools::Itertools;

use super::{Context, Job, Question, job, strategy};
use crate::answer::{Answer, Mark, Panel, words};
use crate::chance::{Figure, FigureKind};
use crate::error::Result;
use crate::rules::Race;
use crate::side::Side;
use crate::study::luck::{Record, SURPRISING, chance_that_some_race_is_as_rare};
use results::RecordedGame;

/// Whether a club's recorded contests were luck
#[derive(clap::Parser)]
pub struct Luck {
    /// A CSV file with the columns race, opponent and result, and optionally strategy, pool and opponent_pool
    #[arg(value_hint = ValueHint::FilePath)]
    file: String,
}

impl Question for Luck {
    const NAME: &str = "luck";
    const TOPIC: &str = strategy::TOPIC;
    const EXAMPLE: &str = "results.csv";

    fn prepare(self, &Context { rules, files, .. }: &Context) -> Result<Job> {
        let results = results::read(rules, &files.read(&self.file)?).map_err(|error| error.at(&self.file))?;
        let mut answer = Answer::default();
        answer.warnings.extend(results.warnings.iter().map(|warning| format!("{}: {warning}", self.file)));
        answer.describe(format!("{} in {}", words::count(results.games.len() as i64, "contest"), self.file));
        let strategies = results.games.iter().map(|game| game.strategy).sorted().dedup();
        answer.describe(words::list(strategies.map(|strategy| strategy.title())));
        job(move |engine| {
            let club = Club::new(&results.games);
            engine.advance();
            club.tell(answer)
        })
    }
}

/// Each race that played, with its record, in the order of the file.
struct Club(Vec<(Race, Record)>);

impl Club {
    fn new(games: &[RecordedGame]) -> Self {
        let mut records = IndexMap::<&str, (Race, Record)>::new();
        let mut known_chances = HashMap::new();
        for game in games {
            let chances_to_win = *known_chances.entry(game.contest).or_insert_with(|| {
                Side::BOTH.map(|side| game.contest.chance(|margin| Side::ahead_by(margin) == Some(side)).min(1.0))
            });
            let is_mirror = game.races[Side::First].id == game.races[Side::Second].id;
            for side in Side::BOTH {
                let race = &game.races[side];
                let (_, record) = records.entry(&race.id).or_insert_with(|| (race.clone(), Record::default()));
                if !is_mirror {
                    record.add_game(chances_to_win[side], game.winner == Some(side));
                } else if side == Side::First {
                    record.add_mirror_game((1.0 - chances_to_win.iter().sum::<f64>()).max(0.0), game.winner.is_none());
                }
            }
        }
        Self(records.into_values().collect())
    }

    fn chance_that_any_is_as_rare(&self, rarity: f64) -> f64 {
        chance_that_some_race_is_as_rare(self.0.iter().map(|(_, record)| record), rarity)
    }

    fn tell(&self, mut answer: Answer) -> Answer {
        let chance = |value: f64| Figure::known(value, FigureKind::Chance);
        let columns = ["wins", "expected", "games", "as many or more", "as few or fewer"];
        let mut panel =
            Panel::new(Mark::Bars, "Contests won, against what the odds expect", "race", columns).drawing(2);
        for (race, record) in &self.0 {
            answer.start_case(&[("race", &race.id)]);
            let cells = [
                answer.single("wins", Figure::number(record.wins as f64)),
                answer.single("expected_wins", Figure::number(record.expected_wins())),
                answer.single("games", Figure::number(record.games as f64)),
                answer.single("as_many_wins", chance(record.chance_of_at_least(record.wins))),
                answer.single("as_few_wins", chance(record.chance_of_at_most(record.wins))),
            ];
            let phrase = format!("the chance of as many wins for {}", race.spoken());
            answer.headline(race.label(), phrase, cells[3]);
            panel.add(race.label(), cells);
        }
        answer.show(panel.ranked());

        let (race, record) = self.most_striking();
        let for_any_race = self.chance_that_any_is_as_rare(record.rarity(record.wins));
        answer.start_case(&[("race", &"")]);
        let figure = answer.single("any_as_unusual", chance(for_any_race));
        answer.main_headline("any race", "the chance that some race has so unusual a record", figure);
        if self.0.len() > 1 {
            answer.note(format!(
                "With {} races to look at, luck gives one of them so unusual a record, good or bad, {}.",
                self.0.len(),
                if for_any_race > 0.5 { "as often as not".into() } else { how_often(for_any_race, "up to") }
            ));
        }
        answer.caveat("A tie is not a win. These are contests of Strategy Dice, not whole battles.");
        let verdict = self.verdict(&mut answer, record, for_any_race);
        let is_high = record.wins as f64 >= record.expected_wins();
        let tail = if is_high { record.chance_of_at_least(record.wins) } else { record.chance_of_at_most(record.wins) };
        answer.conclude(format!(
            "{verdict}: for {}, {} from {}{} happens {}.",
            race.spoken(),
            words::count(record.wins as i64, "win"),
            words::count(record.games as i64, "contest"),
            match record.wins {
                wins if wins == 0 || wins == record.most_wins() => "",
                _ if is_high => ", or better,",
                _ => ", or worse,",
            },
            how_often(tail, "about")
        ))
    }

    /// The race with the rarest record. A club asks about its winner, so a good record goes before a poor one, and
    /// a race that played few of the games is named only if its record is surprising.
    fn most_striking(&self) -> &(Race, Record) {
        let rarest = |test: &dyn Fn(&Record) -> bool| {
            let candidates = self.0.iter().filter(|(_, record)| test(record));
            candidates.min_by(|(_, a), (_, b)| a.rarity(a.wins).total_cmp(&b.rarity(b.wins)))
        };
        let is_surprising = |record: &Record| self.chance_that_any_is_as_rare(record.rarity(record.wins)) < SURPRISING;
        let is_high = |record: &Record| record.wins as f64 >= record.expected_wins();
        let most_games = self.0.iter().map(|(_, record)| record.games).max().unwrap_or(0);
        let plays_often = |record: &Record| 2 * record.games >= most_games;
        rarest(&|record| is_high(record) && is_surprising(record))
            .or_else(|| rarest(&is_surprising))
            .or_else(|| rarest(&|record| is_high(record) && plays_often(record)))
            .or_else(|| rarest(&plays_often))
            .expect("a results file has a game")
    }

    fn verdict(&self, answer: &mut Answer, record: &Record, for_any_race: f64) -> &'static str {
        if record.rarity(record.wins) == 0.0 || for_any_race < SURPRISING {
            answer.note("Check that the file has the pool dice that were spent, and that your house rules are given.");
            return "That is hard to put down to luck";
        }
        let is_high = record.wins as f64 >= record.expected_wins();
        let most_extreme = if is_high { record.most_wins() } else { 0 };
        if self.chance_that_any_is_as_rare(record.rarity(most_extreme)) >= SURPRISING {
            let extreme = if is_high { "winning every game" } else { "winning none" };
            answer.note(format!("In so few games, even {extreme} could be luck. Record more."));
            return "There are too few games to tell, and it may well be luck";
        }
        "It may well be luck"
    }
}

/// "about one season in four". A season is a run of the same games.
fn how_often(chance: f64, qualifier: &str) -> String {
    const SMALL: [&str; 11] = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match (1.0 / chance).round() {
        _ if chance == 0.0 => "in no season under these rules".into(),
        _ if chance > 0.6 => "in most seasons".into(),
        seasons if seasons > 1e6 => "less than one season in a million".into(),
        seasons => {
            let number =
                SMALL.get(seasons as usize).map_or_else(|| words::thousands(seasons as u64), |&word| word.into());
            format!("{qualifier} one season in {number}")
        }
    }
}
