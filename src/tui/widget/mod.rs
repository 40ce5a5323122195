//! The parts from which screens are made.

mod canvas;
mod field;
mod hints;
mod list;
mod markdown;
mod page;
mod scroll;
mod styled_text;
mod text_prompt;

pub use canvas::Canvas;
pub use field::{Field, typed_path};
pub use hints::hint_lines;
pub use list::List;
pub use page::Page;
pub use scroll::Scroll;
use scroll::more;
pub use styled_text::{StyledText, behind};
pub use text_prompt::TextPrompt;

/// Longer lines are hard to read.
pub const WIDEST: u16 = 110;
