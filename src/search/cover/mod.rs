//! Completing a problem as an exact cover.
