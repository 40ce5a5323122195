//! Commands that could lose work.
