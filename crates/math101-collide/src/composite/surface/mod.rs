//! A solid's surface as exposed edges, and the queries of a convex body against them.
//!
//! | file | job |
//! |---|---|
//! | [`edge`] | an edge, and the normals that its corners have |
//! | [`hiding`] | what other parts leave of an edge |
//! | [`gathered`] | a short list of the edges in an area |
//! | [`body`] | the convex shape that is tested, in the edges' coordinates |
//! | [`cast`], [`touch`] | one body against one edge |
//! | [`planes`] | which of the touched edges push the body |
//! | [`manifolds`] | the contact points on such a plane |
//! | [`plumb`] | which side of the surface a point is on |

pub(crate) mod body;
pub(crate) mod cast;
pub(crate) mod edge;
pub(crate) mod gathered;
pub(crate) mod hiding;
pub(crate) mod manifolds;
pub(crate) mod planes;
pub(crate) mod plumb;
pub(crate) mod touch;
