//! math101's values as the peers' types.

#![allow(dead_code, reason = "each program uses a part")]

pub(crate) mod box2d;
pub(crate) mod parry;
