//! A file laid out as rows.

use super::{Field, Form, Shape, syntax::Node};

/// What a row holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// One number, or several that go together.
    Numbers {
        /// They.
        values: Vec<f64>,
        /// Whether they are whole.
        is_whole: bool,
    },
    /// Yes or no.
    Flag(bool),
    /// A name, or a path from the file's folder.
    Text(String),
    /// One of some options. The rows under it are that option's.
    Choice {
        /// Which.
        chosen: usize,
        /// Their names.
        options: Vec<&'static str>,
    },
    /// Only the rows under it.
    Group,
    /// The same, which can be added to.
    List,
    /// Nothing, until it is added.
    Absent,
}

/// One row of a [`Form`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The way to it, such as `mount.length` or `sections.3.from`.
    pub key: String,
    /// Its name as people read it.
    pub label: String,
    /// The group of fields that it is in.
    pub heading: &'static str,
    /// What it does.
    pub help: &'static str,
    /// Its unit, or the kind of file that it names.
    pub unit: &'static str,
    /// The least and the most that it can ever be.
    pub range: Option<[f64; 2]>,
    /// Its value.
    pub input: Input,
    /// Whether this file sets it, and not a base or a default.
    pub is_own: bool,
    /// Whether it can be taken out of the file.
    pub is_removable: bool,
    /// Its value as it is written.
    pub(super) text: Option<String>,
    /// What [`Edit::Add`](super::Edit::Add) writes, or each option does.
    pub(super) starters: Vec<String>,
}

impl Entry {
    /// How many rows it is under.
    pub fn depth(&self) -> usize {
        self.key.matches('.').count()
    }

    /// Whether it is `key`, or under it.
    pub(crate) fn is_within(&self, key: &str) -> bool {
        self.key.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    /// Its value in a word or a few.
    pub fn shown(&self) -> String {
        match &self.input {
            Input::Numbers { values, .. } => {
                format!("{} {}", numbers(values), self.unit).trim_end().to_owned()
            }
            Input::Flag(flag) => flag.to_string(),
            Input::Text(text) if !text.is_empty() => text.clone(),
            Input::Choice { chosen, options } => options[*chosen].to_owned(),
            Input::Group | Input::List => "set".to_owned(),
            Input::Text(_) | Input::Absent => "not set".to_owned(),
        }
    }
}

/// As RON has them.
pub(super) fn numbers(values: &[f64]) -> String {
    let each: Vec<_> = values.iter().map(|value| (value + 0.0).to_string()).collect();
    if let [one] = &each[..] { one.clone() } else { format!("({})", each.join(", ")) }
}

impl Form {
    /// Every field, set or not, with the value that holds for it.
    pub fn entries(&self) -> Vec<Entry> {
        let layers: Vec<_> =
            [&self.text].into_iter().chain(&self.bases).map(|it| Node::parse(it)).collect();
        let (mut entries, mut heading) = (Vec::new(), "");
        let Shape::Record(fields) = self.kind.shape() else { return entries };
        for field in fields {
            heading = field.heading.unwrap_or(heading);
            // A base's own base is no part of this file.
            let layers = &layers[..if field.name == "base" { 1 } else { layers.len() }];
            let found =
                layers.iter().enumerate().find_map(|(at, it)| Some((at, it.get(field.name)?)));
            let mut walk = Walk { entries: &mut entries, heading };
            walk.field("", field, found.map(|it| it.1), found.is_some_and(|it| it.0 == 0));
        }
        entries
    }
}

struct Walk<'a> {
    entries: &'a mut Vec<Entry>,
    heading: &'static str,
}

impl Walk<'_> {
    fn field(&mut self, parent: &str, field: &Field, node: Option<&Node>, is_own: bool) {
        let default = field.default.as_deref().map(Node::parse);
        let mut label = field.name.replace('_', " ");
        label[..1].make_ascii_uppercase();
        let is_own = is_own && node.is_some();
        let entry = Entry {
            key: format!("{parent}{}", field.name),
            label,
            heading: self.heading,
            help: field.help,
            unit: field.unit,
            range: field.range,
            input: Input::Absent,
            is_own,
            is_removable: is_own && matches!(field.shape, Shape::Optional(_)),
            text: None,
            starters: vec![field.starter()],
        };
        self.value(entry, field.shape.bare(), node.or(default.as_ref()));
    }

    fn value(&mut self, mut entry: Entry, shape: &Shape, node: Option<&Node>) {
        let Some(node) = node else {
            entry.input = if matches!(shape, Shape::Text) {
                Input::Text(String::new())
            } else {
                Input::Absent
            };
            return self.entries.push(entry);
        };
        let mut inner = shape;
        entry.text = Some(node.text().to_owned());
        entry.input = match shape {
            &Shape::Numbers { count, is_whole } => {
                let part = |at: usize| {
                    if count == 1 { Some(node) } else { Some(&node.items.get(at)?.value) }
                };
                let number =
                    |at| part(at).and_then(|it| ron::from_str(it.text()).ok()).unwrap_or(0.0);
                Input::Numbers { values: (0..count).map(number).collect(), is_whole }
            }
            Shape::Flag => Input::Flag(node.head == "true"),
            Shape::Text => Input::Text(ron::from_str(node.text()).unwrap_or_default()),
            Shape::Choice(options) => {
                let chosen = options.iter().position(|it| it.name == node.head).unwrap_or(0);
                (inner, entry.starters) =
                    (&options[chosen].shape, options.iter().map(Field::option_starter).collect());
                Input::Choice { chosen, options: options.iter().map(|it| it.name).collect() }
            }
            Shape::List(item) => {
                // A copy of the last is more often near what is wanted than a blank one.
                let last = node.items.last().map(|item| item.value.text().to_owned());
                entry.starters = vec![last.unwrap_or_else(|| item.starter())];
                Input::List
            }
            _ => Input::Group,
        };
        self.entries.push(entry.clone());

        let mut part = |index: usize, label: String, shape: &Shape, is_removable| {
            let key = format!("{}.{index}", entry.key);
            let part = Entry { key, label, is_removable, ..entry.clone() };
            self.value(part, shape, node.get(&index.to_string()));
        };
        match inner {
            Shape::Span(end) => {
                (0..2).for_each(|at| part(at, ["From", "To"][at].to_owned(), end, false))
            }
            Shape::Wrapped(value) => part(0, "Value".to_owned(), value, false),
            Shape::List(item) => {
                (0..node.items.len()).for_each(|at| part(at, (at + 1).to_string(), item, true))
            }
            Shape::Record(fields) => {
                for field in fields {
                    self.field(
                        &format!("{}.", entry.key),
                        field,
                        node.get(field.name),
                        entry.is_own,
                    );
                }
            }
            _ => {}
        }
    }
}
