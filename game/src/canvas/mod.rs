//! Draws the menu and HUD with fyrox-ui, over the scene.

mod shape;
mod text;

use std::ops::{Deref, DerefMut};

use footwork_menu::DrawCommand;
use fyrox::{
    core::{
        algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    graph::SceneGraph,
    resource::texture::TextureResource,
};
use fyrox_ui::{
    Control, UiContainer, UiNode, UiUpdateSwitches, UserInterface,
    brush::Brush,
    draw::{CommandTexture, Draw, DrawingContext},
    font::FontHeight,
    message::UiMessage,
    widget::{Widget, WidgetBuilder},
};
use shape::{RoundedRect, color};
pub use text::screen;
use text::{Text, face};

/// The interface that holds the one widget, and the window's size when it was made.
struct CanvasInterface {
    ui: Handle<UserInterface>,
    widget: Handle<CanvasWidget>,
    window: Vector2<f32>,
}

/// Draws the menu's and the HUD's draw commands over the scene.
#[derive(Default)]
pub struct Canvas(Option<CanvasInterface>);

impl Canvas {
    /// Replaces what is drawn. `scene` is the scene's picture, if it was not drawn straight to the window.
    pub fn show(
        &mut self,
        interfaces: &mut UiContainer,
        window: Vector2<f32>,
        scene: Option<Backdrop>,
        commands: Vec<DrawCommand>,
    ) {
        if let Some(old) = self.0.take_if(|interface| interface.window != window) {
            interfaces.remove(old.ui);
        }
        let interface = self.0.get_or_insert_with(|| {
            let mut ui = UserInterface::new(window);
            let widget = WidgetBuilder::new().with_width(window.x).with_height(window.y);
            let widget = widget.with_hit_test_visibility(false).build(&ui.build_ctx());
            let widget = ui.build_ctx().add(CanvasWidget { widget, ..CanvasWidget::default() });
            CanvasInterface { ui: interfaces.add(ui), widget, window }
        });
        let ui = &mut interfaces[interface.ui];
        let Ok(widget) = ui.try_get_mut(interface.widget) else { return };
        if widget.commands != commands || widget.scene != scene {
            (widget.commands, widget.scene) = (commands, scene);
            widget.invalidate_visual();
            // The engine would not take the change in until after the frame is drawn.
            while ui.poll_message().is_some() {}
            ui.update(window, 0.0, &UiUpdateSwitches::default());
        }
    }
}

/// A scene that was rendered to a texture, to draw behind the menu.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// The scene's picture.
    pub texture: TextureResource,
    /// How many pixels to the right it is drawn.
    pub shift: f32,
}

/// A widget that fills the window.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[reflect(derived_type = "UiNode")]
#[type_uuid(id = "6f0b7c52-93d4-4a1e-b8a6-51c2e7d90f34")]
struct CanvasWidget {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    commands: Vec<DrawCommand>,
    #[visit(skip)]
    #[reflect(hidden)]
    scene: Option<Backdrop>,
}

impl Deref for CanvasWidget {
    type Target = Widget;

    fn deref(&self) -> &Widget {
        &self.widget
    }
}

impl DerefMut for CanvasWidget {
    fn deref_mut(&mut self) -> &mut Widget {
        &mut self.widget
    }
}

impl CanvasWidget {
    /// Draws the shapes that have been pushed, and then these texts, those of one style together.
    fn flush(&self, context: &mut DrawingContext, texts: &mut Vec<Text>) {
        self.commit(context, Color::WHITE, CommandTexture::None);
        while let Some(&Text { font, colour, .. }) = texts.first() {
            let alike = texts.extract_if(.., |it| (it.font, it.colour) == (font, colour));
            let glyphs: Vec<_> = alike.flat_map(|it| it.glyphs()).collect();
            for run in glyphs.chunk_by(|a, b| a.page == b.page) {
                run.iter().for_each(|it| context.push_rect_filled(&it.rect, Some(&it.corners)));
                let (height, page_index) = (FontHeight(font.size), run[0].page);
                let texture = CommandTexture::Font { font: face(font), height, page_index };
                self.commit(context, color(colour), texture);
            }
        }
    }

    fn commit(&self, context: &mut DrawingContext, color: Color, texture: CommandTexture) {
        context.commit(self.window(), Brush::Solid(color), texture, &self.material, None)
    }

    fn window(&self) -> Rect<f32> {
        Rect::new(0.0, 0.0, self.width(), self.height())
    }
}

impl Control for CanvasWidget {
    fn draw(&self, context: &mut DrawingContext) {
        if let Some(scene) = &self.scene {
            // OpenGL's rows run from the bottom.
            let corners = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(Vector2::from);
            let rect = self.window().translate(Vector2::x() * scene.shift);
            context.push_rect_filled(&rect, Some(&corners));
            self.commit(context, Color::WHITE, CommandTexture::Texture(scene.texture.clone()));
        }
        // Shapes carry their colours in their vertices, so a run of them is one draw call. Texts
        // wait until a shape would cover one.
        let mut texts: Vec<Text> = Vec::new();
        for command in &self.commands {
            let (shape, edge, colour) = match *command {
                DrawCommand::Fill { area, radius, colour } => {
                    (RoundedRect::of(area, radius), None, colour)
                }
                DrawCommand::Outline { area, radius, width, colour } => {
                    (RoundedRect::of(area, radius), Some(width), colour)
                }
                DrawCommand::Line { from, to, width, colour } => {
                    (RoundedRect::line(from, to, width), None, colour)
                }
                DrawCommand::Text { area, font, colour, ref text } => {
                    texts.push(Text { area, font, colour, text });
                    continue;
                }
            };
            if texts.iter().any(|text| shape.may_cover(text.area)) {
                self.flush(context, &mut texts);
            }
            shape.push(context, edge, colour);
        }
        self.flush(context, &mut texts);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}

#[cfg(all(test, feature = "gym"))]
mod tests;
