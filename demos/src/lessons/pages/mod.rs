//! The lessons, in the groups that the course in `docs/course` has.

mod aim;
mod axes;
mod bezier;
mod booleans;
mod chasers;
mod clipping;
mod cross;
mod cube;
mod dot;
mod easing;
mod enemy;
mod fixed;
mod gravity;
mod halfspaces;
mod hull;
mod inside;
mod intercept;
mod jumps;
mod manifolds;
mod matrices;
mod points;
mod precision;
mod rays;
mod screen;
mod scrolling;
mod sight;
mod skeleton;
mod spokes;
mod sweeps;
mod timestep;
mod vectors;

use super::page::Lesson;

pub(super) const GROUPS: &[&[Lesson]] = &[
    &[points::LESSON, vectors::LESSON, screen::LESSON],
    &[spokes::LESSON, aim::LESSON],
    &[dot::LESSON, cross::LESSON, halfspaces::LESSON],
    &[easing::LESSON, bezier::LESSON],
    &[matrices::LESSON, skeleton::LESSON, cube::LESSON],
    &[
        rays::LESSON,
        manifolds::LESSON,
        axes::LESSON,
        inside::LESSON,
        hull::LESSON,
        clipping::LESSON,
        booleans::LESSON,
        sweeps::LESSON,
        sight::LESSON,
    ],
    &[
        intercept::LESSON,
        chasers::LESSON,
        gravity::LESSON,
        jumps::LESSON,
        timestep::LESSON,
        scrolling::LESSON,
        enemy::LESSON,
    ],
    &[fixed::LESSON, precision::LESSON],
];
