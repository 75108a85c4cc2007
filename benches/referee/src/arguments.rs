//! The command line that both referees share.

use std::num::NonZeroU32;

/// Reads `[COUNT [SEED]]` from the command line, or exits with a one-line error.
pub fn count_and_seed(default_count: u32) -> (u32, u64) {
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    parse(&words, default_count).unwrap_or_else(|error| {
        eprintln!("error: {error}; the arguments are [COUNT [SEED]]");
        std::process::exit(2)
    })
}

fn parse(words: &[String], default_count: u32) -> Result<(u32, u64), String> {
    if let Some(extra) = words.get(2) {
        return Err(format!("{extra:?} is one argument too many"));
    }
    // A count of zero would pass without judging anything.
    let count = words.first().map_or(Ok(default_count), |word| {
        let error = format!("the count {word:?} is not a whole number from 1 to {}", u32::MAX);
        word.parse().map(NonZeroU32::get).or(Err(error))
    })?;
    let seed = words.get(1).map_or(Ok(1), |word| {
        let error = format!("the seed {word:?} is not a whole number from 0 to {}", u64::MAX);
        word.parse().or(Err(error))
    })?;
    Ok((count, seed))
}
