//! The health bar, a prompt, and a line of news.

use footwork::Footwork;
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        border::{Border, BorderBuilder},
        brush::Brush,
        screen::ScreenBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        BuildContext, HorizontalAlignment, Thickness, UiContainer, UiNode, UserInterface,
        VerticalAlignment,
    },
    plugin::PluginContext,
};

const BAR: Vector2<f32> = Vector2::new(220.0, 14.0);
const PANEL: Color = Color::from_rgba(16, 20, 28, 220);
const NEWS_SECONDS: f32 = 3.0;

/// Scripts write to it, and the plugin shows it.
#[derive(Debug, Default)]
pub struct Hud {
    /// Each local player's, from 0 to 1.
    pub health: [f32; 4],
    /// What the player can do here. It lasts for one update.
    pub prompt: String,
    news: String,
    news_left: f32,
    ui: Handle<UserInterface>,
    root: Handle<UiNode>,
    bars: [HealthBar; 4],
    caption: Handle<Border>,
    line: Handle<Text>,
}

#[derive(Debug, Default)]
struct HealthBar {
    frame: Handle<Border>,
    fill: Handle<Border>,
}

impl HealthBar {
    fn new(context: &mut BuildContext) -> Self {
        let fill = WidgetBuilder::new()
            .with_margin(Thickness::uniform(3.0))
            .with_horizontal_alignment(HorizontalAlignment::Left);
        let fill = plate(fill, Color::opaque(236, 92, 60), context);
        let frame = WidgetBuilder::new()
            .with_width(BAR.x + 6.0)
            .with_height(BAR.y + 6.0)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top);
        Self { frame: plate(frame.with_child(fill), PANEL, context), fill }
    }
}

fn plate(widget: WidgetBuilder, color: Color, context: &mut BuildContext) -> Handle<Border> {
    BorderBuilder::new(widget.with_background(Brush::Solid(color).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .with_corner_radius(4.0.into())
        .with_pad_by_corner_radius(false)
        .build(context)
}

impl Hud {
    pub(crate) fn new(interfaces: &mut UiContainer) -> Self {
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        let context = &mut ui.build_ctx();
        let bars = [(); 4].map(|()| HealthBar::new(context));
        let line = WidgetBuilder::new()
            .with_margin(Thickness { left: 14.0, right: 14.0, top: 6.0, bottom: 6.0 })
            .with_foreground(Brush::Solid(Color::WHITE).into());
        let line = TextBuilder::new(line)
            .with_font_size(22.0.into())
            .with_horizontal_text_alignment(HorizontalAlignment::Center)
            .build(context);
        let caption = WidgetBuilder::new()
            .with_margin(Thickness::uniform(20.0))
            .with_width(620.0)
            .with_height(40.0)
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Top);
        let caption = plate(caption.with_child(line), PANEL, context);
        let frames = bars.iter().map(|it| it.frame.to_base());
        let root =
            ScreenBuilder::new(WidgetBuilder::new().with_child(caption).with_children(frames))
                .build(context);
        Self {
            ui: interfaces.add(ui),
            root: root.to_base(),
            bars,
            caption,
            line,
            ..Self::default()
        }
    }

    /// Shows a line for a few seconds, in place of any prompt.
    pub fn announce(&mut self, news: impl Into<String>) {
        (self.news, self.news_left) = (news.into(), NEWS_SECONDS);
    }

    pub(crate) fn update(&mut self, context: &mut PluginContext, footwork: &Footwork) {
        self.news_left -= context.dt;
        let prompt = std::mem::take(&mut self.prompt);
        let text = if self.news_left > 0.0 { self.news.clone() } else { prompt };
        let ui = &context.user_interfaces[self.ui];
        ui.send(self.root, WidgetMessage::Visibility(!footwork.is_paused()));
        for (index, (bar, health)) in self.bars.iter().zip(self.health).enumerate() {
            let view = footwork.view_of(index, ui.screen_size());
            ui.send(bar.frame, WidgetMessage::Visibility(view.is_some()));
            let Some(view) = view else { continue };
            let (left, top) = (view.min.x + 20.0, view.max.y - 40.0);
            ui.send(bar.frame, WidgetMessage::Margin(Thickness { left, top, ..Thickness::zero() }));
            ui.send(bar.fill, WidgetMessage::Width(BAR.x * health));
        }
        ui.send(self.caption, WidgetMessage::Visibility(!text.is_empty()));
        ui.send(self.line, TextMessage::Text(text));
    }
}
