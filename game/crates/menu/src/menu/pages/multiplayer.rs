//! Pages for hosting, joining and leaving, with an on-screen keyboard.

use super::super::{
    Menu, MenuCommand, NetworkStatus, Page, Reach,
    lobby::{ERASE, Lobby, TextField},
    page_model::{Badge, Cell, CellKind, Column, PageModel, PanelStyle, Row, RowKind, UiAction},
};

const COLUMNS: &[Column] = &[Column { title: "", fraction: 0.089 }; 11];
const KEYS: [&str; 4] = ["1234567890.", "abcdefghij:", "klmnopqrst-", "uvwxyz[]"];

pub(super) fn index(menu: &Menu) -> PageModel {
    if !menu.local_players.guests.is_empty() {
        let summary = "To host or join a server, remove the other players first.";
        return PageModel::new("Multiplayer", menu.split_screen_link())
            .summary(summary)
            .style(PanelStyle::Narrow);
    }
    let lobby = &menu.lobby;
    let command = |label: &str, command| Row::button(label, UiAction::Command(command));
    let stop =
        command("Stop hosting", MenuCommand::Leave).help("Everyone goes back to playing alone.");
    let (summary, mut rows) = match lobby.status {
        NetworkStatus::Solo => (
            "You are playing alone.".to_owned(),
            vec![
                Row::link("Join a server", Page::Join).help("By its address, and its invite."),
                command("Host on this computer", MenuCommand::Host(Reach::ThisComputer))
                    .help("Only other games on this computer can join."),
                command("Host for others", MenuCommand::Host(Reach::Network))
                    .help("Whoever can reach this computer can join, with an invite."),
            ],
        ),
        NetworkStatus::Joining => {
            ("Connecting.".to_owned(), vec![command("Cancel", MenuCommand::Leave)])
        }
        NetworkStatus::Guest(server) => (
            format!("You are playing on {server}."),
            vec![command("Leave", MenuCommand::Leave).help("You go on alone from where you are.")],
        ),
        NetworkStatus::Host { port, invite: None } => {
            (format!("You are hosting. Others on this computer join 127.0.0.1:{port}."), vec![stop])
        }
        NetworkStatus::Host { port, invite: Some(invite) } => (
            format!("Others need your computer's address, port {port}, and this invite:\n{invite}"),
            vec![command("Copy the invite", MenuCommand::Copy(invite.to_string())), stop],
        ),
    };
    rows.extend(menu.split_screen_link().filter(|_| lobby.status == NetworkStatus::Solo));
    rows.push(Row::link("Network emulation", Page::Emulation).help("Latency, jitter and loss."));
    PageModel::new("Multiplayer", rows).summary(summary).style(PanelStyle::Narrow)
}

pub(super) fn join(lobby: &Lobby) -> PageModel {
    let field = |label, text_field, text: &str, blank| {
        let shown = if text.is_empty() { blank } else { text };
        Row::link(label, Page::TextField(text_field)).badge(Badge::dim(shown))
    };
    let rows = [
        field("Address", TextField::Address, &lobby.address, "This computer")
            .help("A name or a number, with :port after it if that is not the usual one."),
        field("Invite", TextField::Invite, &lobby.invite, "None")
            .help("A server on another computer gives one out when it starts."),
        match lobby.status {
            NetworkStatus::Solo => Row::button("Join", UiAction::Join),
            _ => Row::button("Cancel", UiAction::Command(MenuCommand::Leave))
                .badge(Badge::dim("Connecting")),
        },
    ];
    PageModel::new("Join a server", rows)
}

pub(super) fn text_field(lobby: &Lobby, text_field: TextField) -> PageModel {
    let (title, text) = match text_field {
        TextField::Address => ("Address", &lobby.address),
        TextField::Invite => ("Invite", &lobby.invite),
    };
    let key = |letter: char| {
        let letter =
            if text_field == TextField::Invite { letter.to_ascii_uppercase() } else { letter };
        let kind = CellKind::Key(letter.into());
        (text_field == TextField::Address || letter.is_ascii_alphanumeric()).then(|| Cell {
            kind,
            action: UiAction::Type(letter),
            help: String::new(),
        })
    };
    let keys = KEYS.map(|row| Row::new("", RowKind::Cells(row.chars().map(key).collect())));
    let edits = [
        Row::button("Erase a letter", UiAction::Type(ERASE)),
        Row::button("Paste", UiAction::Command(MenuCommand::Paste)),
    ];
    let rows = [Row::button("Done", UiAction::Back)].into_iter().chain(keys).chain(edits);
    PageModel { columns: COLUMNS, field: Some(format!("{text}|")), ..PageModel::new(title, rows) }
}
