//! Reusing the HUD's last drawing. In ordinary play most frames would draw the same again.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use footwork_camera::View;
use footwork_input::{Bindings, Device, KeyNames, Prompts};

use super::{Readout, state, tenths_of_speed};
use crate::{Area, DrawCommand, Menu, Ruler};

/// Holds a drawing that has only the speed panel and a hint.
#[derive(Clone, Default)]
pub(super) struct HudCache(Arc<Mutex<Option<Drawing>>>);

/// The draw commands, and all that they depend on.
struct Drawing {
    commands: Vec<DrawCommand>,
    values: Values,
    tuning: String,
    hint: String,
    bindings: Bindings,
    names: KeyNames,
    ruler: Arc<dyn Ruler>,
}

#[derive(PartialEq)]
struct Values {
    speed: u64,
    state: &'static str,
    view: Option<View>,
    device: Device,
    canvas: Area,
    scale: f32,
}

impl HudCache {
    /// What `draw` gives. It is called unless the last drawing was of the same things.
    pub fn get_or_draw(
        &self,
        readout: &Readout,
        Prompts { bindings, names, device }: Prompts,
        menu: &Menu,
        draw: impl FnOnce() -> Vec<DrawCommand>,
    ) -> Vec<DrawCommand> {
        let &Readout {
            body: Some(body),
            tuning,
            view,
            hint,
            remark: None,
            overlay: None,
            problems: [],
            cinematic: None,
            #[cfg(feature = "gym")]
                graph: None,
            #[cfg(feature = "gym")]
                attempt: None,
            #[cfg(feature = "gym")]
                best_time: _,
            #[cfg(feature = "gym")]
                best_splits: _,
        } = readout
        else {
            return draw();
        };
        let (painter, ruler) = (menu.painter(), &menu.screen().ruler);
        let (speed, state) = (tenths_of_speed(body), state(body));
        let values =
            Values { speed, state, view, device, canvas: painter.canvas, scale: painter.scale };
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|it| {
            (&it.values, &*it.tuning, &*it.hint) != (&values, tuning, hint)
                || (&it.bindings, &it.names) != (bindings, names)
                || !Arc::ptr_eq(&it.ruler, ruler)
        });
        let drawing = last.get_or_insert_with(|| Drawing {
            commands: draw(),
            values,
            tuning: tuning.to_owned(),
            hint: hint.to_owned(),
            bindings: bindings.clone(),
            names: names.clone(),
            ruler: ruler.clone(),
        });
        drawing.commands.clone()
    }
}

impl fmt::Debug for HudCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HudCache").finish_non_exhaustive()
    }
}
