//! Agreement as JSON. An undefined figure is `null`, and `reason` says why.

use serde_json::{Value, json};

use super::{Agreement, Graded, PairwiseAgreement, RESAMPLES, Slice, Table, Votes};

impl Agreement {
    pub fn to_json(&self) -> Value {
        let slices = |key, slices: &[Slice]| {
            slices
                .iter()
                .map(|slice| slice.to_json(key))
                .collect::<Value>()
        };
        let own = json!({
            "phase": self.phase, "round": self.round, "topic": self.topic, "pool": self.pool(), "frozen": self.frozen,
            "piloted": self.piloted,
            "bootstrap": { "unit": "segment", "resamples": RESAMPLES, "seed": self.seed },
            "fleiss_bootstrap_ci": self.fleiss_interval, "alpha_bootstrap_ci": self.alpha_interval,
        });
        let mut value = with_votes(own, &self.votes);
        value["pairwise"] = self
            .pairwise
            .iter()
            .map(PairwiseAgreement::to_json)
            .collect();
        value["by_topic"] = slices("topic", &self.by_topic);
        value["by_round"] = slices("round", &self.by_round);
        value
    }
}

fn with_votes(mut value: Value, votes: &Votes) -> Value {
    for (key, field) in [
        ("n", json!(votes.pairs())),
        ("observed", json!(votes.observed())),
        ("fleiss", json!(votes.fleiss())),
        ("alpha", json!(votes.alpha())),
        ("positive_agreement", json!(votes.positive_agreement())),
        ("ac1", json!(votes.ac1())),
        ("reason", json!(votes.why_no_figure())),
        ("note", json!(votes.why_low())),
    ] {
        value[key] = field;
    }
    value
}

impl PairwiseAgreement {
    fn to_json(&self) -> Value {
        let table = self.table;
        json!({
            "a": self.a, "b": self.b, "n": table.n(), "table": table,
            "observed": table.observed(), "expected": table.expected(),
            "kappa": table.kappa(), "kappa_ci": table.kappa_interval(), "kappa_bootstrap_ci": self.kappa_interval,
            "positive_agreement": table.positive_agreement(), "positive_agreement_bootstrap_ci": self.positive_interval,
            "ac1": table.ac1(), "ac1_bootstrap_ci": self.ac1_interval,
            "reason": table.why_no_kappa(), "note": self.note(),
            "weighted": self.graded.as_ref().map(Graded::to_json),
        })
    }
}

impl Graded {
    fn to_json(&self) -> Value {
        json!({
            "n": self.grades.n(), "ungraded": self.ungraded, "pool": Self::POOL, "reason": self.grades.why_no_kappa(),
            "linear": self.grades.linear_kappa(), "linear_bootstrap_ci": self.linear_interval,
            "quadratic": self.grades.quadratic_kappa(), "quadratic_bootstrap_ci": self.quadratic_interval,
        })
    }
}

impl Slice {
    fn to_json(&self, key: &str) -> Value {
        with_votes(
            json!({ key: self.name, "kappa": self.table.and_then(Table::kappa) }),
            &self.votes,
        )
    }
}
