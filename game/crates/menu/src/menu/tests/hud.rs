use footwork_controller::movement::{Body, Context, Stance, Tuning};
use footwork_input::{Action, Control};
use rand::{Rng, SeedableRng};

use super::*;
use crate::{Hud, Readout};

struct Wide;

impl Ruler for Wide {
    fn width(&self, text: &str, font: Font) -> f32 {
        2.0 * Monospace.width(text, font)
    }
}

#[test]
fn a_hud_that_has_drawn_before_shows_what_a_new_one_would_after_any_one_change() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let (mut ui, hud) = (TestMenu::new(TestDevice::Keyboard, None), Hud::new(false));
    let (world, tuning) = (World::new([floor()]), Tuning::default());
    let mut body = Body::at(Placement::default(), &Context::new(&tuning, &world));
    let mut readout = Readout::default();
    for step in 0..2000 {
        let (side, mut screen) = (random.gen_range(0..2), ui.menu.screen().clone());
        let settings = &mut ui.menu.store.settings;
        let controls = &mut settings.controls;
        match random.gen_range(0..13) {
            0 => body.velocity.x = [1.0, 1.1][side],
            1 => body.stance = [Stance::Standing, Stance::Crouched][side],
            2 => readout.tuning = ["gym", "athletic"][side],
            3 => readout.view = Some([View::FirstPerson, View::ThirdPerson][side]),
            4 => readout.hint = ["Press {jump}", "Go on with {move}"][side],
            5 => readout.remark = (side == 0 && step % 4 == 0).then(|| "online".to_owned()),
            6 => screen.size.x = [1280.0, 1000.0][side],
            7 => screen.ruler = if side == 0 { Arc::new(Monospace) } else { Arc::new(Wide) },
            8 => {
                // The canvas stays the same size.
                screen.display_scale = [1.0, 2.0][side];
                screen.size = vec2(1280.0, 720.0) * screen.display_scale;
            }
            9 => controls.key_names.learn(Key::KeyW, ['w', 'z'][side]),
            10 => {
                let key = Control::Key([Key::KeyJ, Key::KeyU][side]);
                controls.bindings = controls.bindings.clone().with(Action::Jump, [key]);
            }
            11 => settings.centre_dot = side == 0,
            _ => _ = if side == 0 { ui.key(Key::KeyW) } else { ui.pad(PadButton::A) },
        }
        ui.menu.set_screen(screen);
        ui.wait(0.01);
        let shown = Readout { body: Some(&body), ..readout.clone() };
        let [kept, new] = [&hud, &Hud::new(false)].map(|it| it.draw(&shown, &ui.input, &ui.menu));
        assert!(!new.is_empty());
        assert_eq!(kept, new, "at step {step}");
    }
}
