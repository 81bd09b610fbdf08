//! Numbers as people write them. These are clap value parsers, hence the plain `String` errors.

use super::text::straighten;
use crate::limits;

/// Drops commas, underscores and spaces between groups of three digits. Any other comma is ambiguous.
fn ungroup(text: &str) -> Result<String, String> {
    let text = straighten(text);
    let groups: Vec<&str> = text.trim().split([',', ' ']).collect();
    let is_group = |group: &&str| group.chars().take_while(char::is_ascii_digit).count() == 3;
    let leads_groups = !groups[0].trim_start_matches(['+', '-', '0']).is_empty() && !groups[0].contains('.');
    if groups.len() > 1 && !(leads_groups && groups[1..].iter().all(is_group)) {
        return Err(match text.contains(',') {
            true => format!("the comma in `{text}` is ambiguous; write decimals with a point, as in 1.5"),
            false => format!("`{text}` is not a number"),
        });
    }
    Ok(groups.concat().replace('_', ""))
}

pub fn decimal(text: &str) -> Result<f64, String> {
    ungroup(text)?
        .parse()
        .ok()
        .filter(|value: &f64| value.is_finite())
        .ok_or_else(|| format!("`{text}` is not a number"))
}

/// A parser of whole numbers in a range.
pub fn whole(least: i32, most: i32) -> impl Fn(&str) -> Result<i32, String> + Clone + Send + Sync {
    move |text| match decimal(text)? {
        value if value.fract() != 0.0 => Err(format!("`{text}` is not a whole number")),
        value if value > f64::from(most) => Err(format!("`{text}` is over the limit of {most}")),
        value if value < f64::from(least) => Err(format!("`{text}` is too low; the least is {least}")),
        value => Ok(value as i32),
    }
}

/// A distance, a price or another measure that cannot be negative.
pub fn measure(text: &str) -> Result<f64, String> {
    let value = decimal(text.trim().trim_end_matches("cm"))?;
    let fits = (0.0..=f64::from(limits::NUMBER)).contains(&value);
    fits.then_some(value).ok_or_else(|| format!("`{text}` is out of range; give 0 to {}", limits::NUMBER))
}

/// `250000`, `250,000`, `250_000`, `1e9`, `250k`, `10m` or `2b`.
pub fn trials(text: &str) -> Result<u64, String> {
    let lower = text.trim().to_lowercase();
    let scaled =
        [('k', 1e3), ('m', 1e6), ('b', 1e9)].iter().find_map(|&(mark, by)| Some((lower.strip_suffix(mark)?, by)));
    let (digits, scale) = scaled.unwrap_or((&lower, 1.0));
    let value = decimal(digits)? * scale;
    if value > limits::TRIALS as f64 {
        return Err(format!("`{text}` is over the limit of 10^13 trials"));
    }
    // "1.000" is a thousand in much of Europe and one elsewhere.
    let dotted = scale == 1.0 && digits.ends_with(".000");
    let is_whole = value >= 1.0 && (value - value.round()).abs() < 1e-3 && !dotted;
    is_whole
        .then_some(value.round() as u64)
        .ok_or_else(|| format!("`{text}` is not a number of trials; give 1 or more, as in 250000 or 10m"))
}

/// `0.001` or `0.1%`.
pub fn precision(text: &str) -> Result<f64, String> {
    let value = match text.trim().strip_suffix('%') {
        Some(percent) => decimal(percent)? / 100.0,
        None => decimal(text)?,
    };
    let fits = value > 0.0 && value <= 0.5;
    fits.then_some(value)
        .ok_or_else(|| format!("`{text}` is not a precision; give more than 0 and at most 0.5, as in 0.001 or 0.1%"))
}

pub fn yes_or_no(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err(format!("`{text}` is neither true nor false")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trials_in_every_spelling() {
        for text in ["250000", "250,000", "250_000", "2.5e5", "250k", "0.25M", "250 000"] {
            assert_eq!(trials(text), Ok(250_000), "{text}");
        }
        for text in ["0", "-5", "1.5", "nan", "inf", "1e14", "1,5", "250.000", "0,250", ""] {
            assert!(trials(text).is_err(), "{text}");
        }
    }
}
