//! The schema of a resource's file. [`described!`] declares a type together with its schema, so
//! that units, ranges and help are each written once.

use glam::{DVec2, DVec3};
use serde::Serialize;

use crate::files::InvalidValue;

#[derive(Debug)]
pub enum Schema {
    /// One number, or this many in round brackets.
    Numbers {
        count: usize,
        is_whole: bool,
    },
    Flag,
    Text,
    /// Where something starts, and where it ends.
    Span(Box<Schema>),
    Optional(Box<Schema>),
    List(Box<Schema>),
    Record(Vec<Field>),
    /// An enum. Each field is a variant: its name, and the schema of its payload.
    Choice(Vec<Field>),
    /// The payload of a variant that has one unnamed value.
    Wrapped(Box<Schema>),
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    /// The title of the group of fields that starts with it.
    pub heading: Option<&'static str>,
    pub help: &'static str,
    pub unit: &'static str,
    pub range: Option<[f64; 2]>,
    /// The default as RON: used if the field is omitted, or as a required field's initial value.
    pub default: Option<String>,
    pub shape: Schema,
}

pub trait Described {
    fn schema() -> Schema;

    /// Refuses any number that is outside its field's range. `range` is that of `field`.
    fn check_ranges(
        &self,
        _field: &'static str,
        _range: Option<[f64; 2]>,
    ) -> Result<(), InvalidValue> {
        Ok(())
    }

    /// The same for a whole file.
    fn is_in_range(&self) -> Result<(), InvalidValue> {
        self.check_ranges("", None)
    }
}

macro_rules! numbers {
    ($($type:ty: $count:literal, $is_whole:literal, $each:expr;)*) => {$(
        impl Described for $type {
            fn schema() -> Schema {
                Schema::Numbers { count: $count, is_whole: $is_whole }
            }

            fn check_ranges(&self, field: &'static str, range: Option<[f64; 2]>) -> Result<(), InvalidValue> {
                let (Some([low, high]), each): (_, fn(Self) -> [f64; $count]) = (range, $each) else {
                    return Ok(());
                };
                each(*self).into_iter().try_for_each(|it| InvalidValue::within(field, it, low, high))
            }
        }
    )*};
}

numbers! {
    f64: 1, false, |it| [it];
    u8: 1, true, |it| [it.into()];
    u32: 1, true, |it| [it.into()];
    i32: 1, true, |it| [it.into()];
    (f64, f64): 2, false, Into::into;
    DVec2: 2, false, Into::into;
    DVec3: 3, false, Into::into;
}

impl Described for bool {
    fn schema() -> Schema {
        Schema::Flag
    }
}

impl Described for String {
    fn schema() -> Schema {
        Schema::Text
    }
}

impl Described for (DVec3, DVec3) {
    fn schema() -> Schema {
        Schema::Span(Box::new(DVec3::schema()))
    }

    fn check_ranges(
        &self,
        field: &'static str,
        range: Option<[f64; 2]>,
    ) -> Result<(), InvalidValue> {
        self.0.check_ranges(field, range).and(self.1.check_ranges(field, range))
    }
}

impl<T: Described> Described for Option<T> {
    fn schema() -> Schema {
        Schema::Optional(Box::new(T::schema()))
    }

    fn check_ranges(
        &self,
        field: &'static str,
        range: Option<[f64; 2]>,
    ) -> Result<(), InvalidValue> {
        self.iter().try_for_each(|it| it.check_ranges(field, range))
    }
}

impl<T: Described> Described for Vec<T> {
    fn schema() -> Schema {
        Schema::List(Box::new(T::schema()))
    }

    fn check_ranges(
        &self,
        field: &'static str,
        range: Option<[f64; 2]>,
    ) -> Result<(), InvalidValue> {
        self.iter().try_for_each(|it| it.check_ranges(field, range))
    }
}

/// A value as one line of RON.
pub fn written(value: &impl Serialize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(0);
    ron::ser::to_string_pretty(value, style).unwrap_or_default()
}

impl Schema {
    /// This schema without its `Optional` wrapper, if it has one.
    pub fn bare(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    /// The shortest RON text that fits this schema.
    pub fn starter(&self) -> String {
        match self {
            Self::Numbers { count: 1, .. } => "0".to_owned(),
            Self::Numbers { count, .. } => format!("({})", vec!["0"; *count].join(", ")),
            Self::Flag => "false".to_owned(),
            Self::Text => "\"\"".to_owned(),
            Self::Span(end) => format!("({0}, {0})", end.starter()),
            Self::Optional(inner) => inner.starter(),
            Self::List(_) => "[]".to_owned(),
            Self::Record(fields) => {
                let needed = fields.iter().filter(|it| !matches!(it.shape, Self::Optional(_)));
                let needed: Vec<_> =
                    needed.map(|it| format!("{}: {}", it.name, it.starter())).collect();
                format!("({})", needed.join(", "))
            }
            Self::Choice(options) => options[0].option_starter(),
            Self::Wrapped(inner) => format!("({})", inner.starter()),
        }
    }
}

impl Field {
    pub fn starter(&self) -> String {
        self.default.clone().unwrap_or_else(|| self.shape.starter())
    }

