//! The other side of the Shop's orders.

mod deals;
mod details;
mod entry;
mod pages;

use aee_session::Counter;
use aee_shop::answer::{Amount, Answer, Reply, Trouble};
use aee_shop::order::{Deal, Order, Pick, Request};
use anyhow::Result;

use crate::depot::{Depot, Holding, Progress};
use crate::download::Download;
use crate::plan::Plan;
use crate::stock::{Offer, Refresh, Standing, Stock};
use entry::{Entry, cause};

/// Answers the Shop from a depot, and never waits.
pub struct ShopCounter {
    depot: Box<dyn Depot>,
    stock: Stock,
    /// None until the first order, so that nothing is fetched unless the Shop is opened.
    refresh: Option<Refresh>,
    sale: Option<Sale>,
}

/// A download, and what the user agreed to.
struct Sale {
    deal: Deal,
    download: Download,
    bytes: usize,
}

impl Counter for ShopCounter {
    fn answer(&mut self, order: &[u8]) -> Vec<u8> {
        // Only an order that asks after it keeps a download going.
        let sale: Option<Sale> = self.sale.take();
        let Some(order) = Order::from_bytes(order) else { return Vec::new() };
        let reply: Reply = (self.serve(order, sale))
            .unwrap_or_else(|error| Reply::Trouble(Trouble::Failed(cause(&error))));
        let awaited: usize = self.refresh.as_ref().map_or(0, Refresh::awaited);
        Answer { awaited: awaited as u32, reply }.to_bytes()
    }
}

impl ShopCounter {
    /// It asks nothing of the depot until the first order.
    pub fn new(depot: Box<dyn Depot>) -> Self {
        Self { depot, stock: Stock::default(), refresh: None, sale: None }
    }

    fn serve(&mut self, Order { language, request }: Order, sale: Option<Sale>) -> Result<Reply> {
        self.take_stock(matches!(request, Request::Open(_)))?;
        match request {
            Request::Open(query) | Request::Page(query) => {
                let holdings: Vec<Holding> = self.depot.holdings()?;
                Ok(Reply::Page(pages::page(&self.stock, &holdings, &query, &language)))
            }
            Request::News => Ok(Reply::News),
            Request::Details(pick) => self.details(&pick, &language),
            Request::Install(deal) => self.install(deal),
            Request::Progress(deal) => match sale.filter(|sale| sale.deal == deal) {
                Some(sale) => self.carry_on(sale),
                None if self.is_installed(&deal.pick)? => Ok(Reply::Done),
                None => Ok(Reply::Trouble(Trouble::Interrupted)),
            },
            Request::Remove(deal) => self.remove(&deal),
        }
    }

    fn take_stock(&mut self, afresh: bool) -> Result<()> {
        let refresh: &mut Refresh = match &mut self.refresh {
            Some(refresh) if !afresh => refresh,
            slot => {
                self.stock = Stock::built_in(&*self.depot)?;
                // A list of catalogues that cannot be read must not hide the built-in one.
                slot.insert(Refresh::start(&mut *self.depot).unwrap_or_else(|error| {
                    self.stock.failures.push(error);
                    Refresh::default()
                }))
            }
        };
        refresh.poll(&mut *self.depot);
        refresh.deliver(&mut self.stock);
        Ok(())
    }

    fn offer(&self, pick: &Pick) -> Option<&Offer> {
        self.stock.offers.iter().find(|offer| entry::is_picked(offer, pick))
    }

    fn is_installed(&self, pick: &Pick) -> Result<bool> {
        let holdings: Vec<Holding> = self.depot.holdings()?;
        Ok(self.offer(pick).is_some_and(|offer| offer.standing(&holdings) == Standing::Installed))
    }

    fn details(&self, pick: &Pick, language: &str) -> Result<Reply> {
        let holdings: Vec<Holding> = self.depot.holdings()?;
        let entry: Option<Entry<'_>> = match pick {
            Pick::Offer { .. } => self.offer(pick).map(|offer| Entry::offered(offer, &holdings)),
            Pick::Held(name) => {
                holdings.iter().find(|held| held.manifest.name == *name).map(Entry::Held)
            }
            Pick::Failure(place) => {
                let failure: Option<String> = self.stock.failures.get(*place as usize).map(cause);
                return Ok(Reply::Trouble(failure.map_or(Trouble::Gone, Trouble::Catalogue)));
            }
        };
        let Some(entry) = entry else { return Ok(Reply::Trouble(Trouble::Gone)) };
        let plan: Option<Result<Plan>> = match entry {
            Entry::Offered(_, Standing::Installed) | Entry::Held(_) => None,
            Entry::Offered(offer, _) => Some(Plan::new(offer, &self.stock, &*self.depot)),
        };
        Ok(Reply::Details(details::of(entry, plan, &holdings, language).into()))
    }

    fn install(&mut self, deal: Deal) -> Result<Reply> {
        if self.is_installed(&deal.pick)? {
            return Ok(Reply::Done);
        }
        let Some(offer) = self.offer(&deal.pick) else { return Ok(Reply::Trouble(Trouble::Gone)) };
        let plan = Plan::new(offer, &self.stock, &*self.depot)?;
        if deals::to_install(deal.pick.clone(), &plan) != deal {
            return Ok(Reply::Trouble(Trouble::Changed));
        }
        self.carry_on(Sale { deal, bytes: plan.size(), download: Download::new(plan) })
    }

    fn carry_on(&mut self, mut sale: Sale) -> Result<Reply> {
        let Progress::Received(received) = sale.download.poll(&mut *self.depot)? else {
            return Ok(Reply::Done);
        };
        let amount = Amount { received: received as u32, total: sale.bytes as u32 };
        self.sale = Some(sale);
        Ok(Reply::Receiving(amount))
    }

    fn remove(&mut self, deal: &Deal) -> Result<Reply> {
        let Pick::Held(name) = &deal.pick else { return Ok(Reply::Trouble(Trouble::Changed)) };
        match self.depot.holdings()?.iter().find(|held| held.manifest.name == *name) {
            Some(held) if deals::to_remove(held) == *deal => self.depot.remove(name)?,
            Some(_) => return Ok(Reply::Trouble(Trouble::Changed)),
            None => {}
        }
        Ok(Reply::Done)
    }
}
