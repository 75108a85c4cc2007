#![doc = include_str!("../../../docs/other-engines.md")]
