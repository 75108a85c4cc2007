//! A solid's surface as exposed edges, and the queries of a convex body against them.
//!
//! | files | job |
//! |---|---|
//! | [`edge`], [`gathered`] | an edge and the normals that its corners have; a short list of them |
//! | [`hider`], [`hiding`] | what other parts leave of an edge |
//! | [`body`], [`corner`] | the convex shape that is tested, in the edges' coordinates |
//! | [`path`], [`cast`], [`near_cast`], [`hit`] | rays and sweeps |
//! | [`touch`] | the contact with one edge |
//! | [`planes`], [`exits`], [`chosen`] | which of the edges push the body |
//! | [`manifolds`] | the contact points on such a plane |
//! | [`plumb`] | which side of the surface a point is on |

pub(crate) mod body;
pub(crate) mod cast;
pub(crate) mod chosen;
mod corner;
pub(crate) mod edge;
pub(crate) mod exits;
pub(crate) mod gathered;
pub(crate) mod hider;
pub(crate) mod hiding;
pub(crate) mod hit;
pub(crate) mod manifolds;
mod near_cast;
pub(crate) mod path;
pub(crate) mod planes;
pub(crate) mod plumb;
pub(crate) mod touch;
