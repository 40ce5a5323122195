//! Words, sentences and languages.
