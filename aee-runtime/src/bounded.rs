//! Lists in a snapshot, which a damaged one must not be able to make endless.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// A list that is refused, as it is read, for having more than `LIMIT` items.
#[derive(Clone, Serialize)]
pub(crate) struct AtMost<T, const LIMIT: usize>(pub Vec<T>);

impl<T, const LIMIT: usize> FromIterator<T> for AtMost<T, LIMIT> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect())
    }
}

struct Items<T, const LIMIT: usize>(PhantomData<T>);

impl<'a, T: Deserialize<'a>, const LIMIT: usize> Visitor<'a> for Items<T, LIMIT> {
    type Value = AtMost<T, LIMIT>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "at most {LIMIT} items")
    }

    fn visit_seq<List: SeqAccess<'a>>(self, mut list: List) -> Result<Self::Value, List::Error> {
        let mut items: Vec<T> = Vec::new();
        while let Some(item) = list.next_element()? {
            if items.len() == LIMIT {
                return Err(Error::invalid_length(LIMIT + 1, &self));
            }
            items.push(item);
        }
        Ok(AtMost(items))
    }
}

impl<'a, T: Deserialize<'a>, const LIMIT: usize> Deserialize<'a> for AtMost<T, LIMIT> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_seq(Items(PhantomData))
    }
}
