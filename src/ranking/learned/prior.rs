//! The starting weights. `training` fits them, and prints this table.

use super::features::Feature::{self, *};
use super::features::{FEATURES, Features};
use super::model::Prior;

/// How many answers' worth of trust a starting weight gets, for a feature with a spread of 1.
const TRUST: f32 = 12.0;

/// Each feature with its weight, and the standard deviation of its values among the pairs read.
pub const TABLE: [(Feature, f32, f32); FEATURES] = [
    (Bias, -5.08, 0.20),
    (Stems, 0.75, 0.24),
    (Coverage, -0.13, 0.27),
    (SharedWeight, 0.12, 0.90),
    (Letters, 1.77, 0.21),
    (SmallWords, 1.60, 0.23),
    (Context, -0.20, 0.28),
    (Overall, 1.54, 0.21),
    (ShorterLength, 0.00, 0.91),
    (LengthGap, -0.12, 0.46),
    (ShareOfBest, 0.96, 0.28),
    (ShareInDocument, -0.13, 0.31),
    (Rank, -0.26, 1.19),
    (Crowding, -0.19, 0.26),
    (Diagonal, 0.26, 0.25),
    (OnPath, 0.96, 0.31),
    (PositionGap, -0.46, 0.24),
    (ShareOfDocuments, 0.12, 1.42),
    (DocumentLikeness, 0.90, 0.23),
    (Opening, 0.55, 0.22),
    (SameDocument, 0.51, 0.23),
    (Adjacent, 1.21, 0.20),
    (Lead, 0.69, 0.20),
    (TopicSize, -0.13, 1.44),
    (AnyCommonPartner, 1.94, 0.30),
    (CommonPartners, 2.12, 0.30),
    (CommonPartnerWithin, -0.38, 0.20),
    (Conflicts, -1.88, 0.28),
    (PartnerLikeness, 1.38, 0.24),
    (MutualPartnerLikeness, 0.30, 0.21),
    (PartnerNextDoor, 0.31, 0.36),
    (OneTaken, -0.27, 0.49),
    (BothTaken, -0.73, 0.26),
    (Alone, 0.77, 0.76),
    (TriedInVain, -0.37, 1.21),
    (AcceptedNearby, 0.17, 0.89),
    (AcceptedDiagonal, 0.88, 0.28),
    (InStep, 0.82, 0.37),
    (OutOfOrder, -0.12, 0.71),
];

impl Prior {
    pub const STARTING: Self = Self::of_table(&TABLE);

    pub(super) const fn of_table(table: &[(Feature, f32, f32); FEATURES]) -> Self {
        let (mut weights, mut precisions, mut row) = (Features::ZERO, Features::ZERO, 0);
        while row < FEATURES {
            let (feature, weight, spread) = table[row];
            weights.0[feature as usize] = weight;
            precisions.0[feature as usize] = TRUST * spread * spread;
            row += 1;
        }
        Self {
            weights,
            precisions,
        }
    }
}
