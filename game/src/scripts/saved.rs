//! Run-time state that a script keeps, so that a scene which is saved in play carries on when loaded.

use fyrox::core::visitor::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

/// Stored as RON. A scene that has never run has none, and stores nothing.
#[derive(Clone, Debug)]
pub(crate) struct Saved<T>(pub Option<T>);

impl<T> Default for Saved<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Serialize + DeserializeOwned> Visit for Saved<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let refuse = |error: ron::Error| VisitError::User(error.to_string());
        if visitor.is_reading() {
            let mut text = String::new();
            text.visit(name, visitor)?;
            self.0 = Some(ron::from_str(&text).map_err(|error| refuse(error.code))?);
        } else if let Some(state) = &self.0 {
            ron::to_string(state).map_err(refuse)?.visit(name, visitor)?;
        }
        Ok(())
    }
}
