package supply

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/delivery"
	"larder/internal/shop/inventory"
	"larder/internal/shop/markdown"
)

// A Service tells shoppers what they can order before they have chosen a time, and lets staff edit the overrides,
// quotas and markdown rules that decide it.
type Service struct {
	Env *shop.Env
	// OrderTimeout is how long an order has to be paid.
	OrderTimeout time.Duration
}

// soonestGoodUntil returns how long goods must last for the order that asks least of them: one for as soon as
// possible, or for the first of the openings.
func soonestGoodUntil(payBy time.Time, openings []delivery.Window) time.Time {
	goodUntil := inventory.GoodUntil(payBy, nil)
	if len(openings) > 0 && openings[0].EndsAt.Before(goodUntil) {
		return openings[0].EndsAt
	}
	return goodUntil
}

// PlanSoonest starts on an order that has no time yet. It finds the stock that some order placed now could have.
// openings are as [delivery.PickupCalendar.Openings] returns them.
func (s *Supply) PlanSoonest(payBy time.Time, openings []delivery.Window) *Plan {
	plan := s.PlanFromStock(soonestGoodUntil(payBy, openings))
	plan.AcceptMarkedDownUntil(payBy)
	return plan
}

// DependsOnOpenings reports whether the times that the store offers make any difference to what can be ordered now.
// They do only for a product that has a quota, or stock that is about to expire.
func (s *Supply) DependsOnOpenings(payBy time.Time) bool {
	return s.Quotas.Any() || s.Stock.AnyExpiresBefore(inventory.GoodUntil(payBy, nil))
}

// An Outlook is what a shopper is told of a product beyond its price and its stock.
type Outlook struct {
	// Markdown is nil if none of it is marked down.
	Markdown *Markdown
	// LaterDay is the first day for which it can be ordered from its quota; nil if there is none, or if the store
	// takes no orders.
	LaterDay *LaterDay
}

// Outlooks returns the outlook of each of some products.
func (s *Service) Outlooks(
	ctx context.Context,
	storeID uuid.UUID,
	productIDs []uuid.UUID,
) (map[uuid.UUID]Outlook, error) {
	outlooks := map[uuid.UUID]Outlook{}
	err := s.Env.Snapshot(ctx, func(tx *shop.Tx) error {
		var products map[uuid.UUID]catalog.Listing
		var stores []db.Store
		batch := tx.NewBatch()
		catalog.QueueListings(batch, storeID, productIDs, shop.Into(&products))
		shop.Queue(batch, (*db.Queries).StoresByID, []uuid.UUID{storeID}, shop.Into(&stores))
		calendar := delivery.QueuePickupCalendar(batch, storeID)
		supply := QueuePeek(batch, storeID, productIDs)
		if err := batch.Send(ctx); err != nil {
			return fmt.Errorf("load the products' supply: %w", err)
		}
		openings := calendar.Openings()
		soonest := supply.PlanSoonest(tx.Now.Add(s.OrderTimeout), openings)
		for _, product := range products {
			outlook := Outlook{Markdown: soonest.Markdown(product)}
			if stores[0].Status == db.StoreStatusOpen {
				outlook.LaterDay = supply.firstQuotaDay(product, soonest.Units(product), openings)
			}
			outlooks[product.ID] = outlook
		}
		return nil
	})
	return outlooks, err
}

// Available returns the units of each product that can be ordered from a store's stock. Unless fresh
// is set it may be half a minute old: it is for display, and checkout never asks it.
// loadHorizon must return the same store's [Service.Horizon], and is called only if the stock has to be counted.
func (s *Service) Available(
	ctx context.Context, storeID uuid.UUID, productIDs []uuid.UUID, fresh bool,
	loadHorizon func(context.Context) (shop.Horizon, error),
) (map[uuid.UUID]int, error) {
	load := func(ids []uuid.UUID) (map[uuid.UUID]int, error) {
		horizon, err := loadHorizon(ctx)
		if err != nil {
			return nil, err
		}
		return inventory.CountAvailable(ctx, s.Env.DB, storeID, ids, horizon)
	}
	if fresh {
		return load(productIDs)
	}
	return inventory.CachedAvailable(storeID).Get(ctx, s.Env.Cache, productIDs, load)
}

// UsualHorizon is [Service.Horizon] for a store that has no stock which is about to expire.
func (s *Service) UsualHorizon(now time.Time) shop.Horizon {
	payBy := now.Add(s.OrderTimeout)
	return shop.Horizon{GoodUntil: inventory.GoodUntil(payBy, nil), MarkedDownUntil: payBy}
}

// KeepsUsualHorizon reports whether [Service.UsualHorizon] holds for some time from now, unless staff change the stock.
func (s *Service) KeepsUsualHorizon(ctx context.Context, storeID uuid.UUID, period time.Duration) (bool, error) {
	now := s.Env.Now()
	before := s.UsualHorizon(now.Add(period)).GoodUntil
	expires, err := s.Env.DB.StockAnyExpires(ctx, db.StockAnyExpiresParams{StoreID: storeID, Now: now, Before: before})
	return !expires, err
}

// Horizon returns how long a store's stock must be good to count as available now, as [Supply.PlanSoonest] has it.
func (s *Service) Horizon(ctx context.Context, storeID uuid.UUID) (shop.Horizon, error) {
	now := s.Env.Now()
	payBy := now.Add(s.OrderTimeout)
	horizon := s.UsualHorizon(now)
	params := db.StockAboutToExpireParams{StoreID: storeID, Now: now, Before: horizon.GoodUntil}
	expiring, err := s.Env.DB.StockAboutToExpire(ctx, params)
	if err != nil {
		return horizon, err
	}
	if len(expiring) == 0 {
		return horizon, nil // as for most of the day, an earlier time would count nothing more
	}
	err = s.Env.Snapshot(ctx, func(tx *shop.Tx) error {
		batch := tx.NewBatch()
		calendar := delivery.QueuePickupCalendar(batch, storeID)
		markdowns := markdown.QueueLoad(batch, storeID)
		if err := batch.Send(ctx); err != nil {
			return fmt.Errorf("load the times and the markdowns: %w", err)
		}
		horizon.GoodUntil = soonestGoodUntil(payBy, calendar.Openings())
		horizon.MarkedDown = nil
		for productID, stock := range rows.Group(expiring, productOfExpiring) {
			if payBy.Before(horizon.GoodUntil) && markdowns.Percent(productID, stock[0].CategoryID) > 0 {
				horizon.MarkedDown = append(horizon.MarkedDown, productID)
			}
		}
		return nil
	})
	return horizon, err
}

func productOfExpiring(stock db.StockAboutToExpireRow) uuid.UUID { return stock.ProductID }
