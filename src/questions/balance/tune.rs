use itertools::Itertools;
use rayon::prelude::*;

use super::{RULINGS, Scoring, TOPIC, league, signed, unit};
use crate::answer::{Answer, Cell, Mark, Panel, words};
use crate::chance::{Engine, Figure, FigureKind, Stream};
use crate::error::Result;
use crate::game::strategy::allocation::{Allocation, Arena, Market, Score};
use crate::game::strategy::standings::{draw_prices, spread};
use crate::game::strategy::tuning::{Judge, Move, Search, apply};
use crate::input::numbers::whole;
use crate::questions::{Context, Job, Question};
use crate::rules::Race;
use crate::rules::strategy::Strategy;

/// Fresh draws are cheap beside the search, so the result is judged on more of them.
const FRESH_FOR_EACH_TUNED: usize = 4;
const FEWEST_SAFE_DRAWS: usize = 32;

/// The smallest edit to the racial modifiers that balances them
#[derive(clap::Parser)]
pub struct Tune {
    /// The most dice to move; a move shifts one die between two strategies of a race
    #[arg(long, value_name = "N", default_value = "8", value_parser = whole(0, 40))]
    moves: i32,
    /// A race to leave alone; repeatable
    #[arg(long, value_name = "RACE", value_delimiter = ',')]
    lock: Vec<String>,
    #[command(flatten)]
    scoring: Scoring,
    /// Price lists to tune on; 0 for the stated prices alone
    #[arg(long, value_name = "N", default_value = "48", value_parser = whole(0, 1_000))]
    price_draws: i32,
}

impl Question for Tune {
    const NAME: &str = "tune";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "--moves 4 --lock dwarfs --save tuned.toml";
    const RULINGS: &[&str] = RULINGS;
    const PROPOSES: bool = true;

    fn prepare(self, &Context { rules, .. }: &Context) -> Result<Job> {
        let mut answer = Answer::default();
        let (races, score) = (rules.all_races(), self.scoring.read(&mut answer)?);
        let locked: Vec<Race> = self.lock.iter().map(|name| rules.race(name)).try_collect()?;
        let free = races
            .iter()
            .positions(|race| !locked.contains(race) && race.modifiers.iter().any(|&dice| dice > 0))
            .collect();
        let draws = if score == Score::Vp { self.price_draws as usize } else { 0 };
        // A race may gather its dice into one strategy.
        let gathered =
            races.iter().map(|race| race.modifiers.iter().map(|&dice| dice.max(0)).sum::<i32>()).max().unwrap_or(0);
        let most = races.iter().flat_map(|race| race.modifiers).max().unwrap_or(0).max(0);
        let arena = league(rules, &races, score, (gathered - most).min(self.moves))?;
        answer.describe(format!("up to {}", words::count(self.moves, "move")));
        answer
            .story
            .case
            .extend((!locked.is_empty()).then(|| format!("{} locked", words::list(locked.iter().map(Race::label)))));
        if score == Score::Vp && draws < FEWEST_SAFE_DRAWS {
            answer.caveat(format!(
                "A table tuned on fewer than {FEWEST_SAFE_DRAWS} price draws often does badly at other prices."
            ));
        }
        Ok(Box::new(move |engine| Tuner { arena, races, draws }.tell(answer, free, self.moves as usize, engine)))
    }
}

struct Tuner {
    arena: Arena,
    races: Vec<Race>,
    draws: usize,
}

