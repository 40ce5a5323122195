//! Corpora in tables, as other programs save them.
