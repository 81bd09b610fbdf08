use itertools::Itertools;

use super::{RULINGS, Scoring, TOPIC, sensitivity, signed, unit};
use crate::answer::{Answer, Cell, Mark, Panel, for_side, words};
use crate::chance::{Figure, FigureKind};
use crate::error::Result;
use crate::game::strategy::allocation::{Allocation, Arena, Market, Score, modifier_range};
use crate::game::strategy::standings::{flip, swings};
use crate::questions::sides::{Sides, allocation, allocation_id, allocation_words, labels};
use crate::questions::{Context, Job, Question};
use crate::rules::Race;
use crate::rules::strategy::Strategy;
use crate::side::Side;
use crate::solver::{Equilibrium, Game};

/// Where the pool dice should go when both sides choose well
#[derive(clap::Parser)]
pub struct Solve {
    #[command(flatten)]
    sides: Sides,
    /// Find the best replies to this pool instead, as attack=10 or 2,1,1,2,1,2,1
    #[arg(long, value_name = "DICE")]
    opponent_pool: Option<String>,
    #[command(flatten)]
    scoring: Scoring,
}

impl Question for Solve {
    const NAME: &str = "solve";
    const TOPIC: &str = TOPIC;
    const EXAMPLE: &str = "chaos empire";
    const RULINGS: &[&str] = RULINGS;

    fn prepare(self, context: &Context) -> Result<Job> {
        let (races, setting, mut answer) = self.sides.load(context)?;
        let score = self.scoring.read(&mut answer)?;
        let known = self.opponent_pool.map(|pool| allocation(context.rules, "--opponent-pool", &pool)).transpose()?;
        let arena = Arena::new(setting, score, modifier_range(races.iter().map(|race| &race.modifiers), 1))?;
        Ok(Box::new(move |engine| {
            let answer = Asked { arena, races, known }.tell(answer);
            engine.advance();
            answer
        }))
    }
}

struct Asked {
    arena: Arena,
    races: [Race; 2],
    /// The opponent's pool, if it is given.
    known: Option<Allocation>,
}

impl Asked {
    /// The equilibrium, or the best reply to the known pool.
    fn play(&self, market: &Market, own: Allocation) -> Result<Equilibrium<Allocation>> {
        let modifiers = [own, self.races[1].modifiers];
        let Some(known) = self.known else { return market.solve(modifiers) };
        let against = vec![(known, 1.0)];
        let (reply, value) = market.duel(modifiers).best_reply(0, &against);
        Ok(Equilibrium { value, mixes: [vec![(reply, 1.0)], against], exploitability: 0.0 })
    }

    fn tell(&self, mut answer: Answer) -> Result<Answer> {
        let (rules, races, score) = (&self.arena.setting.rules, &self.races, self.arena.score);
        let market = self.arena.market(rules.stated_prices())?;
        let found = self.play(&market, races[0].modifiers)?;
        answer.start_case(&[("race", &races[0].id), ("opponent", &races[1].id), ("score", &score.id())]);
        let value = answer.single("advantage", signed(found.value));
        let own = format!("{} advantage", words::possessive(&races[0].spoken()));
        answer.headline("advantage", format!("{own} in {}", unit(score)), value);
        answer.single("exploitability", Figure::number(found.exploitability));
        for (side, mix) in found.mixes.iter().enumerate() {
            let mut panel =
                Panel::new(Mark::Bars, format!("The pool of {}", labels(races)[side]), "put", ["how often"]);
            for (pool, weight) in mix {
                panel.add(
                    allocation_words(pool),
                    [answer.bin(
                        &for_side(Side::BOTH[side], "allocation"),
                        allocation_id(pool),
                        Figure::known(*weight, FigureKind::Chance),
                    )],
                );
            }
            answer.story.panels.extend(self.known.is_none().then_some(panel));
        }
        match self.known {
            Some(known) => self.replies(&mut answer, &market, known),
            None => answer.note(format!(
                "Choose in secret, by a roll. Knowing the other's mix gains a side {} {} at most.",
                words::number(found.exploitability),
                unit(score)
            )),
        }
        self.dice(&mut answer, &market, &found)?;
        if score == Score::Vp {
            let value_at = |prices| Ok(self.play(&self.arena.market(prices)?, races[0].modifiers)?.value);
            sensitivity(&mut answer, &own, &swings(rules, value_at)?, |swing| flip(rules, swing.priced, value_at))?;
        }

        let (pool, weight) = &found.mixes[0][0];
        let standing = match found.value {
            0.0 => format!("{} level with {}", words::is(&races[0].spoken()), races[1].spoken()),
            lead => format!(
                "{} {} {} {} {}",
                words::is(&races[0].spoken()),
                words::number(lead.abs()),
                unit(score),
                if lead > 0.0 { "ahead of" } else { "behind" },
                races[1].spoken()
            ),
        };
        Ok(answer.conclude(match self.known {
            Some(_) => format!("The best reply is {}: then {standing}.", allocation_words(pool)),
            None => format!("With best play {standing}: {} put {}.", how_often(*weight), allocation_words(pool)),
        }))
    }

    fn replies(&self, answer: &mut Answer, market: &Market, known: Allocation) {
        let duel = market.duel([self.races[0].modifiers, self.races[1].modifiers]);
        let best = duel
            .all_allocations()
            .map(|pool| (pool, duel.payoff(&pool, &known)))
            .k_smallest_by(5, |a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        let mut panel = Panel::new(Mark::Bars, "The best replies", "put", [unit(self.arena.score)]);
        best.for_each(|(pool, value)| {
            panel.add(allocation_words(&pool), [answer.row("reply", allocation_id(&pool), signed(value))])
        });
        answer.describe(format!("against {}", allocation_words(&known)));
        answer.show(panel);
    }

    /// What a free die would be worth in each strategy, and what it costs to be made to buy one there.
    fn dice(&self, answer: &mut Answer, market: &Market, found: &Equilibrium<Allocation>) -> Result<()> {
        let (own, duel) = (self.races[0].modifiers, market.duel([self.races[0].modifiers, self.races[1].modifiers]));
        let mut panel = Panel::new(
            Mark::Bars,
            format!("What one more die is worth, in {}", unit(self.arena.score)),
            "strategy",
            ["one more die", "buy?"],
        );
        let mut never = Vec::new();
        for strategy in Strategy::ALL {
            let one: Allocation = std::array::from_fn(|index| i32::from(index == strategy as usize));
            let gain = self.play(market, std::array::from_fn(|index| own[index] + one[index]))?.value - found.value;
            let is_worth_buying = duel.best_reply_with(0, &found.mixes[1], one).1 > found.value - 1e-6;
            never.extend((!is_worth_buying).then(|| strategy.title()));
            let cells = [
                answer.row("die_worth", strategy.id(), signed(gain)),
                answer.row("worth_buying", strategy.id(), Figure::known(is_worth_buying, FigureKind::YesNo)),
            ];
            panel.add(strategy.title(), cells.map(Cell::from));
        }
        answer.show(panel);
        if !never.is_empty() {
            answer.note(format!("Never worth a pool die here: {}.", words::list(never)));
        }
        Ok(())
    }
}

fn how_often(weight: f64) -> String {
    const TIMES: [&str; 9] = [
        "one time",
        "two times",
        "three times",
        "four times",
        "five times",
        "six times",
        "seven times",
        "eight times",
        "nine times",
    ];
    match (weight * 10.0).round() as usize {
        _ if weight > 1.0 - 1e-9 => "always".into(),
        10.. => "nearly always".into(),
        0 => "most often".into(),
        tenths => format!("{} in ten", TIMES[tenths - 1]),
    }
}
