//! Where segments end, and what an update keeps.
