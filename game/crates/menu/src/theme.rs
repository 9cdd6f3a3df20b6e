//! Colours and fonts. Sizes are in pixels of a 1280×720 window at 100% text size.

use super::{Colour, Font};

pub const PANEL: Colour = Colour([17, 22, 29, 255]);
pub const HUD_PANEL: Colour = Colour([17, 22, 29, 238]);
pub const SHADE: Colour = Colour([8, 11, 15, 120]);
pub const STRIPE: Colour = Colour([25, 32, 41, 255]);
pub const RAISED: Colour = Colour([36, 45, 57, 255]);
pub const FOCUSED: Colour = Colour([52, 50, 42, 255]);
pub const RULE: Colour = Colour([74, 87, 103, 255]);
pub const BRIGHT: Colour = Colour([250, 250, 248, 255]);
pub const SOFT: Colour = Colour([172, 186, 202, 255]);
pub const ACCENT: Colour = Colour([255, 184, 56, 255]);
pub const ALARM: Colour = Colour([150, 40, 10, 245]);

/// These two stay distinct for colour-blind players, and always come with a word.
pub const GOOD: Colour = Colour([110, 200, 255, 255]);
pub const BAD: Colour = Colour([255, 130, 100, 255]);

pub const SMALL: Font = Font { size: 16.0, is_bold: false };
pub const HEADING: Font = Font { size: 16.0, is_bold: true };
pub const BODY: Font = Font { size: 18.0, is_bold: false };
pub const LARGE: Font = Font { size: 22.0, is_bold: false };
pub const TITLE: Font = Font { size: 28.0, is_bold: true };

pub const CORNER: f32 = 5.0;
