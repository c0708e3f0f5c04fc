//! Fetching the title that a visitor has come to play, with all that it needs.

use std::rc::Rc;

use aee_catalogue::{Download, Offer, Plan, Progress, Refresh, Stock};
use aee_formats::text::printable;
use aee_session::RunConfig;
use anyhow::{Context, Result};

use super::depot::BrowserDepot;
use crate::bundle::Storefront;

enum Stage {
    Index(Refresh),
    /// With the bytes that it has to fetch.
    Packages(Download, usize),
}

/// It goes as an install on an empty handset would, and the browser keeps none of it.
pub struct Errand {
    name: String,
    depot: BrowserDepot,
    stage: Stage,
}

impl Errand {
    pub fn start(storefront: Rc<Storefront>, name: &str) -> Result<Self> {
        let mut depot = BrowserDepot { storefront, library: Rc::default(), keeps_installs: false };
        Ok(Self { name: name.into(), stage: Stage::Index(Refresh::start(&mut depot)?), depot })
    }

    fn plan(&self, mut stock: Stock) -> Result<Plan> {
        if let Some(failure) = stock.failures.pop() {
            return Err(failure);
        }
        // The catalogue's own come after the built-in ones.
        let offer: &Offer = (stock.offers.iter().rfind(|offer| offer.is_named(&self.name)))
            .with_context(|| format!("this catalogue has no {:.64}", printable(&self.name)))?;
        Plan::new(offer, &stock, &self.depot)
    }

    /// Answers how far it has got in percent, until it is done.
    pub fn poll(&mut self) -> Result<Option<usize>> {
        match &mut self.stage {
            Stage::Index(refresh) => {
                if refresh.poll(&mut self.depot) {
                    let stock: Stock = std::mem::take(refresh).finish(&self.depot)?;
                    let plan: Plan = self.plan(stock)?;
                    let size: usize = plan.size();
                    self.stage = Stage::Packages(Download::new(plan), size);
                }
                Ok(Some(0))
            }
            Stage::Packages(download, size) => Ok(match download.poll(&mut self.depot)? {
                Progress::Received(count) => Some(count / size.div_ceil(100).max(1)),
                Progress::Done(()) => None,
            }),
        }
    }

    /// Puts what it fetched on a handset.
    pub fn deliver(&self, config: &mut RunConfig) -> Result<()> {
        self.depot.library.borrow().make_changes(config)
    }
}
