//! Markdown, such as the guidelines, as paragraphs for a page.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::StyledText;
use crate::tui::theme::Role;

pub fn paragraphs(markdown: &str) -> Vec<StyledText> {
    let (mut done, mut open) = (Vec::new(), None::<StyledText>);
    // The roles in force, and each open list's next number.
    let (mut roles, mut lists) = (vec![Role::Plain], Vec::<Option<u64>>::new());
    for event in Parser::new(markdown) {
        let role = roles.last().copied().unwrap_or(Role::Plain);
        let mut write = |text: &str, role| open.get_or_insert_default().push(text, role);
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => write(&text, role),
            Event::Code(text) => write(&text, Role::Key),
            Event::SoftBreak => write(" ", role),
            Event::HardBreak => write(
                if roles.contains(&Role::Accent) {
                    "\n  "
                } else {
                    "\n"
                },
                role,
            ),
            Event::Start(Tag::Heading { .. }) => roles.push(Role::Key),
            Event::Start(Tag::Strong | Tag::Emphasis) => roles.push(Role::Heading),
            Event::Start(Tag::BlockQuote(_)) => roles.push(Role::Accent),
            // Indented, since colour alone must not set a quotation apart.
            Event::Start(Tag::Paragraph) if role == Role::Accent => {
                open.get_or_insert_with(|| StyledText::plain("  ").hanging(2));
            }
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::Start(Tag::Item) => {
                let number = lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                let bullet = number.map_or("• ".into(), |number| format!("{number}. "));
                let item = StyledText::plain(&format!(
                    "{}{bullet}",
                    "  ".repeat(lists.len().saturating_sub(1))
                ));
                done.extend(open.replace(item.hanging(bullet.chars().count())));
            }
            Event::End(end) => {
                match end {
                    TagEnd::Heading(_)
                    | TagEnd::Strong
                    | TagEnd::Emphasis
                    | TagEnd::BlockQuote(_) => drop(roles.pop()),
                    TagEnd::List(_) => drop(lists.pop()),
                    _ => {}
                }
                if matches!(
                    end,
                    TagEnd::Heading(_)
                        | TagEnd::Paragraph
                        | TagEnd::CodeBlock
                        | TagEnd::HtmlBlock
                        | TagEnd::List(_)
                ) {
                    done.extend(open.take());
                    done.extend(lists.is_empty().then(StyledText::default));
                }
            }
            _ => {}
        }
    }
    done.pop();
    done
}
