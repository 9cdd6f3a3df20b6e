//! A file laid out as rows.

use super::{Field, Form, Schema, syntax::RonNode};

/// What a row holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// One number, or several that go together.
    Numbers {
        /// The numbers.
        values: Vec<f64>,
        /// Whether they are integers.
        is_whole: bool,
    },
    /// Yes or no.
    Flag(bool),
    /// A name, or a path from the file's folder.
    Text(String),
    /// An enum. The rows under it are the fields of the chosen variant.
    Choice {
        /// The index of the chosen variant.
        chosen: usize,
        /// The names of all the variants.
        options: Vec<&'static str>,
    },
    /// A struct, which has no value besides the rows under it.
    Group,
    /// A list. The rows under it are its items.
    List,
    /// An optional value that is not set.
    Absent,
}

/// One row of a [`Form`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Its path, such as `mount.length` or `sections.3.from`.
    pub key: String,
    /// Its name as people read it.
    pub label: String,
    /// The group of fields that it is in.
    pub heading: &'static str,
    /// What it does.
    pub help: &'static str,
    /// Its unit, or the kind of file that it names.
    pub unit: &'static str,
    /// Its minimum and maximum.
    pub range: Option<[f64; 2]>,
    /// Its value.
    pub input: Input,
    /// Whether this file sets it, and not a base or a default.
    pub is_own: bool,
    /// Whether it can be taken out of the file.
    pub is_removable: bool,
    /// Its value as it is written.
    pub(super) text: Option<String>,
    /// The text that [`Edit::Add`](super::Edit::Add) writes, or the text for each variant.
    pub(super) templates: Vec<String>,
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

    /// Its value as short display text.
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

/// Formats numbers as RON.
pub(super) fn numbers(values: &[f64]) -> String {
    let each: Vec<_> = values.iter().map(|value| (value + 0.0).to_string()).collect();
    if let [one] = &each[..] { one.clone() } else { format!("({})", each.join(", ")) }
}

impl Form {
    /// Every field, set or not, with its effective value.
    pub fn entries(&self) -> Vec<Entry> {
        let layers: Vec<_> =
            [&self.text].into_iter().chain(&self.bases).map(|it| RonNode::parse(it)).collect();
        let (mut entries, mut heading) = (Vec::new(), "");
        let Schema::Record(fields) = self.kind.schema() else { return entries };
        for field in fields {
            heading = field.heading.unwrap_or(heading);
            // A base's own base is no part of this file.
            let layers = &layers[..if field.name == "base" { 1 } else { layers.len() }];
            let found =
                layers.iter().enumerate().find_map(|(at, it)| Some((at, it.get(field.name)?)));
            let mut builder = RowBuilder { entries: &mut entries, heading };
            builder.field("", field, found.map(|it| it.1), found.is_some_and(|it| it.0 == 0));
        }
        entries
    }
}

struct RowBuilder<'a> {
    entries: &'a mut Vec<Entry>,
    heading: &'static str,
}

impl RowBuilder<'_> {
    fn field(&mut self, parent: &str, field: &Field, node: Option<&RonNode>, is_own: bool) {
        let default = field.default.as_deref().map(RonNode::parse);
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
            is_removable: is_own && matches!(field.shape, Schema::Optional(_)),
            text: None,
            templates: vec![field.starter()],
        };
        self.value(entry, field.shape.bare(), node.or(default.as_ref()));
    }

    fn value(&mut self, mut entry: Entry, schema: &Schema, node: Option<&RonNode>) {
        let Some(node) = node else {
            entry.input = if matches!(schema, Schema::Text) {
                Input::Text(String::new())
            } else {
                Input::Absent
            };
            return self.entries.push(entry);
        };
        let mut inner = schema;
        entry.text = Some(node.text().to_owned());
        entry.input = match schema {
            &Schema::Numbers { count, is_whole } => {
                let part = |at: usize| {
                    if count == 1 { Some(node) } else { Some(&node.items.get(at)?.value) }
                };
                let number =
                    |at| part(at).and_then(|it| ron::from_str(it.text()).ok()).unwrap_or(0.0);
                Input::Numbers { values: (0..count).map(number).collect(), is_whole }
            }
            Schema::Flag => Input::Flag(node.head == "true"),
            Schema::Text => Input::Text(ron::from_str(node.text()).unwrap_or_default()),
            Schema::Choice(options) => {
                let chosen = options.iter().position(|it| it.name == node.head).unwrap_or(0);
                (inner, entry.templates) =
                    (&options[chosen].shape, options.iter().map(Field::option_starter).collect());
                Input::Choice { chosen, options: options.iter().map(|it| it.name).collect() }
            }
            Schema::List(item) => {
                // A copy of the last item is usually a better start than a blank one.
                let last = node.items.last().map(|item| item.value.text().to_owned());
                entry.templates = vec![last.unwrap_or_else(|| item.starter())];
                Input::List
            }
            _ => Input::Group,
        };
        self.entries.push(entry.clone());

        let mut part = |index: usize, label: String, schema: &Schema, is_removable| {
            let key = format!("{}.{index}", entry.key);
            let part = Entry { key, label, is_removable, ..entry.clone() };
            self.value(part, schema, node.get(&index.to_string()));
        };
        match inner {
            Schema::Span(end) => {
                (0..2).for_each(|at| part(at, ["From", "To"][at].to_owned(), end, false))
            }
            Schema::Wrapped(value) => part(0, "Value".to_owned(), value, false),
            Schema::List(item) => {
                (0..node.items.len()).for_each(|at| part(at, (at + 1).to_string(), item, true))
            }
            Schema::Record(fields) => {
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
