// Package sample makes the demo's shop, through the same services as real data.
// Its farms, people and addresses are made up, and named so that this shows.
package sample

import (
	"context"
	"fmt"
	"time"

	"larder/internal/app"
	"larder/internal/demo/wechatsim"
	"larder/internal/shop"
)

// Seed fills an empty database, and leaves the shop with an order in each
// status. With setClock, which moves the clock of both a and wechat, the shop
// first trades through the past month.
//
// A server must be up, to hear of the payments. No worker may be running.
func Seed(ctx context.Context, a *app.App, wechat *wechatsim.Simulator, setClock func(time.Time)) error {
	go func() { _, _ = pictures() }() // drawn meanwhile; addPictures gets the outcome
	now := a.Now()
	if setClock != nil {
		setClock(firstDay(now))
	}
	if err := inTurn(ctx, a, addCatalog, addSupplier, addStaff, addZone, addSchedule, addLevels, addRewards); err != nil {
		return err
	}
	t, err := newTrade(ctx, a, wechat)
	if err != nil {
		return err
	}
	if setClock != nil {
		if err := newHistory(t, now).play(ctx, setClock); err != nil {
			return fmt.Errorf("the sample shop's history: %w", err)
		}
		setClock(now)
	}
	if err := inTurn(ctx, a, addPictures); err != nil {
		return err
	}
	if err := Replenish(ctx, a); err != nil {
		return err
	}
	return t.showEachStatus(ctx)
}

// Replenish adds the batches, slots, coupon offers and flash sales that the coming days need. Safe to repeat.
func Replenish(ctx context.Context, a *app.App) error {
	return inTurn(ctx, a, addBatches, addSlots, addOffers, addFlashSales)
}

func inTurn(ctx context.Context, a *app.App, steps ...func(context.Context, *app.App) error) error {
	for _, step := range steps {
		if err := step(ctx, a); err != nil {
			return fmt.Errorf("stock the sample shop: %w", err)
		}
	}
	return nil
}

// unlessRefused drops a refusal with the given code.
func unlessRefused(code shop.Code, err error) error {
	if refusals := shop.RefusalsIn(err); len(refusals) == 1 && refusals[0].Code == code {
		return nil
	}
	return err
}
