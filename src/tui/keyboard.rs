//! Keyboards whose letters are not Latin.
//!
//! The layout is never guessed. Russian н is on the y key but begins "нет", and Greek ν is on the n
//! key but begins "ναι".

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KeyboardLayout {
    #[default]
    Latin,
    /// ЙЦУКЕН, as also used for Ukrainian and Belarusian.
    Russian,
    Greek,
    Hebrew,
}

impl KeyboardLayout {
    /// What the same key types on a US keyboard.
    pub fn latin(self, typed: char) -> Option<char> {
        let (own, latin) = match self {
            Self::Latin => return None,
            Self::Russian => (
                "йцукенгшщзфывапролдячсмитьбюіў",
                "qwertyuiopasdfghjklzxcvbnm,.so",
            ),
            Self::Greek => (";ςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm"),
            Self::Hebrew => ("'קראטוןםפשדגכעיחלךזסבהנמצתץ", "wertyuiopasdfghjklzxcvbnm,."),
        };
        own.chars()
            .zip(latin.chars())
            .find(|&(letter, _)| letter == typed)
            .map(|(_, latin)| latin)
    }

    /// Says why a letter did nothing, and how to make it work.
    pub fn advice(letter: char) -> String {
        let named = [
            (Self::Russian, "russian"),
            (Self::Greek, "greek"),
            (Self::Hebrew, "hebrew"),
        ];
        let setting = match named
            .into_iter()
            .find(|(layout, _)| layout.latin(letter).is_some())
        {
            Some((_, name)) => format!("write layout = \"{name}\" in config.toml"),
            None => "give your own keys in config.toml".into(),
        };
        format!("{letter} is not a key here. Switch to a Latin keyboard layout, or {setting}.")
    }
}

#[cfg(test)]
mod tests {
    use super::KeyboardLayout::*;

    #[test]
    fn letters_stand_for_the_keys_that_they_are_on() {
        for (layout, typed) in [
            (Russian, "нтьыг"),
            (Russian, "нтьіг"),
            (Greek, "υνμσθ"),
            (Hebrew, "טמצדו"),
        ] {
            assert_eq!(
                typed
                    .chars()
                    .filter_map(|letter| layout.latin(letter))
                    .collect::<String>(),
                "ynmsu"
            );
        }
        assert_eq!(Latin.latin('н'), None);
    }
}
