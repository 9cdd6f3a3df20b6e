//! The sounds of moving, each a few bursts of filtered noise over a falling thump.

use std::f32::consts::TAU;

use footwork::SceneReader;
use fyrox::rand::{Rng, SeedableRng, rngs::StdRng};
use hound::{SampleFormat, WavSpec, WavWriter};

use crate::{Drafted, draft_file};

const RATE: f32 = 44_100.0;

/// One part of a sound. Its pitch slides between two frequencies while it rises and dies away.
#[derive(Clone, Copy)]
struct Part {
    /// `None` is a pure tone. Otherwise it is noise, through a band this sharp.
    sharpness: Option<f32>,
    hertz: [f32; 2],
    /// Seconds to its start, to its peak from there, and for it to fall to a third.
    timing: [f32; 3],
    gain: f32,
}

const fn tone(hertz: [f32; 2], timing: [f32; 3], gain: f32) -> Part {
    Part { sharpness: None, hertz, timing, gain }
}

const fn hiss(sharpness: f32, hertz: [f32; 2], timing: [f32; 3], gain: f32) -> Part {
    Part { sharpness: Some(sharpness), hertz, timing, gain }
}

/// Each sound's name, its peak as a share of full scale, and its parts.
#[rustfmt::skip]
const SOUNDS: [(&str, f32, &[Part]); 7] = [
    ("step", 0.4, &[
        tone([135.0, 70.0], [0.0, 0.002, 0.02], 0.6),
        hiss(1.0, [900.0, 500.0], [0.0, 0.001, 0.012], 2.0),
        hiss(0.8, [1900.0, 1200.0], [0.028, 0.004, 0.016], 0.6),
    ]),
    ("mud_step", 0.4, &[
        tone([95.0, 55.0], [0.0, 0.008, 0.03], 0.4),
        hiss(5.0, [350.0, 1100.0], [0.005, 0.02, 0.04], 3.0),
        hiss(8.0, [1500.0, 600.0], [0.1, 0.02, 0.025], 1.2),
    ]),
    ("ice_step", 0.3, &[
        tone([210.0, 140.0], [0.0, 0.001, 0.01], 0.4),
        hiss(9.0, [3100.0, 2900.0], [0.0, 0.001, 0.018], 2.2),
        hiss(1.2, [5200.0, 4000.0], [0.015, 0.01, 0.035], 0.2),
    ]),
    ("wall_step", 0.4, &[
        tone([170.0, 105.0], [0.0, 0.002, 0.016], 0.5),
        hiss(1.5, [1500.0, 2600.0], [0.0, 0.004, 0.032], 1.2),
    ]),
    ("wall_enter", 0.35, &[
        hiss(1.0, [1100.0, 700.0], [0.0, 0.002, 0.02], 1.2),
        hiss(1.6, [450.0, 1700.0], [0.0, 0.09, 0.1], 1.0),
    ]),
    ("jump", 0.25, &[
        hiss(1.2, [1300.0, 1900.0], [0.0, 0.004, 0.018], 1.0),
        hiss(1.4, [380.0, 1000.0], [0.01, 0.05, 0.05], 1.2),
    ]),
    ("landing", 0.75, &[
        tone([105.0, 42.0], [0.0, 0.003, 0.055], 1.0),
        hiss(0.8, [650.0, 300.0], [0.0, 0.002, 0.03], 2.4),
        hiss(0.9, [1700.0, 900.0], [0.03, 0.015, 0.045], 0.35),
    ]),
];

impl Part {
    /// By then it is too quiet to hear.
    fn seconds(&self) -> f32 {
        self.timing[0] + self.timing[1] + 7.0 * self.timing[2]
    }

    fn add_to(&self, samples: &mut [f32], random: &mut StdRng) {
        let [start, attack, decay] = self.timing;
        let (mut phase, mut low, mut band) = (0.0_f32, 0.0, 0.0);
        for (i, sample) in samples.iter_mut().skip((start * RATE) as usize).enumerate() {
            let time = i as f32 / RATE;
            let slid = (time / (attack + 2.0 * decay)).min(1.0);
            let step = TAU * self.hertz[0] * (self.hertz[1] / self.hertz[0]).powf(slid) / RATE;
            phase += step;
            let wave = self.sharpness.map_or(phase.sin(), |sharpness| {
                // A state-variable filter.
                low += step * band;
                band += step * (random.gen_range(-1.0..1.0) - low - band / sharpness);
                band / sharpness
            });
            *sample += self.gain * wave * (time / attack).min(((attack - time) / decay).exp());
        }
    }
}

pub fn draft(reader: &SceneReader) -> Drafted {
    for (name, peak, parts) in SOUNDS {
        draft_file(reader, &format!("data/sounds/{name}.wav"), |path| {
            let seconds = parts.iter().map(Part::seconds).fold(0.0, f32::max);
            let (mut samples, mut random) =
                (vec![0.0; (seconds * RATE) as usize], StdRng::seed_from_u64(1));
            parts.iter().for_each(|part| part.add_to(&mut samples, &mut random));
            let gain = peak * f32::from(i16::MAX)
                / samples.iter().fold(0.0, |most, sample| sample.abs().max(most));
            let format = WavSpec {
                channels: 1,
                sample_rate: RATE as u32,
                bits_per_sample: 16,
                sample_format: SampleFormat::Int,
            };
            let mut file = WavWriter::create(path, format)?;
            samples.iter().try_for_each(|sample| file.write_sample((sample * gain) as i16))?;
            Ok(file.finalize()?)
        })?;
    }
    Ok(())
}
