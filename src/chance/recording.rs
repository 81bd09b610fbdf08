//! Dice as they fall on a table: one game, every face kept to be shown.

use super::single::Faces;
use super::{Dice, Log, Process, Roll, Step, Stream};

pub struct RecordingDice {
    stream: Stream,
    faces: Vec<Vec<i32>>,
}

/// One step of a game: the faces of each pool rolled, and what the rule made of them.
pub struct Throw<M> {
    pub faces: Vec<Vec<i32>>,
    pub log: Log<M>,
}

impl RecordingDice {
    pub fn new(seed: u64) -> Self {
        Self { stream: Stream::new(seed, 0), faces: Vec::new() }
    }

    /// The pools rolled since the last call.
    pub fn take_faces(&mut self) -> Vec<Vec<i32>> {
        std::mem::take(&mut self.faces)
    }

    /// One of some options, by their weights. It shows no face, and with one option it uses no dice.
    pub fn pick(&mut self, weights: &[f64]) -> usize {
        self.stream.pick_each(1, weights).into_iter().position(|picked| picked == 1).unwrap_or(0)
    }

    /// Plays one trial, and returns its steps.
    pub fn play<P: Process>(&mut self, process: &P) -> Vec<Throw<P::Metric>> {
        let (mut state, mut throws) = (process.start(), Vec::new());
        loop {
            let mut log = Log::default();
            let step = process.step(&state, self, &mut log);
            throws.push(Throw { faces: self.take_faces(), log });
            match step {
                Step::Next(next) => state = next,
                Step::Pause(_) | Step::Done => return throws,
            }
        }
    }
}

impl Faces for RecordingDice {
    fn face(&mut self, sides: i32) -> i32 {
        let face = 1 + self.stream.index(sides as usize) as i32;
        self.faces.last_mut().expect("every roll starts a pool").push(face);
        face
    }

    fn start_pool(&mut self) {
        self.faces.push(Vec::new());
    }
}

impl Dice for RecordingDice {
    fn roll(&mut self, roll: Roll) -> i32 {
        self.throw(roll)
    }
}
