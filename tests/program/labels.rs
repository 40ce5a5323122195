//! Labels that come in from files.
