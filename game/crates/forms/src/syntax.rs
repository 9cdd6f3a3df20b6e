//! The span of each value in a RON text, so that one can be changed and every comment kept.

use std::ops::Range;

use footwork_controller::files::bare;

/// A value in a text that is known to be RON.
#[derive(Clone, Debug)]
pub(super) struct RonNode<'a> {
    source: &'a str,
    pub span: Range<usize>,
    /// What comes before its bracket; all of it, if it has none.
    pub head: &'a str,
    pub items: Vec<Item<'a>>,
}

#[derive(Clone, Debug)]
pub(super) struct Item<'a> {
    name: Option<&'a str>,
    /// From its name to its comma, if it has those.
    span: Range<usize>,
    has_comma: bool,
    pub value: RonNode<'a>,
}

impl<'a> RonNode<'a> {
    pub fn parse(source: &'a str) -> Self {
        let mut parser = Parser { source, bare: bare(source), at: 0 };
        // Past any `#![enable(..)]`.
        while parser.peek() == Some(b'#') {
            parser.at +=
                parser.bare[parser.at..].iter().take_while(|&&byte| byte != b']').count() + 1;
        }
        parser.value()
    }

    pub fn text(&self) -> &'a str {
        &self.source[self.span.clone()]
    }

    /// The item with this name, or at this index in a list. `None` too if it is written as `None`.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let value = &self.item(key)?.value;
        match value.head {
            "None" => None,
            "Some" => value.items.first().map(|item| &item.value),
            _ => Some(value),
        }
    }

    fn item(&self, key: &str) -> Option<&Item<'a>> {
        let named = || self.items.iter().find(|item| item.name == Some(key));
        key.parse().map_or_else(|_| named(), |index: usize| self.items.get(index))
    }

    /// The whole text, with one of this value's items set to `value`, or else taken out.
    pub fn with(&self, key: &str, value: Option<&str>) -> String {
        let (source, mut text) = (self.source, self.source.to_owned());
        let line_start = |at: usize| source[..at].rfind('\n').map_or(0, |before| before + 1);
        let indent =
            |at: usize| Some(&source[line_start(at)..at]).filter(|it| it.trim().is_empty());
        match (self.item(key), value) {
            (Some(item), Some(value)) => text.replace_range(item.value.span.clone(), value),
            (Some(Item { span, .. }), None) => {
                let rest = source[span.end..].trim_start_matches([' ', '\t']);
                let end = source.len() - rest.len();
                match indent(span.start).filter(|_| rest.starts_with('\n')) {
                    Some(indent) => text.replace_range(span.start - indent.len()..=end, ""),
                    None => text.replace_range(span.start..end, ""),
                }
            }
            (None, Some(value)) => {
                let name =
                    if key.parse::<usize>().is_ok() { String::new() } else { format!("{key}: ") };
                let (close, last) = (self.span.end - 1, self.items.last());
                match indent(close) {
                    Some(outer) => {
                        let deeper = format!("{outer}    ");
                        let own = last.and_then(|item| indent(item.span.start)).unwrap_or(&deeper);
                        text.insert_str(line_start(close), &format!("{own}{name}{value},\n"));
                    }
                    None if last.is_some() => text.insert_str(close, &format!(" {name}{value}")),
                    None => text.insert_str(close, &format!("{name}{value}")),
                }
                last.filter(|item| !item.has_comma).inspect(|item| text.insert(item.span.end, ','));
            }
            (None, None) => {}
        }
        text
    }
}

struct Parser<'a> {
    source: &'a str,
    bare: Vec<u8>,
    at: usize,
}

impl<'a> Parser<'a> {
    /// The next byte that is not a space or a comment.
    fn peek(&mut self) -> Option<u8> {
        while self.bare.get(self.at)?.is_ascii_whitespace() {
            self.at += 1;
        }
        Some(self.bare[self.at])
    }

    fn eat(&mut self, wanted: &[u8]) -> bool {
        let before = self.at;
        let is_next = self.peek().is_some_and(|byte| wanted.contains(&byte));
        self.at = if is_next { self.at + 1 } else { before };
        is_next
    }

    fn value(&mut self) -> RonNode<'a> {
        self.peek();
        let start = self.at.min(self.bare.len());
        let is_word = |byte: &&u8| !byte.is_ascii_whitespace() && !b"()[]{},:".contains(byte);
        self.at = start + self.bare[start..].iter().take_while(is_word).count();
        let (head, mut items) = (&self.source[start..self.at], Vec::new());
        if self.eat(b"([{") {
            while !self.eat(b")]}") && self.peek().is_some() {
                let (start, first) = (self.at, self.value());
                let (name, value) =
                    if self.eat(b":") { (Some(first.head), self.value()) } else { (None, first) };
                let has_comma = self.eat(b",");
                items.push(Item { name, span: start..self.at, has_comma, value });
            }
        }
        RonNode { source: self.source, span: start..self.at, head, items }
    }
}
