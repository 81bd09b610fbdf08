use itertools::Itertools;

use super::{MOST_DRAWS, RULINGS, Scoring, TOPIC, league, sensitivity, signed, unit};
use crate::answer::{Answer, Cell, Mark, Panel, words};
use crate::chance::{Engine, Figure, FigureKind, Stream};
use crate::error::Result;
use crate::game::strategy::allocation::{Arena, Score};
use crate::game::strategy::standings::{Swing, advantages, draw_prices, flip, spread, standings, swings};
use crate::input::numbers::whole;
use crate::questions::{Context, Job, Question};
use crate::rules::Race;
use crate::rules::strategy::PriceList;

/// Rank the races, and see whether that survives other prices
#[derive(clap::Parser)]
pub struct Balance {
    #[command(flatten)]
    scoring: Scoring,
    /// Price lists to draw from their ranges; 0 for the stated prices alone
    #[arg(long, value_name = "N", default_value = "128", value_parser = whole(0, MOST_DRAWS))]
    price_draws: i32,
}

impl Question for Balance {
    const NAME: &str = "balance";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "--score contests";
    const RULINGS: &[&str] = RULINGS;

    fn prepare(self, &Context { rules, .. }: &Context) -> Result<Job> {
        let mut answer = Answer::default();
        answer.describe("every race against every other, both spending their pools as well as can be");
        let (races, score) = (rules.all_races(), self.scoring.read(&mut answer)?);
        let draws = if score == Score::Vp { self.price_draws as usize } else { 0 };
        let arena = league(rules, &races, score, 0)?;
        Ok(Box::new(move |engine| League { arena, races }.tell(answer, draws, engine)))
    }
}

struct League {
    arena: Arena,
    races: Vec<Race>,
}

impl League {
    fn advantages(&self, prices: PriceList) -> Result<Vec<Vec<f64>>> {
        advantages(&self.arena.market(prices)?, &self.races.iter().map(|race| race.modifiers).collect_vec())
    }

    fn standings(&self, prices: PriceList) -> Result<Vec<f64>> {
        Ok(standings(&self.advantages(prices)?))
    }

    fn start_case(&self, answer: &mut Answer, race: Option<usize>, opponent: Option<usize>) {
        let [race, opponent] = [race, opponent].map(|index| index.map_or("", |index| &self.races[index].id));
        answer.start_case(&[("race", &race), ("opponent", &opponent), ("score", &self.arena.score.id())]);
    }

    fn tell(&self, mut answer: Answer, draws: usize, engine: Engine) -> Result<Answer> {
        let (rules, score, races) = (&self.arena.setting.rules, self.arena.score, &self.races);
        let table = self.advantages(rules.stated_prices())?;
        let stated = standings(&table);
        let order = (0..races.len()).sorted_by(|&a, &b| stated[b].total_cmp(&stated[a])).collect_vec();
        self.start_case(&mut answer, None, None);
        let gap = answer.single("spread", Figure::number(spread(&stated)));
        answer.headline("spread", format!("the spread between best and worst in {}", unit(score)), gap);

        let title = format!("Standing: mean advantage against the others, in {}", unit(score));
        let mut ranking = Panel::new(
            Mark::Bars,
            title,
            "race",
            &["standing", "lowest", "highest", "above average"][..if draws > 0 { 4 } else { 1 }],
        );
        let mut map = Panel::new(
            Mark::Heat(Some(0.0)),
            "The row's advantage against the column",
            "",
            order.iter().map(|&index| races[index].label()),
        );
        for (index, race) in races.iter().enumerate() {
            self.start_case(&mut answer, Some(index), None);
            let standing = answer.single("standing", signed(stated[index]));
            answer.headline(race.label(), format!("{} standing", words::possessive(&race.spoken())), standing);
            for other in (0..races.len()).filter(|&other| other != index) {
                self.start_case(&mut answer, Some(index), Some(other));
                answer.single("advantage", signed(table[index][other]));
            }
        }
        for &index in &order {
            ranking.add(races[index].label(), [signed(stated[index])]);
            map.add(
                races[index].label(),
                order.iter().map(|&other| (other != index).then(|| signed(table[index][other]))),
            );
        }

        let extreme = |sign| {
            words::extreme(races.iter().map(Race::spoken).zip(stated.iter().map(|&standing| signed(standing))), sign)
        };
        let (leaders, trailers) = (words::short_list(extreme(1.0).0, 3), words::short_list(extreme(-1.0).0, 2));
        let scale = match score {
            Score::Vp => format!(
                "the spread is {gap} VP, {} the {} VP of a draw",
                if gap.best() < rules.victory.minor.into() { "less than" } else { "more than" },
                rules.victory.minor
            ),
            Score::Contests => format!("the spread is {gap} contests a game"),
        };
        let ranks = format!("{} and {}", words::does(&leaders, "lead"), words::does(&trailers, "trail"));
        let finding = if gap.best() < 1e-9 {
            format!("All races are level: {scale}.")
        } else if draws == 0 {
            if score == Score::Vp {
                answer.caveat("This is at the stated prices alone, and other plausible prices can reverse it; leave out --price-draws 0 to see how.");
            }
            format!(
                "{} {ranks}; {scale}.",
                if score == Score::Vp { "At the stated prices" } else { "By contests alone" }
            )
        } else {
            let (firm, depends) = self.over_prices(&mut answer, &mut ranking, &order, draws, engine)?;
            answer.story.title = Some(format!("{}{depends}; {scale}", crate::input::names::capitalise(&ranks)));
            format!("{firm}; at the stated prices {ranks}{depends}; {scale}.")
        };
        answer.show(ranking);
        answer.show(if draws > 0 { map.chart_only() } else { map });
        Ok(answer.conclude(finding))
    }