    /// The same for an option, with its name.
    pub fn option_starter(&self) -> String {
        format!(
            "{}{}",
            self.name,
            Some(self.shape.starter()).filter(|it| it != "()").unwrap_or_default()
        )
    }
}

/// Declares a struct or an enum of a resource's file. A field may follow `@ "Heading"`, and its type may
/// be followed by `["unit", low..=high]` and by `= default`.
#[macro_export]
#[doc(hidden)]
macro_rules! described {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident $(<$($generic:ident = $usual:ty),*>)? {$(
            $(@ $heading:literal)?
            $(#[doc = $help:literal])*
            $(#[serde $serde:tt])?
            $own:vis $field:ident: $type:ty
            $([$unit:literal $(, $low:literal..=$high:literal)?])? $(= $default:expr)?,
        )*}
    ) => {
        $(#[$meta])*
        $visibility struct $name $(<$($generic = $usual),*>)? {
            $($(#[doc = $help])* $(#[serde $serde])? $own $field: $type,)*
        }

        impl $(<$($generic: $crate::schema::Described),*>)? $crate::schema::Described for $name $(<$($generic),*>)? {
            fn schema() -> $crate::schema::Schema {
                $crate::schema::Schema::Record(vec![$($crate::schema::described!(
                    @field $field, <$type>::schema(), [$($heading)?], [$($help)*],
                    [$($unit)?], [$($($low, $high)?)?], [$($default)?]
                )),*])
            }

            fn check_ranges(&self, _: &'static str, _: Option<[f64; 2]>) -> Result<(), $crate::files::InvalidValue> {
                $(self.$field.check_ranges(stringify!($field), None $($(.or(Some([$low, $high])))?)?)?;)*
                Ok(())
            }
        }
    };
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident $(<$($generic:ident = $usual:ty),*>)? {$(
            $(#[doc = $about:literal])*
            $option:ident $(($inner:ty))? $({$(
                $(#[doc = $help:literal])*
                $(#[serde $serde:tt])?
                $field:ident: $type:ty
                $([$unit:literal $(, $low:literal..=$high:literal)?])? $(= $default:expr)?,
            )*})?,
        )*}
    ) => {
        $(#[$meta])*
        $visibility enum $name $(<$($generic = $usual),*>)? {$(
            $(#[doc = $about])*
            $option $(($inner))? $({ $($(#[doc = $help])* $(#[serde $serde])? $field: $type,)* })?,
        )*}

        impl $(<$($generic: $crate::schema::Described),*>)? $crate::schema::Described for $name $(<$($generic),*>)? {
            fn schema() -> $crate::schema::Schema {
                use $crate::schema::{Schema, described};
                Schema::Choice(vec![$(described!(
                    @field $option,
                    None $(.or(Some(Schema::Wrapped(Box::new(<$inner>::schema())))))?.unwrap_or(Schema::Record(vec![
                        $($(described!(
                            @field $field, <$type>::schema(), [], [$($help)*],
                            [$($unit)?], [$($($low, $high)?)?], [$($default)?]
                        )),*)?
                    ])),
                    [], [$($about)*], [], [], []
                )),*])
            }

            fn check_ranges(&self, _: &'static str, _: Option<[f64; 2]>) -> Result<(), $crate::files::InvalidValue> {
                match self {$(
                    Self::$option { $($($field,)*)? .. } => {$($(
                        $field.check_ranges(stringify!($field), None $($(.or(Some([$low, $high])))?)?)?;
                    )*)?}
                )*}
                Ok(())
            }
        }
    };
    (
        @field $field:ident, $shape:expr, [$($heading:literal)?], [$($help:literal)*],
        [$($unit:literal)?], [$($low:literal, $high:literal)?], [$($default:expr)?]
    ) => {
        $crate::schema::Field {
            name: stringify!($field),
            heading: None $(.or(Some($heading)))?,
            help: concat!($($help),*).trim_ascii(),
            unit: concat!($($unit)?),
            range: None $(.or(Some([$low, $high])))?,
            default: None $(.or(Some($crate::schema::written(&$default))))?,
            shape: $shape,
        }
    };
}

pub use described;
