//! What each pool die buys Chaos in Attack: a sweep, read as a polars frame and drawn as a chart.

use warodds::polars::prelude::*;
use warodds::{Ask, Experiment};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ask = Ask::new("contest").arg("race", "chaos").arg("opponent", "empire").sweep("pool", "0..10");
    let report = Experiment::new().ask(ask).run()?;
    let section = &report.sections()[0];
    println!("{}", section.finding());

    let frame = section.frame()?;
    let wins = frame.filter(&frame.column("outcome")?.str()?.equal("win"))?;
    for (pool, chance) in
        wins.column("pool")?.i64()?.into_no_null_iter().zip(wins.column("exact")?.f64()?.into_no_null_iter())
    {
        println!("{pool:>2} dice: {:.1}%", 100.0 * chance);
    }

    let chart = std::env::temp_dir().join("pool-dice.png");
    section.save_chart(&chart)?;
    println!("Wrote {}", chart.display());
    Ok(())
}
