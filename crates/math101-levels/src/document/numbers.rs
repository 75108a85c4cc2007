//! Numbers with commas between them: points, and long lists of cells.

use math101_collide::glam::DVec2;

use crate::error::{LevelError, Result};
use crate::limits::MAX_NUMBER;
use crate::names::quoted;

pub(crate) fn point_from_text(text: &str) -> Option<DVec2> {
    let number = |text: &str| text.trim().parse().ok().filter(|at: &f64| at.abs() <= MAX_NUMBER);
    let (x, y) = text.split_once(',')?;
    Some(DVec2::new(number(x)?, number(y)?))
}

/// Reads numbers that have commas between them, and stops once there are more than `count`. A
/// negative one gives its two's complement.
pub(crate) fn whole_numbers(text: &str, count: usize) -> Result<Vec<u32>> {
    let mut numbers = Vec::with_capacity(count.min(text.len() / 2) + 1);
    let mut rest = text.as_bytes().trim_ascii();
    while !rest.is_empty() && numbers.len() <= count {
        // Nearly all are a few digits and a comma, which this reads in one pass.
        let (mut number, mut length) = (0_u64, 0);
        while let Some(digit @ b'0'..=b'9') = rest.get(length).filter(|_| length < 10) {
            (number, length) = (number * 10 + u64::from(digit - b'0'), length + 1);
        }
        numbers.push(match (u32::try_from(number), rest.get(length)) {
            (Ok(number), Some(b',')) if length > 0 => number,
            _ => {
                length = rest.iter().position(|&byte| byte == b',').unwrap_or(rest.len());
                any_form(&String::from_utf8_lossy(&rest[..length]), numbers.len())?
            }
        });
        rest = rest.get(length + 1..).unwrap_or_default().trim_ascii_start();
    }
    Ok(numbers)
}

#[cold]
fn any_form(text: &str, index: usize) -> Result<u32> {
    let range = f64::from(i32::MIN)..=f64::from(u32::MAX);
    let number = text.trim().trim_matches('"').parse().ok();
    let number = number.filter(|number: &f64| range.contains(number) && number.fract() == 0.0);
    number.map(|number| number as i64 as u32).ok_or_else(|| {
        let (place, text) = (index + 1, quoted(text.trim()));
        LevelError::malformed(format!("cell {place} is {text}, which is not a tile's number"))
    })
}
