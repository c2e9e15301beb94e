//! What people read: summaries, proofs, pictures and the gallery.

mod automatic;
mod finite;
mod gallery;
mod heaps;
mod no_move;
mod periodic;
mod pictures;
mod unusual;
mod wording;