impl Tuner {
    fn markets(&self, draws: usize, stream: &mut Stream) -> Result<Vec<Market<'_>>> {
        let rules = &self.arena.setting.rules;
        let lists = if draws == 0 { vec![rules.stated_prices()] } else { draw_prices(rules, draws, stream) };
        lists.into_par_iter().map(|prices| self.arena.market(prices)).collect()
    }

    fn mean(&self, samples: &[f64]) -> Figure {
        if self.draws == 0 { Figure::number(samples[0]) } else { Figure::mean_of(samples) }
    }

    fn tell(&self, mut answer: Answer, free: Vec<usize>, most_moves: usize, engine: Engine) -> Result<Answer> {
        let table = self.races.iter().map(|race| race.modifiers).collect_vec();
        let mut stream = Stream::new(engine.seed, 1);
        let moves = Search { table: &table, free, most_moves }.run(
            &mut Judge::new(&self.markets(self.draws, &mut stream)?),
            &mut stream,
            engine,
        )?;
        let tables = (0..=moves.len()).map(|made| apply(&table, &moves[..made])).collect_vec();
        let fresh = self.markets(FRESH_FOR_EACH_TUNED * self.draws, &mut Stream::new(engine.seed, 2))?;
        let mut judge = Judge::new(&fresh);
        let standings: Vec<_> = tables.iter().map(|table| judge.standings(table)).try_collect()?;
        let spreads = standings
            .iter()
            .map(|by_market| self.mean(&by_market.iter().map(|market| spread(market)).collect_vec()))
            .collect_vec();
        let stated = self.markets(0, &mut stream)?;
        let mut judge = Judge::new(&stated);
        let at_stated = [judge.standings(&table)?.concat(), judge.standings(&tables[moves.len()])?.concat()];

        let (score, [before, after]) = (self.arena.score, [spreads[0], spreads[moves.len()]]);
        answer.start_case(&[("race", &""), ("score", &score.id())]);
        for (index, when) in ["before", "after"].into_iter().enumerate() {
            answer.row("spread", when, [before, after][index]);
            answer.row("stated_spread", when, Figure::number(spread(&at_stated[index])));
        }
        answer.headline("spread after", format!("the spread after tuning, in {}", unit(score)), after);
        answer.headline("spread before", "the spread before tuning", before);
        self.steps(&mut answer, &moves, &spreads);
        self.races(&mut answer, &at_stated, [&standings[0], &standings[moves.len()]], &tables[moves.len()]);
        answer.proposal = Some(self.house_rules(&tables[moves.len()], &moves));

        let basis = if self.draws > 0 { " on fresh price draws" } else { "" };
        if self.draws > 0 {
            let [old, new] = at_stated.each_ref().map(|standings| words::number(spread(standings)));
            answer.note(format!("Tuned on {} price draws and judged on {} fresh ones. At the stated prices the spread goes from {old} to {new} VP.", self.draws, fresh.len()));
        }
        Ok(answer.conclude(match moves.len() {
            0 => format!("No allowed move narrows the spread of {before} {}.", unit(score)),
            count => {
                let (verb, left) = (if after.best() < before.best() { "cuts" } else { "takes" }, words::brief(&Figure::known(after.best() / before.best(), FigureKind::Chance)));
                format!("Moving {} {verb} the spread between the races from {before} to {after} {}{basis}, leaving {left} of it.", words::count(count as i64, "die"), unit(score))
            }
        }))
    }

    fn describe(&self, shift: &Move) -> String {
        format!(
            "{}: {} to {}",
            self.races[shift.race].label(),
            Strategy::ALL[shift.from].title(),
            Strategy::ALL[shift.to].title()
        )
    }

    fn steps(&self, answer: &mut Answer, moves: &[Move], spreads: &[Figure]) {
        let mut panel =
            Panel::new(Mark::Bars, "The spread after each move; stop wherever you like", "move a die", ["spread"]);
        let labels = moves.iter().enumerate().map(|(index, shift)| format!("{}. {}", index + 1, self.describe(shift)));
        for (made, (label, &spread)) in std::iter::once("none".into()).chain(labels).zip(spreads).enumerate() {
            panel.add(label, [answer.row("spread_by_moves", made, spread)]);
        }
        answer.show(panel);
    }

    fn races(&self, answer: &mut Answer, stated: &[Vec<f64>; 2], drawn: [&Vec<Vec<f64>>; 2], tuned: &[Allocation]) {
        let mut panel =
            Panel::new(Mark::Bars, "Standings at the stated prices", "race", ["before", "after", "new modifiers"])
                .drawing(2);
        for (index, race) in self.races.iter().enumerate() {
            answer.start_case(&[("race", &race.id), ("score", &self.arena.score.id())]);
            let standings = [0, 1].map(|when| {
                let name = ["before", "after"][when];
                answer.row(
                    "mean_standing",
                    name,
                    self.mean(&drawn[when].iter().map(|market| market[index]).collect_vec())
                        .with_kind(FigureKind::Signed),
                );
                Cell::from(answer.row("standing", name, signed(stated[when][index])))
            });
            for (strategy, dice) in Strategy::ALL.into_iter().zip(tuned[index]) {
                answer.row("modifier", strategy.id(), Figure::number(dice));
            }
            let modifiers = Strategy::ALL
                .into_iter()
                .zip(tuned[index])
                .filter(|pair| pair.1 != 0 && tuned[index] != race.modifiers);
            panel.add(
                race.label(),
                standings.into_iter().chain([modifiers
                    .map(|(strategy, dice)| format!("{} {dice:+}", strategy.title()))
                    .join(", ")
                    .into()]),
            );
        }
        answer.show(panel.ranked());
    }

    fn house_rules(&self, tuned: &[Allocation], moves: &[Move]) -> String {
        let mut text = "# Racial modifiers proposed by `warodds tune`. Use them with --rules, or see their effect with --compare.\n".to_owned();
        text.extend(
            moves.iter().enumerate().map(|(index, shift)| format!("# {}. {}\n", index + 1, self.describe(shift))),
        );
        for (race, row) in self.races.iter().zip(tuned).filter(|(race, row)| race.modifiers != **row) {
            let key = if race.id.contains('+') { format!("\"{}\"", race.id) } else { race.id.clone() };
            text += &format!(
                "\n[races.{key}]\n{}\n",
                Strategy::IDS.iter().zip(row).map(|(strategy, dice)| format!("{strategy} = {dice}")).join("\n")
            );
        }
        text
    }
}
