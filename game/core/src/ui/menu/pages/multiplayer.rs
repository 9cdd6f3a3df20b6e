//! Hosting, joining and leaving, and a keyboard for those who have none.

use super::super::{
    Order, Page, Reach, Standing,
    lobby::{ERASE, Entry, Lobby},
    sheet::{Aside, Body, Cell, Column, Face, Press, Row, Shape, Sheet},
};

const COLUMNS: &[Column] = &[Column { title: "", share: 0.089 }; 11];
const KEYS: [&str; 4] = ["1234567890.", "abcdefghij:", "klmnopqrst-", "uvwxyz[]"];

pub(super) fn index(lobby: &Lobby) -> Sheet {
    let order = |label: &str, order| Row::button(label, Press::Order(order));
    let stop = order("Stop hosting", Order::Leave).help("Everyone goes back to playing alone.");
    let (summary, mut rows) = match lobby.standing {
        Standing::Solo => (
            "You are playing alone.".to_owned(),
            vec![
                Row::link("Join a server", Page::Join).help("By its address, and its invite."),
                order("Host on this computer", Order::Host(Reach::ThisComputer))
                    .help("Only other games on this computer can join."),
                order("Host for others", Order::Host(Reach::Network))
                    .help("Whoever can reach this computer can join, with an invite."),
            ],
        ),
        Standing::Joining => ("Connecting.".to_owned(), vec![order("Cancel", Order::Leave)]),
        Standing::Guest(server) => (
            format!("You are playing on {server}."),
            vec![order("Leave", Order::Leave).help("You go on alone from where you are.")],
        ),
        Standing::Host { port, invite: None } => {
            (format!("You are hosting. Others on this computer join 127.0.0.1:{port}."), vec![stop])
        }
        Standing::Host { port, invite: Some(invite) } => (
            format!("Others need your computer's address, port {port}, and this invite:\n{invite}"),
            vec![order("Copy the invite", Order::Copy(invite.to_string())), stop],
        ),
    };
    rows.push(Row::link("Network emulation", Page::Emulation).help("Latency, jitter and loss."));
    Sheet::new("Multiplayer", rows).summary(summary).shape(Shape::Narrow)
}

pub(super) fn join(lobby: &Lobby) -> Sheet {
    let field = |label, entry, text: &str, blank| {
        let shown = if text.is_empty() { blank } else { text };
        Row::link(label, Page::Entry(entry)).aside(Aside::quiet(shown))
    };
    let rows = [
        field("Address", Entry::Address, &lobby.address, "This computer")
            .help("A name or a number, with :port after it if that is not the usual one."),
        field("Invite", Entry::Invite, &lobby.invite, "None")
            .help("A server on another computer gives one out when it starts."),
        match lobby.standing {
            Standing::Solo => Row::button("Join", Press::Join),
            _ => {
                Row::button("Cancel", Press::Order(Order::Leave)).aside(Aside::quiet("Connecting"))
            }
        },
    ];
    Sheet::new("Join a server", rows)
}

pub(super) fn entry(lobby: &Lobby, entry: Entry) -> Sheet {
    let (title, text) = match entry {
        Entry::Address => ("Address", &lobby.address),
        Entry::Invite => ("Invite", &lobby.invite),
    };
    let key = |letter: char| {
        let letter = if entry == Entry::Invite { letter.to_ascii_uppercase() } else { letter };
        let face = Face::Key(letter.into());
        (entry == Entry::Address || letter.is_ascii_alphanumeric()).then(|| Cell {
            face,
            press: Press::Type(letter),
            help: String::new(),
        })
    };
    let keys = KEYS.map(|row| Row::new("", Body::Cells(row.chars().map(key).collect())));
    let edits = [
        Row::button("Erase a letter", Press::Type(ERASE)),
        Row::button("Paste", Press::Order(Order::Paste)),
    ];
    let rows = [Row::button("Done", Press::Back)].into_iter().chain(keys).chain(edits);
    Sheet { columns: COLUMNS, field: Some(format!("{text}|")), ..Sheet::new(title, rows) }
}
