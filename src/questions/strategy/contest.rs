use itertools::Itertools;

use super::{Pools, TOPIC};
use crate::answer::{Answer, Mark, Panel, words};
use crate::chance::{Figure, FigureKind, Odds};
use crate::error::Result;
use crate::game::strategy::contest::{self, MARGIN, WIDEST_PRINTED_ATTACK};
use crate::questions::shapes::{RESULTS, signs};
use crate::questions::{Context, Job, Question, job};
use crate::rules::strategy::Strategy;
use crate::rules::{Race, Rules};

/// How often a race wins one strategy
#[derive(clap::Parser)]
pub struct Contest {
    /// The race to ask about
    race: String,
    /// Its opponent; each other race if left out
    opponent: Option<String>,
    /// attack, terrain, fortify, comms, scouts, espionage or leadership
    #[arg(long, default_value = "attack")]
    strategy: String,
    #[command(flatten)]
    pools: Pools,
}

impl Question for Contest {
    const NAME: &str = "contest";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "chaos empire --pool 2";

    fn prepare(self, &Context { rules, .. }: &Context) -> Result<Job> {
        let (race, strategy) = (rules.race(&self.race)?, Strategy::named(&self.strategy)?);
        let opponents = match &self.opponent {
            Some(name) => vec![rules.race(name)?],
            None => rules.all_races().into_iter().filter(|other| other.id != race.id).collect(),
        };
        let meet = |opponent| contest::Contest::new(rules, strategy, [&race, opponent], self.pools.both());
        let contests: Vec<_> = opponents.iter().map(meet).try_collect()?;
        let asked = Asked { rules: rules.clone(), race, strategy, pools: self.pools };
        job(move |engine| {
            let odds = engine.each(&contests, |engine, contest| engine.run(contest));
            let mut answer = Answer::default();
            answer.describe(asked.strategy.title());
            answer.story.case.extend(asked.pools.describe());
            match &odds[..] {
                [odds] => asked.against_one(answer, &opponents[0], contests[0], odds),
                _ => asked.against_each(answer, &opponents, &odds),
            }
        })
    }
}

struct Asked {
    rules: Rules,
    race: Race,
    strategy: Strategy,
    pools: Pools,
}

/// One pairing's figures.
struct Pairing {
    results: [Figure; 3],
    margins: Panel,
    bands: Panel,
    uncovered: Figure,
}

impl Asked {
    fn rows(&self, answer: &mut Answer, opponent: &Race, odds: &Odds<usize>) -> Pairing {
        let Pools { pool, opponent_pool } = self.pools;
        let strategy = self.strategy.id();
        answer.start_case(&[
            ("race", &self.race.id),
            ("opponent", &opponent.id),
            ("strategy", &strategy),
            ("pool", &pool),
            ("opponent_pool", &opponent_pool),
        ]);
        let results = answer.results("result", signs(odds, MARGIN));
        let margins = answer.distribution("margin", odds, MARGIN, "margin");
        answer.single("mean_margin", odds.mean(MARGIN).with_kind(FigureKind::Signed));

        let rows = &self.rules.consequences[self.strategy].0;
        let side = |name: &str, sign: i32, band: crate::rules::tables::Band| {
            (
                format!("{name}-{band}"),
                format!("{name} by {band}"),
                odds.chance(MARGIN, |margin| band.contains(sign * margin)),
            )
        };
        let wins = rows.iter().rev().map(|row| side("win", 1, row.0));
        let losses = rows.iter().map(|row| side("loss", -1, row.0));
        let mut bands = Panel::new(Mark::Bars, "", "result", ["chance"]);
        for (outcome, label, chance) in wins.chain([("tie".into(), "tie".into(), results[1])]).chain(losses) {
            bands.add(label, [answer.bin("band", outcome, chance)]);
        }
        let uncovered = odds.chance(MARGIN, |margin| margin.abs() > WIDEST_PRINTED_ATTACK);
        if self.strategy == Strategy::Attack {
            answer.single("uncovered_margin", uncovered);
        }
        Pairing { results, margins, bands, uncovered }
    }

    fn note_gaps(&self, answer: &mut Answer, lead_in: &str, tie: Figure, uncovered: Figure) {
        if self.strategy == Strategy::Attack {
            answer.note(format!(
                "Gaps in the rules: {lead_in}nobody wins Attack {tie} of the time, and {uncovered} of the time it is won by {}+, \
                 which the article does not cover.",
                WIDEST_PRINTED_ATTACK + 1
            ));
        }
    }

    fn chance_to_win(&self) -> String {
        format!("{} chance to win {}", words::possessive(&self.race.spoken()), self.strategy.title())
    }

    fn against_one(
        &self,
        mut answer: Answer,
        opponent: &Race,
        contest: contest::Contest,
        odds: &Odds<usize>,
    ) -> Answer {
        let Pairing { results, margins, bands, uncovered } = self.rows(&mut answer, opponent, odds);
        answer.story.case.insert(0, format!("{} v {}", self.race.label(), opponent.label()));
        answer.describe(format!(
            "{} v {}, succeeding on {}+",
            words::count(contest.dice[0], "die"),
            contest.dice[1],
            contest.success
        ));
        answer.result_headlines(&self.chance_to_win(), results);
        answer.show(bands);
        answer.show(Panel { title: "By successes more than the opponent".into(), ..margins }.table_only());
        self.note_gaps(&mut answer, "", results[1], uncovered);
        let wins = words::does(&self.race.name, "win");
        answer.conclude(format!(
            "{wins} {} against {} {} of the time.",
            self.strategy.title(),
            opponent.spoken(),
            results[0]
        ))
    }

    fn against_each(&self, mut answer: Answer, opponents: &[Race], odds: &[Odds<usize>]) -> Answer {
        let pairings =
            opponents.iter().zip(odds).map(|(opponent, odds)| self.rows(&mut answer, opponent, odds)).collect_vec();
        let average = |part: fn(&Pairing) -> Figure| Figure::average(&pairings.iter().map(part).collect_vec());
        let wins = average(|pairing| pairing.results[0]);
        answer.story.case.insert(0, format!("{} v each other race", self.race.label()));
        answer.headline("average", format!("{} against the average race", self.chance_to_win()), wins);
        let mut panel = Panel::new(Mark::Stacked, "", "against", RESULTS);
        for (opponent, pairing) in opponents.iter().zip(&pairings) {
            answer.headline(
                format!("v {}", opponent.label()),
                format!("{} against {}", self.chance_to_win(), opponent.spoken()),
                pairing.results[0],
            );
            panel.add(opponent.label(), pairing.results);
        }
        answer.show(panel.ranked());
        self.note_gaps(
            &mut answer,
            "on average ",
            average(|pairing| pairing.results[1]),
            average(|pairing| pairing.uncovered),
        );

        let extreme = |sign| {
            words::extreme(
                opponents.iter().zip(&pairings).map(|(race, pairing)| (race.spoken(), pairing.results[0])),
                sign,
            )
        };
        let against = |(names, chance): (Vec<String>, Figure)| match names.len() {
            1 | 2 => format!("{chance} against {}", words::list(names)),
            count => format!("{chance} against {} and {} others", names[0], count - 1),
        };
        let start = format!("{} {} {wins} of the time", words::does(&self.race.name, "win"), self.strategy.title());
        answer.conclude(match extreme(1.0).0.len() == opponents.len() {
            true => format!("{start} against every other race."),
            false => format!("{start} on average: from {} to {}.", against(extreme(-1.0)), against(extreme(1.0))),
        })
    }
}
