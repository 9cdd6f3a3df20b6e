//! Hosting, joining and leaving. Whatever could hold a frame up is done on a thread.

use std::{
    net::Ipv4Addr,
    sync::{
        Arc,
        mpsc::{self, Sender, TryRecvError},
    },
    thread::{self, JoinHandle},
};

use footwork_menu::{NetworkStatus, Reach};
use footwork_net as net;
use footwork_net::{Client, Conditions, Connection, Ending, HostOptions, Invite, Rules};
use fyrox::{resource::model::ModelResource, scene::graph::Graph};

use super::launch_context::LaunchContext;
use crate::{Runtime, Served, net::host_from_menu};

/// What a server of the player's own is to go by.
type Wishes = (Rules, Conditions);

/// A server on a thread, which stops when this is dropped.
struct Hosting {
    standing: NetworkStatus,
    wishes: Option<Sender<Wishes>>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    fn start(mut served: Served) -> Self {
        let (port, invite) = (served.host.address().port(), served.host.invite());
        let (wishes, heard) = mpsc::channel::<Wishes>();
        let thread = thread::spawn(move || {
            loop {
                match heard.try_recv() {
                    Ok((rules, conditions)) => {
                        served.host.server.set_rules(rules);
                        served.host.conditions = conditions;
                    }
                    Err(TryRecvError::Empty) => _ = served.keep_time(),
                    Err(TryRecvError::Disconnected) => return,
                }
            }
        });
        Self {
            standing: NetworkStatus::Host { port, invite },
            wishes: Some(wishes),
            thread: Some(thread),
        }
    }
}

impl Drop for Hosting {
    /// It waits, so that the players are told even if the program is about to end.
    fn drop(&mut self) {
        self.wishes = None;
        self.thread.take().map(JoinHandle::join);
    }
}

struct Opened {
    connection: Connection,
    prefab: ModelResource,
    hosting: Option<Hosting>,
}

pub(super) struct Multiplayer {
    launched: Arc<LaunchContext>,
    opening: Option<JoinHandle<Result<Opened, String>>>,
    hosting: Option<Hosting>,
    standing: NetworkStatus,
}

impl Multiplayer {
    pub fn new(launched: Arc<LaunchContext>) -> Self {
        Self { launched, opening: None, hosting: None, standing: NetworkStatus::Solo }
    }

    pub fn standing(&self) -> NetworkStatus {
        self.standing
    }

    pub fn join(&mut self, address: String, invite: Option<Invite>) {
        self.open(move |_, client| {
            Ok((Connection::open(client, net::resolve(&address)?, invite)?, None))
        });
    }

    pub fn host(&mut self, reach: Reach, rules: Rules) {
        self.open(move |launched, client| {
            let serve = |options: &HostOptions| {
                let stage = launched.load().map_err(|error| error.to_string())?;
                Served::open(stage, &launched.level_name(), rules.clone(), options)
            };
            let mut options = HostOptions::default();
            options.allow_teleports = true;
            let served = host_from_menu(reach, options, serve)?;
            let own = (Ipv4Addr::LOCALHOST, served.host.address().port()).into();
            let connection = Connection::open(client, own, served.host.invite())?;
            Ok((connection, Some(Hosting::start(served))))
        });
    }

    pub fn leave(&mut self, runtime: &mut Runtime, graph: &mut Graph) {
        runtime.leave(graph);
        (self.opening, self.hosting, self.standing) = (None, None, NetworkStatus::Solo);
    }

    /// Moves things on by a frame, and gives any news for the player. `tuning` names their own.
    pub fn follow(
        &mut self,
        runtime: &mut Runtime,
        graph: &mut Graph,
        tuning: &str,
        conditions: Conditions,
    ) -> Option<String> {
        if let Some(opening) = self.opening.take_if(|opening| opening.is_finished()) {
            match opening.join().unwrap_or_else(|_| Err("the level could not be read".to_owned())) {
                Ok(Opened { connection, prefab, hosting }) => {
                    runtime.join(graph, connection, prefab);
                    self.hosting = hosting;
                }
                Err(cause) => {
                    self.leave(runtime, graph);
                    return Some(format!("You are playing alone: {cause}"));
                }
            }
        }
        if let Some((wishes, loadout)) =
            self.hosting.as_ref().and_then(|it| it.wishes.as_ref()).zip(runtime.own_loadout())
        {
            wishes.send((Rules::new(tuning, loadout.clone()), conditions)).ok();
        }
        let connection = runtime.connection_mut()?;
        connection.conditions =
            if self.hosting.is_some() { Conditions::default() } else { conditions };
        if let Some(ending) = connection.client.ending() {
            let news = match ending {
                Ending::Level(_) if self.hosting.is_some() => {
                    "The level's file has changed since the game began. Start again to host it."
                        .to_owned()
                }
                _ => format!("{ending} You are playing alone."),
            };
            self.leave(runtime, graph);
            return Some(news);
        }
        let id = connection.client.id().filter(|_| self.standing == NetworkStatus::Joining)?;
        let guest = NetworkStatus::Guest(connection.server());
        self.standing = self.hosting.as_ref().map_or(guest, |hosting| hosting.standing);
        Some(format!("You have joined as {id}."))
    }

    fn open(
        &mut self,
        reach: impl FnOnce(&LaunchContext, Client) -> Result<(Connection, Option<Hosting>), String>
        + Send
        + 'static,
    ) {
        if self.standing != NetworkStatus::Solo {
            return;
        }
        let launched = self.launched.clone();
        self.standing = NetworkStatus::Joining;
        self.opening = Some(thread::spawn(move || {
            let prefab = launched.mannequin().map_err(|error| error.to_string())?;
            let (connection, hosting) = reach(&launched, Client::new(&launched.level))?;
            Ok(Opened { connection, prefab, hosting })
        }));
    }
}
