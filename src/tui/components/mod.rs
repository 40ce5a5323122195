//! Parts that several screens of an open project share. None of them knows a screen.

pub mod last_action;
pub mod segment;
pub mod summary_box;