    /// Adds the ranges over drawn prices, and says what holds at all of them and what the lead depends on.
    fn over_prices(
        &self,
        answer: &mut Answer,
        ranking: &mut Panel,
        order: &[usize],
        draws: usize,
        engine: Engine,
    ) -> Result<(String, String)> {
        let rules = &self.arena.setting.rules;
        let lists = draw_prices(rules, draws, &mut Stream::new(engine.seed, 0));
        let solve = |engine: Engine, &prices: &PriceList| self.standings(prices).inspect(|_| engine.advance());
        let drawn: Vec<Vec<f64>> = engine.each(&lists, solve).into_iter().try_collect()?;
        let ends = swings(rules, |prices| self.standings(prices))?;

        let (mut above, mut below) = (Vec::new(), Vec::new());
        for (&index, (_, cells)) in order.iter().zip(&mut ranking.rows) {
            let own = drawn.iter().map(|standings| standings[index]).collect_vec();
            let stated = cells[0].figure().map_or(0.0, |figure| figure.best());
            let seen =
                own.iter().chain(ends.iter().flat_map(|swing| &swing.results).map(|standings| &standings[index]));
            let (low, high) =
                seen.fold((stated, stated), |(low, high), &standing| (low.min(standing), high.max(standing)));
            let often =
                Figure::share(own.iter().filter(|&&standing| standing > 1e-9).count() as u64, draws as u64, None);
            self.start_case(answer, Some(index), None);
            answer.single("mean_standing", Figure::mean_of(&own).with_kind(FigureKind::Signed));
            let range = [
                answer.single("lowest_standing", signed(low)),
                answer.single("highest_standing", signed(high)),
                answer.single("above_average", often),
            ];
            *cells = [Figure { low, high, ..signed(stated) }].into_iter().chain(range).map(Cell::from).collect();
            above.extend((low > 0.0).then(|| self.races[index].spoken()));
            below.extend((high < 0.0).then(|| self.races[index].spoken()));
        }
        answer.caveat("Lowest and highest (the whiskers) span the price draws and each price's own extremes.");
        self.start_case(answer, None, None);
        let mean = answer
            .single("mean_spread", Figure::mean_of(&drawn.iter().map(|standings| spread(standings)).collect_vec()));
        answer.headline("mean spread", "the mean spread over drawn prices", mean);
        answer.note(format!("Over the drawn prices the spread averages {} VP.", words::rolled(&mean)));

        let leader = order[0];
        let own = ends.iter().map(|swing| Swing {
            priced: swing.priced,
            prices: swing.prices,
            results: swing.results.each_ref().map(|all| all[leader]),
        });
        let subject = format!("{} standing", words::possessive(&self.races[leader].spoken()));
        let found = sensitivity(answer, &subject, &own.collect_vec(), |swing| {
            flip(rules, swing.priced, |prices| Ok(self.standings(prices)?[leader]))
        })?;
        let holds = [(above, "above"), (below, "below")].into_iter().filter(|side| !side.0.is_empty());
        let holds = holds
            .map(|(names, side)| format!("{} {side} average", words::does(&words::short_list(names, 3), "stay")))
            .join(" and ");
        let firm = if holds.is_empty() {
            "No race is above or below average at every plausible price".into()
        } else {
            format!("At any plausible price {holds}")
        };
        let depends = match found {
            Some((price, Some(flip))) => {
                format!(", but that lead depends on {price} and is gone at {}", words::number(flip.round()))
            }
            _ => String::new(),
        };
        Ok((firm, depends))
    }
}
