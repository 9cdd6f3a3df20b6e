//! The few kinds of widget that the windows and the form are made of.

use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UiNode, UserInterface, VerticalAlignment,
        brush::Brush,
        button::{Button, ButtonBuilder, ButtonMessage},
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        widget::{WidgetBuilder, WidgetMessage},
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
    scene::node::Node,
};

pub const PLAIN: Color = Color::opaque(220, 220, 220);
pub const QUIET: Color = Color::opaque(145, 145, 145);
pub const HEADING: Color = Color::opaque(255, 190, 70);
pub const FAULT: Color = Color::opaque(255, 110, 80);

pub fn padded() -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(2.0))
}

pub fn text(
    widget: WidgetBuilder,
    words: &str,
    colour: Color,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    TextBuilder::new(widget.with_foreground(Brush::Solid(colour).into()))
        .with_text(words)
        .with_wrap(WrapMode::Word)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
        .to_base()
}

pub fn button(widget: WidgetBuilder, words: &str, ctx: &mut BuildContext) -> Handle<Button> {
    ButtonBuilder::new(widget.with_height(22.0)).with_text(words).build(ctx)
}

pub fn stack(
    children: impl IntoIterator<Item = Handle<UiNode>>,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    StackPanelBuilder::new(WidgetBuilder::new().with_children(children)).build(ctx).to_base()
}

/// Side by side, each in a column of its own.
pub fn row(
    widget: WidgetBuilder,
    cells: Vec<(Handle<UiNode>, Column)>,
    ctx: &mut BuildContext,
) -> Handle<UiNode> {
    let (cells, columns): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
    cells.iter().enumerate().for_each(|(index, &cell)| _ = ctx[cell].set_column(index));
    GridBuilder::new(widget.with_children(cells))
        .add_row(Row::auto())
        .add_columns(columns)
        .build(ctx)
        .to_base()
}

/// Replaces all that a stack holds.
pub fn refill(stack: Handle<UiNode>, children: Vec<Handle<UiNode>>, ui: &UserInterface) {
    ui.send(stack, WidgetMessage::ReplaceChildren(children));
}

/// A closed window: `above`, a list that scrolls, and `below`.
pub fn window(
    title: &str,
    [above, list, below]: [Handle<UiNode>; 3],
    ctx: &mut BuildContext,
) -> Handle<Window> {
    let scroller = ScrollViewerBuilder::new(padded().on_row(1)).with_content(list).build(ctx);
    ctx[below].set_row(2);
    let content = GridBuilder::new(padded().with_children([above, scroller.to_base(), below]))
        .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
        .add_column(Column::stretch())
        .build(ctx);
    WindowBuilder::new(WidgetBuilder::new().with_width(520.0).with_height(320.0))
        .with_title(WindowTitle::text(title))
        .with_content(content)
        .can_minimize(false)
        .open(false)
        .build(ctx)
}

/// In a corner of the scene's view.
pub fn open(window: Handle<Window>, view: Handle<UiNode>, ui: &UserInterface) {
    let alignment = WindowAlignment::Relative {
        relative_to: view,
        horizontal_alignment: HorizontalAlignment::Left,
        vertical_alignment: VerticalAlignment::Bottom,
        margin: Thickness::uniform(4.0),
    };
    ui.send(window, WindowMessage::Open { alignment, modal: false, focus_content: false });
}

/// The node of the button that a message is a click on.
pub fn clicked_node(
    buttons: &[(Handle<Button>, Handle<Node>)],
    message: &UiMessage,
) -> Option<Handle<Node>> {
    let is_clicked = |button| message.data_from(button) == Some(&ButtonMessage::Click);
    buttons.iter().find(|&&(button, _)| is_clicked(button)).map(|&(_, node)| node)
}
