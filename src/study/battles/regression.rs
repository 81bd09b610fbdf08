//! Least squares from running sums, so that memory does not grow with the samples.

use serde::{Deserialize, Serialize};

use crate::chance::{Figure, FigureKind};

/// Fits a lead to some amounts, and a score to that fitted lead.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Regression {
    samples: u64,
    /// A row for each amount: its products with every amount, then with the lead, then with the score.
    products: Vec<Vec<f64>>,
    lead_squares: f64,
}

pub struct Fit {
    /// What one of each amount adds to the lead.
    pub weights: Vec<Figure>,
    /// The scale of the logistic curve from the fitted lead to the score; `None` if the score does not rise with it.
    pub logistic_scale: Option<f64>,
}

impl Regression {
    /// `score` is measured from an even result.
    pub fn add(&mut self, amounts: &[f64], lead: f64, score: f64) {
        self.products.resize_with(amounts.len(), || vec![0.0; amounts.len() + 2]);
        for (row, amount) in self.products.iter_mut().zip(amounts) {
            row.iter_mut().zip(amounts.iter().chain([&lead, &score])).for_each(|(sum, other)| *sum += amount * other);
        }
        self.samples += 1;
        self.lead_squares += lead * lead;
    }

    pub fn join(&mut self, other: &Self) {
        if self.samples == 0 {
            return self.clone_from(other);
        }
        self.products.iter_mut().flatten().zip(other.products.iter().flatten()).for_each(|(sum, more)| *sum += more);
        self.samples += other.samples;
        self.lead_squares += other.lead_squares;
    }

    /// `None` if the samples are too few to tell the amounts apart.
    pub fn solve(&self) -> Option<Fit> {
        let size = self.products.len();
        let spare_samples = self.samples.checked_sub(size as u64).filter(|&spare| spare >= 2)?;
        let inverse = inverse(self.products.iter().map(|row| row[..size].to_vec()).collect())?;
        let with_column = |factors: &[f64], column: usize| {
            factors.iter().zip(&self.products).map(|(factor, row)| factor * row[column]).sum::<f64>()
        };
        let weights: Vec<f64> = inverse.iter().map(|row| with_column(row, size)).collect();
        let explained = with_column(&weights, size);
        let variance = (self.lead_squares - explained).max(0.0) / spare_samples as f64;
        let figure = |(index, &weight): (usize, &f64)| {
            let error = (variance * inverse[index][index]).sqrt();
            Figure {
                trials: self.samples,
                kind: FigureKind::Signed,
                ..Figure::with_error(weight, error, spare_samples + 1)
            }
        };
        let slope = with_column(&weights, size + 1) / explained;
        Some(Fit {
            weights: weights.iter().enumerate().map(figure).collect(),
            logistic_scale: (slope > 0.0).then(|| logistic_scale(slope, explained / self.samples as f64)),
        })
    }
}

/// The scale of the logistic curve that meets the straight line of this slope at a typical lead.
fn logistic_scale(slope: f64, mean_square: f64) -> f64 {
    let typical_lead = mean_square.sqrt();
    let share_won = (0.5 + slope * typical_lead).min(0.999);
    typical_lead / libm::log(share_won / (1.0 - share_won))
}

/// Gauss and Jordan's method in place. A matrix of sums of squares needs no exchange of rows.
fn inverse(mut rows: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
    for step in 0..rows.len() {
        let pivot = Some(std::mem::replace(&mut rows[step][step], 1.0)).filter(|&pivot| pivot > 1e-6)?;
        rows[step].iter_mut().for_each(|cell| *cell /= pivot);
        let pivot_row = rows[step].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(index, _)| *index != step) {
            let factor = std::mem::take(&mut row[step]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    Some(rows)
}

#[cfg(test)]
mod tests {
    use super::Regression;

    /// By hand: the line through these points is 2.2 + 0.6x, the residual variance 0.8, and the slope's error
    /// sqrt(0.8 / 10), which Student's t for three degrees of freedom multiplies by 3.182.
    #[test]
    fn a_line_and_its_interval_match_a_working_by_hand() {
        let mut halves = [Regression::default(), Regression::default()];
        for (index, y) in [2.0, 4.0, 5.0, 4.0, 5.0].into_iter().enumerate() {
            halves[index % 2].add(&[1.0, index as f64 + 1.0], y, 0.0);
        }
        let [mut whole, rest] = halves;
        whole.join(&rest);
        let weights = whole.solve().unwrap().weights;
        assert!((weights[0].estimate - 2.2).abs() < 1e-9 && (weights[1].estimate - 0.6).abs() < 1e-9);
        assert!((weights[1].reach() - 3.182 * 0.08f64.sqrt()).abs() < 1e-9);
    }
}
