//! Finding one solution by local search.
