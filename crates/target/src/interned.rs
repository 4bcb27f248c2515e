//! Requirements that headers state, each parsed once for the whole process.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{PoisonError, RwLock};

use crate::{Requirement, RequirementError};

/// A parsed [`Requirement`] that is cheap to copy and compare. Equal texts give equal ids.
#[derive(Clone, Copy, Debug)]
pub struct RequirementId(&'static Requirement);

static KNOWN: RwLock<BTreeMap<String, RequirementId>> = RwLock::new(BTreeMap::new());

impl RequirementId {
    pub const ANY: RequirementId = {
        static ANY: Requirement = Requirement::ANY;
        RequirementId(&ANY)
    };

    pub fn parse(text: &str) -> Result<Self, RequirementError> {
        if let Some(&id) = KNOWN
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(text)
        {
            return Ok(id);
        }
        let requirement = Requirement::parse(text)?;
        let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
        let intern = || RequirementId(Box::leak(Box::new(requirement)));
        Ok(*known.entry(text.to_owned()).or_insert_with(intern))
    }
}

impl Deref for RequirementId {
    type Target = Requirement;

    fn deref(&self) -> &Requirement {
        self.0
    }
}

impl PartialEq for RequirementId {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for RequirementId {}

impl std::hash::Hash for RequirementId {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}
