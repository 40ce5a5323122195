//! The one key table. Dispatch, hints, help and docs/keys.md all come from it.

use super::guard::Guarded;
use goldpair_ingest::scheme_file::ReservedKey;

/// Kinds of screen. Two commands may share a key only if they share none of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Pair,
    Browse,
    Ticks,
    Words,
    Board,
    Link,
    Tokens,
}

pub struct Binding {
    pub command: Command,
    /// Its heading in the help and in the manual.
    pub section: &'static str,
    /// In the config file. Commands that are one action in different phases share it.
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub views: &'static [View],
    pub guarded: Guarded,
    /// For the bottom bar, which leaves out those that have none.
    pub hint: &'static str,
    pub help: &'static str,
}

macro_rules! key_table {
    ($($section:literal { $($command:ident $name:literal $keys:tt $views:tt $guarded:ident $hint:literal $help:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($($command,)*)* }

        pub const TABLE: &[Binding] = {
            use View::*;
            &[$($(Binding { command: Command::$command, section: $section, name: $name, keys: &$keys, views: &$views, guarded: Guarded::$guarded, hint: $hint, help: $help },)*)*]
        };
    };
}

key_table! {
    "Answering" {
        Likely "yes" ["y"] [Pair, Ticks] Seen "" "Screening: a candidate, likely aligned";
        Maybe "maybe" ["m"] [Pair, Ticks] Seen "" "Screening: a candidate, maybe aligned";
        NoCandidate "no" ["n"] [Pair, Ticks] Seen "" "Screening: not a candidate";
        Aligned "yes" ["y"] [Pair] Seen "" "Aligned: the two share a main idea";
        NotAligned "no" ["n"] [Pair] Seen "" "Not aligned";
        RecordRating "enter" ["enter"] [Pair] Seen "record" "Give the number that you typed";
        Skip "skip" ["s"] [Pair, Ticks, Link, Tokens] Pressed "skip" "Put this off until later; a skip is never a label";
        Unsure "unsure" ["!"] [Pair, Link, Tokens] Free "unsure" "Send the pair or the group to the lead, with a note";
        SendToLead "enter" ["enter"] [Pair, Link, Tokens] Pressed "send to the lead" "Send it, with the note that you typed";
        Undo "undo" ["u"] [Pair, Ticks, Words, Board, Link, Tokens] Pressed "undo" "Take back your last action in this phase, to any depth";
        Record "enter" ["enter"] [Pair] Free "record the ruling" "Record the ruling, with the reason that you typed";
        EarlierReason "up" ["up", "k"] [Pair] Free "earlier reasons" "While typing a reason: take an earlier one";
        LaterReason "down" ["down", "j"] [Pair] Free "" "Go back through the earlier reasons";
        Confirm "confirm" ["x"] [Browse] Seen "confirm" "Go ahead with what the screen asks";
        Decline "enter" ["enter"] [Browse] Free "" "Leave things as they are";
        UseKnownName "confirm" ["x"] [Browse] Free "use the known name" "Go on under the name that the project knows";
        OpenDisputes "enter" ["enter"] [Browse] Seen "continue" "After the warning, show the first dispute";
        GoOn "tab" ["tab"] [Pair] Free "go on" "From a finished queue, go on to the next step";
    }
    "While you work" {
        Summary "summary" ["t"] [Pair, Browse] Free "summary" "Open or close the topic's summary";
        Highlights "highlights" ["*"] [Pair, Ticks] Free "highlights" "Turn the highlighted words off or on; the choice is remembered";
        Context "context" ["#"] [Pair] Free "context" "Turn the neighbouring text off or on; the choice is remembered";
        Goal "goal" ["@"] [Pair, Link, Tokens] Free "goal" "Set a goal for this sitting, in answers or minutes";
        Machines "machines" ["~"] [Pair] Free "machines" "Adjudication: show or hide what machines said of the pair";
        Entities "words" ["e"] [Pair] Free "entities" "Screening: edit the entities, and link concepts";
        Ideas "words" ["e"] [Pair] Free "ideas" "Alignment: list each segment's main ideas, and link them";
        Remarks "words" ["e"] [Pair] Free "ideas and notes" "Adjudication: read everyone's ideas and notes in full";
        List "list" ["v"] [Pair] Free "list" "Screening: hold one segment still, and tick its partners";
        Board "board" ["b"] [Pair] Free "board" "Alignment: go through this topic on the idea board";
        Why "why" ["w"] [Pair] Free "why" "Screening: show or hide why a pair came up";
        Progress "progress" ["p"] [Pair] Free "progress" "See the curve of finds, the estimated recall and the time left";
        History "history" ["h"] [Pair, Link, Tokens] Free "history" "Revisit and change your own answers";
        Search "search" ["/"] [Pair, Link] Free "search" "Search in the corpus, to propose a pair or go to a group";
        Document "document" ["d"] [Pair, Board] Free "document" "Read the whole document";
        Note "note" ["c"] [Pair, Ticks, Link, Tokens] Free "note" "Write, change or remove your note";
        SaveNote "enter" ["enter"] [Pair, Link, Tokens] Pressed "save the note" "Save the note; an empty one removes it";
        Flag "flag" ["f"] [Pair, Link, Tokens] Free "flag" "Flag a broken segment, or take the flag off";
        FlagLeft "left" ["left"] [Pair] Pressed "the left one" "Flag the left segment";
        FlagRight "right" ["right"] [Pair] Pressed "the right one" "Flag the right segment";
        Topics "topics" ["o"] [Pair, Link, Tokens] Free "topics" "List the topics, and keep to one";
        Guidelines "guidelines" ["g"] [Pair, Link, Tokens] Free "guidelines" "Read the project's guidelines";
        Rule "rule" ["r", "f2"] [Pair, Board, Link, Tokens] Free "" "Read the introduction again";
    }
    "In a summary" {
        NextSentence "right" ["right"] [Pair, Browse] Free "" "Go to the summary's next sentence";
        PreviousSentence "left" ["left"] [Pair, Browse] Free "" "Go to its previous sentence";
        Source "source" ["i"] [Pair, Browse] Free "source" "Read the chosen sentence in its document";
        Longer "longer" ["+", "="] [Pair, Browse] Free "longer" "Make the summary longer";
        Shorter "shorter" ["-"] [Pair, Browse] Free "shorter" "Make it shorter";
    }
    "In a list" {
        Tick "tick" ["space"] [Ticks] Seen "tick" "Tick the chosen row as likely aligned, or take its tick off";
        Commit "commit" ["x", "ctrl-s"] [Ticks] Seen "save the page" "Save the rows seen in full as one action; those with no tick are no";
        OtherSide "tab" ["tab"] [Ticks, Words, Browse] Free "other side" "Turn to the other segment";
    }
    "Selecting words" {
        NextWord "right" ["right"] [Words] Free "" "Go to the next word";
        PreviousWord "left" ["left"] [Words] Free "" "Go to the previous word";
        Select "space" ["space"] [Words] Free "select" "Begin a selection here, or cancel it";
        MakeEntity "enter" ["enter"] [Words] Pressed "entity" "Make the selection or the word an entity, in place of those it touches";
        DropEntity "drop" ["delete", "backspace"] [Words] Pressed "drop" "Drop the entity under the cursor";
        NextEntity "next" ["."] [Words] Free "next entity" "Go to the next entity";
        PreviousEntity "previous" [","] [Words] Free "" "Go to the previous entity";
        LinkConcept "link" ["l"] [Words] Pressed "link" "Link the two sides' phrases as one concept, or part them";
        SkipSuggestion "skip" ["s"] [Words] Free "skip" "Pass over the suggested link";
        SaveLinks "save-links" ["ctrl-s"] [Words] Pressed "to dictionary" "Write all links to the project's dictionary";
        MakeIdea "enter" ["enter"] [Words] Pressed "take" "Take the selection, or else the sentence, as a main idea";
        TypeIdea "add" ["a"] [Words] Free "type one" "Type a main idea";
        AddTyped "enter" ["enter"] [Words] Pressed "add" "Add the idea that you typed";
        DropIdea "drop" ["delete", "backspace"] [Words] Pressed "drop" "Drop the chosen idea from this segment";
        NextIdea "next" ["."] [Words] Free "next idea" "Choose the next idea";
        PreviousIdea "previous" [","] [Words] Free "" "Choose the previous idea";
        LinkIdeas "link" ["l"] [Words] Seen "link" "Link the two chosen ideas, which means aligned, or part them";
    }
    "On the idea board" {
        Attach "space" ["space"] [Board] Seen "attach" "Attach the segment to the chosen idea, or detach it";
        FindOrAdd "find-idea" ["a", "/"] [Board] Free "find or add" "Type words, to find an idea or add a new one";
        TakeRow "enter" ["enter"] [Board] Pressed "take this row" "Attach the idea that you found, or add the new one";
        SelectIdea "words" ["e"] [Board] Free "select" "Select an idea from the text";
        RenameIdea "rename" ["ctrl-r"] [Board] Free "rename" "Give the chosen idea other words";
        MergeIdea "merge" ["+"] [Board] Free "merge" "Merge the chosen idea into another";
        MergeInto "enter" ["enter"] [Board] Pressed "merge into this" "Merge the held idea into the chosen one";
        NextSegment "right" ["right"] [Board] Free "next" "Go to the next segment";
        PreviousSegment "left" ["left"] [Board] Free "" "Go to the previous segment";
        Finish "finish" ["x"] [Board] Free "finish" "Review the candidates that share no idea, and finish the topic";
        Overturn "space" ["space"] [Browse] Seen "aligned after all" "In that review: make the chosen pair aligned, or no again";
    }
    "Linking two documents" {
        AcceptGroup "yes" ["y"] [Link] Seen "accept" "Accept the group at the cursor and move on; the last one finishes the topic";
        GrowLeft "grow-left" ["left"] [Link] Pressed "take" "Take the next left segment into the group";
        ShrinkLeft "shrink-left" ["<"] [Link] Pressed "let go" "Let go of the group's last left segment";
        GrowRight "grow-right" ["right"] [Link] Pressed "take" "Take the next right segment into the group";
        ShrinkRight "shrink-right" [">"] [Link] Pressed "let go" "Let go of the group's last right segment";
        MergeGroups "merge" ["+"] [Link] Pressed "merge" "Merge the group with the next";
        SplitGroup "split" ["-"] [Link] Pressed "split" "Part the first segment of each side from the rest";
        EmptyGroup "empty" ["delete", "backspace"] [Link] Pressed "no counterpart" "Leave each of the group's segments without a counterpart";
        LinkDistant "distant" ["l"] [Link] Free "link far" "Find a segment anywhere in the topic, and take it into the group";
        TakeSegment "enter" ["enter"] [Link] Free "this one" "Take the segment that you found, or go to it";
        SearchOtherSide "tab" ["tab"] [Browse] Free "other side" "Look for the segment on the other side";
        NextDoubtful "doubtful" ["tab"] [Link] Free "next doubt" "Go to the next open group that the aligner is not sure of";
        GoToSegment "go-to" [":"] [Link] Free "go to" "Go to a segment by its number or its words";
        AcceptSure "sure" ["x"] [Link] Seen "accept sure" "Accept the proposals on view that have a probability of 90% or more";
        SureAgain "unsure" ["!"] [Link] Pressed "sure again" "Take back a group that you sent to the lead";
        ToggleFlag "enter" ["enter"] [Browse] Pressed "flag or unflag" "Flag the chosen segment of a group, or take its flag off";
        EditRegion "words" ["e"] [Pair] Free "edit" "Adjudication: edit the region, starting from the first version";
    }
    "Linking words" {
        FinishPair "yes" ["y"] [Tokens] Seen "finish" "Finish the pair with its links as they stand, and move on";
        NextToCheck "doubtful" ["tab"] [Tokens] Free "doubt" "Go to the next word that has a doubtful link, or none";
        NextToken "right" ["right"] [Tokens] Free "" "Go to the next word, or difference";
        PreviousToken "left" ["left"] [Tokens] Free "" "Go to the previous one";
        FindToken "go-to" [":"] [Tokens] Free "go to" "Go to a word by its first letters";
        GoToFound "enter" ["enter"] [Tokens] Free "go there" "Go to the next word that begins so";
        SelectToken "space" ["space"] [Tokens] Free "select" "Select the word, or let go of it";
        SelectRun "select-run" ["+"] [Tokens] Free "select up to here" "Select all words from the last selected one to the cursor";
        LinkTokens "link" ["l"] [Tokens] Pressed "link" "Link the selected words of the two texts, or part them. In a dispute: keep this link";
        UnlinkTokens "drop" ["delete", "backspace"] [Tokens] Pressed "unlink" "Take away the links of the word or the selection. In a dispute: drop this link";
        Relabel "maybe" ["m"] [Tokens] Pressed "label" "Make those links possible, or sure again; with a scheme, choose their label";
        NextDifference "doubtful" ["tab"] [Tokens] Free "next" "Adjudication: go to the next difference";
        EditLinks "words" ["e"] [Tokens] Free "edit" "Adjudication: edit the links, starting from the first version and your decisions";
        RuleLinks "yes" ["y"] [Tokens] Seen "rule" "Adjudication: rule for the links as they stand";
    }
    "Mending the text" {
        Mend "mend" ["ctrl-e"] [Pair, Link] Free "mend" "Correct, split or join a segment, or suggest that to the lead";
        FinishMend "enter" ["enter"] [Browse] Pressed "done" "See what the mend would do";
        SplitHere "tab" ["tab"] [Browse] Pressed "split here" "Split the text at the cursor";
        JoinNext "join-next" ["ctrl-n"] [Browse] Pressed "join next" "Join the text with the next segment";
        JoinPrevious "join-previous" ["ctrl-p"] [Browse] Pressed "join previous" "Join it with the previous segment";
        TakeTheLead "confirm" ["x"] [Browse] Seen "I lead this study" "Say that you lead the study";
        AcceptMend "enter" ["enter"] [Browse] Free "accept…" "See what the suggestion would do, and accept it";
        DeclineMend "no" ["n"] [Browse] Pressed "decline" "Decline the suggestion";
        UndoMend "enter" ["enter"] [Browse] Free "undo…" "See what undoing the mend would do, and undo it";
    }
    "History, search and audit" {
        NextFilter "tab" ["tab"] [Browse] Free "filter" "Change which answers are listed";
        Hold "enter" ["enter"] [Browse] Free "pair it with…" "Hold the chosen segment, and look for its partner";
        HoldSide "tab" ["tab"] [Browse] Free "use this pair" "Hold the current pair's left segment, its right, or neither";
        Propose "enter" ["enter"] [Browse] Free "open the pair" "Open the pair of the held segment and the chosen one";
        ReadAround "read" ["ctrl-o"] [Browse] Free "document" "Read the chosen segment in its document";
        Audit "audit" ["ctrl-a"] [Browse] Free "plan an audit" "See what an audit would cost";
        Draw "enter" ["enter"] [Browse] Seen "draw the sample" "Draw the sample, and begin to read it";
    }
    "Moving about" {
        Up "up" ["up", "k"] [Pair, Browse, Ticks, Words, Board, Link, Tokens] Free "" "Move or scroll up; so does the wheel";
        Down "down" ["down", "j"] [Pair, Browse, Ticks, Words, Board, Link, Tokens] Free "" "Move or scroll down; so does the wheel";
        PageUp "page-up" ["pageup"] [Pair, Browse, Ticks, Board, Link, Tokens] Free "" "A page up";
        PageDown "page-down" ["pagedown"] [Pair, Browse, Ticks, Board, Link, Tokens] Free "" "A page down";
        Top "top" ["home"] [Browse] Free "" "To the start";
        Bottom "bottom" ["end"] [Browse] Free "" "To the end";
        NextFigure "right" ["right"] [Browse] Free "next figure" "Dashboard: go to the next figure in the row";
        PreviousFigure "left" ["left"] [Browse] Free "" "Dashboard: go to the previous figure";
        Choose "enter" ["enter"] [Browse] Free "open" "Open the chosen row";
        Continue "enter" ["enter"] [Browse] Free "continue" "Dismiss an introduction or a notice";
        Accept "enter" ["enter"] [Browse] Free "accept" "Accept what you typed";
        NextField "tab" ["tab"] [Browse] Free "next field" "Go to a form's next field";
        PreviousField "shift-tab" ["shift-tab"] [Browse] Free "" "Go to a form's previous field";
        Complete "tab" ["tab"] [Browse] Free "complete" "Complete the path that you have begun";
        Change "space" ["space"] [Browse] Free "change" "Change a form's setting";
        SendAndQuit "enter" ["enter"] [Browse] Free "write the file and quit" "Pack your work for the lead, and quit";
        ClosePilot "confirm" ["x"] [Browse] Seen "close the pilot" "End the pilot, finished or not";
        AnotherPilot "confirm" ["x"] [Browse] Free "start another" "Draw a new pilot";
        DealTopics "confirm" ["x"] [Browse] Free "deal them out" "Deal the topics out anew";
        LinkInstead "confirm" ["x"] [Browse] Free "link them" "Make a study of groups in place of one of pairs";
        Create "enter" ["enter"] [Browse] Free "make the project" "Make the project that the form describes";
        Back "back" ["esc"] [Pair, Browse, Ticks, Words, Board, Link, Tokens] Free "back" "Go back, or cancel";
        Home "back" ["esc"] [Browse] Free "home" "From the project's menu, go to the home screen";
        Menu "back" ["esc"] [Pair] Free "menu" "Go to the project's menu";
    }
    "Everywhere" {
        Help "help" ["?", "f1"] [Pair, Browse, Ticks, Words, Board, Link, Tokens] Free "all keys" "List the keys that work now";
        CloseHelp "back" ["esc"] [Browse] Free "close" "Close that list";
        Quit "quit" ["q", "ctrl-c"] [Pair, Browse, Ticks, Words, Board, Link, Tokens] Free "quit" "Quit; every answer is saved already";
        Suspend "suspend" ["ctrl-z"] [Pair, Browse, Ticks, Words, Board, Link, Tokens] Free "" "Go to the shell; `fg` comes back";
        Repaint "repaint" ["ctrl-l"] [Pair, Browse, Ticks, Words, Board, Link, Tokens] Free "" "Draw the screen afresh";
    }
}

impl Command {
    pub const EVERYWHERE: [Self; 4] = [Self::Help, Self::Quit, Self::Suspend, Self::Repaint];
    pub const MOVES: [Self; 6] = [
        Self::Up,
        Self::Down,
        Self::PageUp,
        Self::PageDown,
        Self::Top,
        Self::Bottom,
    ];

    /// The commands of each group whose condition holds.
    pub fn offered<'a>(
        groups: impl IntoIterator<Item = (bool, &'a [Self])>,
    ) -> impl Iterator<Item = Self> {
        groups
            .into_iter()
            .filter(|&(holds, _)| holds)
            .flat_map(|(_, commands)| commands)
            .copied()
    }

    pub fn binding(self) -> &'static Binding {
        &TABLE[self as usize]
    }
}

/// The commands of a pair's screen that stand beside a scheme's labels.
const BESIDE_LABELS: &[Command] = {
    use Command::*;
    &[
        Skip, Unsure, Undo, Summary, Highlights, Context, Goal, Machines, Remarks, Progress,
        History, Search, Document, Note, Flag, Topics, Guidelines, Source, Longer, Shorter, Help,
        Quit,
    ]
};

fn characters_of(command: Command) -> impl Iterator<Item = ReservedKey> {
    let binding = command.binding();
    let keys = binding.keys.iter();
    keys.filter_map(|key| Some((key.parse().ok()?, binding.name)))
}

/// The keys that no label may have, where these commands stand beside the labels too.
pub fn keys_beside_labels(more: &[Command]) -> Vec<ReservedKey> {
    let commands = BESIDE_LABELS.iter().chain(more).copied();
    commands.flat_map(characters_of).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::tui::keymap::Keymap;

    #[test]
    fn every_default_key_parses_and_none_clashes() {
        let keymap = Keymap::default();
        for binding in TABLE {
            assert_eq!(
                keymap.keys(binding.command).len(),
                binding.keys.len(),
                "{}",
                binding.name
            );
            assert_eq!(keymap.clash(binding.name), None, "{}", binding.name);
        }
    }

    #[test]
    fn a_letter_means_one_thing_on_every_screen() {
        // Names that the config file tells apart, for what is one act to the person at the keys.
        let meaning = |name| match name {
            "commit" | "sure" | "finish" => "confirm",
            "distant" => "link",
            "find-idea" => "add",
            name => name,
        };
        for letter in ('a'..='z').map(String::from) {
            let bindings = TABLE.iter().filter(|it| it.keys.contains(&&*letter));
            let meanings: BTreeSet<_> = bindings.map(|it| meaning(it.name)).collect();
            assert!(meanings.len() <= 1, "{letter} means {meanings:?}");
        }
    }

    /// `UPDATE_DOCS=1 cargo test` writes the list. A name stands in it once, in its first place.
    #[test]
    fn the_manual_lists_this_table() {
        let keymap = Keymap::default();
        let mut list = String::from("\n| key | does | name in the config |\n|---|---|---|\n");
        let mut names = BTreeSet::new();
        let mut section = "";
        for binding in TABLE.iter().filter(|binding| names.insert(binding.name)) {
            if std::mem::replace(&mut section, binding.section) != section {
                list += &format!("| | **{section}** | |\n");
            }
            let keys = keymap.labels(binding.command).replace(' ', "` `");
            let help = in_general(binding.name).unwrap_or(binding.help);
            list += &format!("| `{keys}` | {help} | `{}` |\n", binding.name);
        }
        crate::tui::tests::check_doc("docs/keys.md", "## All keys\n", "", &list);
    }

    /// What the commands that share a name have in common.
    fn in_general(name: &str) -> Option<&'static str> {
        Some(match name {
            "yes" => "Yes: a likely candidate, an aligned pair, or a group that is right",
            "no" => "No: not a candidate, or not aligned",
            "enter" => "Go on, open the chosen row, or save what you typed",
            "up" => "Move or scroll up, or take an earlier reason for a ruling",
            "down" => "Move or scroll down",
            "left" => "Go to the previous word, sentence, segment or figure",
            "right" => "Go to the next one",
            "tab" => "Go to the next step, field, filter or side, or complete a path",
            "words" => {
                "Edit the entities, the main ideas or the region. On a disputed pair, read everyone's"
            }
            "space" => "Begin a selection, attach an idea, or change a setting",
            "drop" => "Drop the entity or the idea",
            "next" => "Go to the next entity or idea",
            "previous" => "Go to the previous one",
            "link" => "Link the two chosen phrases or ideas, or part them",
            "merge" => "Merge two ideas, or a group with the next",
            _ => return None,
        })
    }
}
