//! How colliders have moved, so that a mover can ask what happened since its last slide.
//!
//! The clock ticks at the first move after a slide has read it. So all the changes to a collider
//! between two slides share one time, and count as one move.

use alloc::vec::Vec;
use core::mem;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use math101_core::{Pose, Vec2};

use crate::math::buffer::Buffer;

/// How many moves are kept besides each collider's last. They serve a mover that has not slid
/// between two moves of a collider, while another mover has.
const MAX_OLDER: usize = 256;

/// What a collider has done to get to its present pose.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) from: Pose,
    /// How far its surface has moved in place.
    pub(crate) surface: Vec2,
}

/// One collider's past.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(super) struct Track {
    last: Move,
    /// When it made its last move.
    pub(super) time: u64,
    /// At least this long after the move before.
    pause: u32,
    /// When it was inserted or teleported. No earlier move counts.
    pub(super) placed: u64,
}

pub(super) struct History {
    clock: u64,
    /// Atomic, since a slide sets it through a shared reference.
    is_read: AtomicBool,
    /// Each with its collider's index and its time. `oldest` is replaced next: a `VecDeque` makes
    /// every move slower.
    older: Vec<(u32, u64, Move)>,
    oldest: usize,
    /// By index.
    pub(super) tracks: Vec<Track>,
    /// When the origin was last shifted.
    pub(super) shifted: u64,
}

impl History {
    pub(super) const fn new() -> Self {
        Self {
            clock: 0,
            is_read: AtomicBool::new(true),
            older: Vec::new(),
            oldest: 0,
            tracks: Vec::new(),
            shifted: 0,
        }
    }

    /// The time. Every later move has a greater one.
    #[inline]
    pub(super) fn read(&self) -> u64 {
        // Threads that only load do not fight over the cache line.
        if !self.is_read.load(Relaxed) {
            self.is_read.store(true, Relaxed);
        }
        self.clock
    }

    /// The time of a change that is made now.
    #[inline]
    fn tick(&mut self) -> u64 {
        self.clock += u64::from(mem::take(self.is_read.get_mut()));
        self.clock
    }

    /// Starts the track of a collider that is inserted or teleported now.
    pub(super) fn start(&mut self, index: u32, pose: Pose) {
        self.tick();
        let last = Move { from: pose, surface: Vec2::ZERO };
        let track = Track { last, time: 0, pause: 0, placed: self.read() };
        match self.tracks.get_mut(index as usize) {
            Some(old) => *old = track,
            None => self.tracks.push_sparingly(track),
        }
    }

    /// The move that a change to the collider at `pose` belongs to.
    #[inline]
    pub(super) fn record(&mut self, index: u32, pose: &Pose) -> &mut Move {
        let time = self.tick();
        let track = &mut self.tracks[index as usize];
        if track.time != time {
            if track.time != 0 {
                let older = (index, track.time, track.last);
                match self.older.get_mut(self.oldest) {
                    Some(slot) => *slot = older,
                    None => {
                        self.older.reserve_exact(MAX_OLDER - self.older.len());
                        self.older.push(older);
                    }
                }
                self.oldest = (self.oldest + 1) % MAX_OLDER;
            }
            let last = Move { from: *pose, surface: Vec2::ZERO };
            let pause = u32::try_from(time - track.time).unwrap_or(u32::MAX);
            *track = Track { last, time, pause, placed: track.placed };
        }
        &mut track.last
    }

    /// A collider's moves after the clock read `since`, as one.
    #[inline]
    pub(super) fn since(&self, index: u32, since: u64) -> Option<Move> {
        let track = &self.tracks[index as usize];
        (track.time > since).then(|| match track.time - u64::from(track.pause) > since {
            true => self.joined(index, track, since.max(track.placed)),
            false => track.last,
        })
    }

    #[inline(never)]
    fn joined(&self, index: u32, track: &Track, since: u64) -> Move {
        let (newer, older) = self.older.split_at(self.oldest);
        let recent =
            older.iter().chain(newer).rev().filter(|older| older.0 == index && older.1 > since);
        recent.fold(track.last, |later, (_, _, own)| Move {
            from: own.from,
            surface: own.surface + later.surface,
        })
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        self.shifted = self.tick();
        self.tracks.iter_mut().for_each(|track| track.last.from.position += by);
        self.older.iter_mut().for_each(|older| older.2.from.position += by);
    }
}

impl Clone for History {
    fn clone(&self) -> Self {
        let is_read = AtomicBool::new(self.is_read.load(Relaxed));
        Self { is_read, older: self.older.clone(), tracks: self.tracks.clone(), ..*self }
    }
}
