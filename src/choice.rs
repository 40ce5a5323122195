//! An enum of a lower crate as the values of a flag or of a field in a form.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, IntoEnumIterator};

/// Its variants have names, perhaps other spellings, and doc comments that serve as help.
pub trait NamedValues:
    IntoEnumIterator + EnumMessage + Into<&'static str> + Copy + PartialEq + Send + Sync + 'static
{
}

impl<T> NamedValues for T where
    T: IntoEnumIterator
        + EnumMessage
        + Into<&'static str>
        + Copy
        + PartialEq
        + Send
        + Sync
        + 'static
{
}

pub fn any<T: NamedValues>() -> impl TypedValueParser<Value = T> {
    one_of(T::iter())
}

pub fn one_of<T: NamedValues>(
    choices: impl IntoIterator<Item = T>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<T> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().copied().map(possible_value)).try_map(move |typed| {
        let mut choices = choices.iter().copied();
        choices
            .find(|&choice| possible_value(choice).matches(&typed, true))
            .ok_or("it is not one of the possible values")
    })
}

fn possible_value(choice: impl NamedValues) -> PossibleValue {
    let name: &str = choice.into();
    let spellings = choice.get_serializations().iter().copied();
    let value = PossibleValue::new(name).aliases(spellings.filter(|&other| other != name));
    match choice.get_documentation() {
        Some(help) => value.help(help),
        None => value,
    }
}
