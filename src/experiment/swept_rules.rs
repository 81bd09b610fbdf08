//! The rules at each point of a sweep. Points that differ only in their arguments share them.

use itertools::Itertools;
use rayon::prelude::*;

use super::sweep::Sweep;
use crate::error::Result;
use crate::rules::Rules;

/// By variant, then by the values of the swept rules keys, of which the last turns fastest.
pub struct SweptRules(Vec<Result<Rules>>);

impl SweptRules {
    pub fn new(variants: &[&Rules], sweeps: &[Sweep]) -> Self {
        let choices = sweeps.iter().filter(|sweep| sweep.is_rule).map(|sweep| {
            let setting = |value| (sweep.key.as_str(), String::as_str(value));
            sweep.values.iter().map(setting)
        });
        // With no rules key in the sweep, this is one empty list.
        let settings = choices.multi_cartesian_product().collect_vec();
        let apply = |index: usize| {
            let (rules, settings) = (variants[index / settings.len()], &settings[index % settings.len()]);
            if settings.is_empty() { Ok(rules.clone()) } else { rules.set_all(settings.iter().copied()) }
        };
        Self((0..variants.len() * settings.len()).into_par_iter().map(apply).collect())
    }

    pub fn at(&self, variant: usize, mut point: usize, sweeps: &[Sweep]) -> Result<&Rules> {
        let (mut index, mut stride) = (0, 1);
        for sweep in sweeps.iter().rev() {
            let count = sweep.values.len();
            if sweep.is_rule {
                index += point % count * stride;
                stride *= count;
            }
            point /= count;
        }
        self.0[variant * stride + index].as_ref().map_err(Clone::clone)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.iter().flatten().flat_map(Rules::warnings).unique().collect()
    }
}
