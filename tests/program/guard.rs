//! An answer counts only for a pair that could be seen.
