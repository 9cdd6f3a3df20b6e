//! Draws the menu and HUD with fyrox-ui, over the scene.

mod shape;
mod text;

use std::ops::{Deref, DerefMut};

use footwork_menu::{Area, DrawCommand};
#[cfg(feature = "net")]
use footwork_menu::{Menu, MenuCommand};
use fyrox::{
    core::{
        algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    graph::SceneGraph,
    resource::texture::{TextureResource, TextureResourceExtension, TextureWrapMode},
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
pub struct Canvas {
    interface: Option<CanvasInterface>,
    /// The pictures of split screen, which are drawn over the scene.
    pub(crate) views: Vec<(Area, TextureResource)>,
}

impl Canvas {
    /// Replaces what is drawn. `scene` is the scene's picture, if it was not drawn straight to the window.
    pub fn show(
        &mut self,
        interfaces: &mut UiContainer,
        window: Vector2<f32>,
        scene: Option<Backdrop>,
        commands: Vec<DrawCommand>,
    ) {
        if let Some(old) = self.interface.take_if(|interface| interface.window != window) {
            interfaces.remove(old.ui);
        }
        let interface = self.interface.get_or_insert_with(|| {
            let mut ui = UserInterface::new(window);
            let widget = WidgetBuilder::new().with_width(window.x).with_height(window.y);
            let widget = widget.with_hit_test_visibility(false).build(&ui.build_ctx());
            let widget = ui.build_ctx().add(CanvasWidget { widget, ..CanvasWidget::default() });
            CanvasInterface { ui: interfaces.add(ui), widget, window }
        });
        let ui = &mut interfaces[interface.ui];
        let Ok(widget) = ui.try_get_mut(interface.widget) else { return };
        if widget.commands != commands || widget.scene != scene || widget.views != self.views {
            (widget.commands, widget.scene, widget.views) = (commands, scene, self.views.clone());
            widget.invalidate_visual();
            // The engine would not take the change in until after the frame is drawn.
            while ui.poll_message().is_some() {}
            ui.update(window, 0.0, &UiUpdateSwitches::default());
        }
    }
}

/// Carries out [`MenuCommand::Copy`] or [`MenuCommand::Paste`].
#[cfg(feature = "net")]
pub(crate) fn use_clipboard(command: MenuCommand, menu: &mut Menu, interfaces: &UiContainer) {
    use fyrox_ui::copypasta::ClipboardProvider;

    let clipboard = interfaces.iter().find_map(|interface| interface.clipboard_mut());
    let done = clipboard.and_then(|mut clipboard| match command {
        MenuCommand::Copy(text) => clipboard.set_contents(text).ok().map(|()| menu.say("Copied.")),
        _ => clipboard.get_contents().ok().map(|text| menu.paste(&text)),
    });
    done.unwrap_or_else(|| menu.say("The clipboard is empty, or cannot be used."));
}

/// A texture of this size for a scene or a camera to draw to. It is `present`, if that has the size.
pub(crate) fn render_target(present: Option<TextureResource>, size: [u32; 2]) -> TextureResource {
    let size = Vector2::from(size.map(|side| side.max(1)));
    present.filter(|it| it.data_ref().kind().rectangle_size() == Some(size)).unwrap_or_else(|| {
        let target = TextureResource::new_render_target(size.x, size.y);
        // Otherwise the picture's far side bleeds into its edge.
        target.data_ref().set_s_wrap_mode(TextureWrapMode::ClampToEdge);
        target.data_ref().set_t_wrap_mode(TextureWrapMode::ClampToEdge);
        target
    })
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
    #[visit(skip)]
    #[reflect(hidden)]
    views: Vec<(Area, TextureResource)>,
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
        let scene = self
            .scene
            .iter()
            .map(|it| (self.window().translate(Vector2::x() * it.shift), &it.texture));
        let rect = |it: &Area| Rect::new(it.min.x, it.min.y, it.size().x, it.size().y);
        for (rect, texture) in scene.chain(self.views.iter().map(|(area, it)| (rect(area), it))) {
            // OpenGL's rows run from the bottom.
            let corners = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(Vector2::from);
            context.push_rect_filled(&rect, Some(&corners));
            self.commit(context, Color::WHITE, CommandTexture::Texture(texture.clone()));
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
