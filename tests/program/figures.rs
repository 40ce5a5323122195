//! Figures cover what they claim to cover.
