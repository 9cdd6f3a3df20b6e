//! Sliders for the tuning's jump options. Each is off at its left end.

use super::{
    Group, Setting, SettingKind, Value,
    value::{SettingField, Unit},
};

/// A slider for an optional number of the tuning.
macro_rules! optional {
    ($field:ident, $label:literal, $high:literal, $step:literal, $unit:literal) => {
        Setting {
            id: stringify!($field),
            label: $label,
            help: "",
            kind: SettingKind::Slider { range: 0.0..=$high, step: $step, unit: Unit::OrOff($unit) },
            get: |settings| settings.tuning.$field.unwrap_or(0.0).to_value(),
            set: |settings, value| {
                settings.tuning.$field = f64::from_value(value).filter(|&number| number > 0.0);
            },
        }
    };
}

const SLIDERS: &[Setting] = &[
    Setting {
        id: "air_jumps",
        label: "Air jumps",
        help: "",
        kind: SettingKind::Slider { range: 0.0..=8.0, step: 1.0, unit: Unit::Count },
        get: |settings| Some(Value::Number(settings.tuning.air_jumps.into())),
        set: |settings, value| {
            settings.tuning.air_jumps = f64::from_value(value).unwrap_or(0.0) as u8;
        },
    },
    optional!(min_jump_height, "Tap height", 3.0, 0.05, " m"),
    optional!(fall_gravity_scale, "Fall gravity", 8.0, 0.05, "×"),
    optional!(terminal_speed, "Terminal speed, m/s", 60.0, 1.0, ""),
];

/// The other groups of the Tune page, and then the jump options. `N` is the number of them all.
pub(super) const fn with_jump_options<const N: usize>(others: &[Group]) -> [Group; N] {
    assert!(N == others.len() + 1);
    let (mut all, mut at) = ([const { Group { title: "Jump options", settings: SLIDERS } }; N], 0);
    while at < others.len() {
        all[at] = Group { title: others[at].title, settings: others[at].settings };
        at += 1;
    }
    all
}

#[cfg(test)]
mod tests {
    use footwork_controller::{files::RonFile, movement::Tuning};

    use crate::settings::{Settings, TUNING};

    #[test]
    fn each_jump_option_is_turned_on_by_a_step_right_and_off_by_a_step_back() {
        let options = TUNING.iter().find(|group| group.title == "Jump options").unwrap();
        for slider in options.settings {
            let mut settings = Settings { tuning: Tuning::default(), ..Settings::default() };
            let mut step = |is_up| {
                let value = slider.stepped((slider.get)(&settings).unwrap(), is_up);
                (slider.set)(&mut settings, Some(value));
                (slider.shown((slider.get)(&settings).unwrap()), settings.tuning.clone())
            };
            let (shown, on) = step(true);
            assert!(shown != "Off" && on != Tuning::default() && on.validate().is_ok(), "{shown}");
            assert_eq!(step(false), ("Off".to_owned(), Tuning::default()));
        }
    }
}
