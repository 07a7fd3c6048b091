package sample

import (
	"context"
	"time"

	"larder/db"
	"larder/internal/flow/cancel"
	"larder/internal/flow/checkout"
	"larder/internal/flow/redeem"
	"larder/internal/shop"
	"larder/internal/shop/order"
)

// A fate is what becomes of an order.
type fate int

const (
	received fate = iota
	neverPaid
	calledOff
	// redeemed is had for points, by a customer who can afford it.
	redeemed
	shortOfAUnit
	refunded
	claimRejected

	// The rest never happen by chance.
	overlooked
	underWay
	refundStuck
	advertised
)

var odds = [...]int{received: 80, neverPaid: 4, calledOff: 3, redeemed: 5, shortOfAUnit: 2, refunded: 4, claimRejected: 2}

// A visit is one order of the history, and the steps of its life up to the door.
type visit struct {
	*history
	placedAt time.Time
	customer int
	lines    []line
	// flash buys the last line from the day's flash sale.
	flash  bool
	pickup bool
	fate   fate
	// slot is when staff take it up.
	slot time.Time

	by    buyer
	rider shop.Actor
	order db.Order
	items []db.OrderItem
}

func (h *history) newVisit(at time.Time, f fate) *visit {
	return &visit{history: h, placedAt: at, fate: f, slot: nextSlot(at), customer: regular(h.IntN(len(surnames))), lines: h.dice.basket()}
}

func (v *visit) arrive(ctx context.Context) (err error) {
	if v.by, err = v.buyer(ctx, v.customer); err != nil {
		return err
	}
	if v.fate == redeemed {
		return v.redeem(ctx)
	}
	request, err := v.request(ctx)
	if err != nil {
		return err
	}
	if v.order, err = v.place(ctx, v.by, request); err != nil {
		return err
	}
	if v.fate == neverPaid {
		v.at(v.order.PayBy, func(ctx context.Context) error { return v.Pay.Expire(ctx, v.order.ID) })
	} else {
		v.at(v.placedAt.Add(min(v.minutes(0, 1), v.order.PayBy.Sub(v.placedAt)/2)), v.settle)
	}
	return nil
}

func (v *visit) request(ctx context.Context) (w checkout.Request, err error) {
	if w.Basket = v.trade.basket(v.by, v.lines); v.pickup {
		w.Basket.Fulfilment = db.FulfilmentPickup
	}
	if v.percent(15) {
		w.Remark = new(oneOf(v.dice, remarks))
	}
	if v.flash {
		running, err := v.DB.FlashSalesOnOffer(ctx, db.FlashSalesOnOfferParams{Now: v.placedAt, StartingBy: v.placedAt})
		if err != nil {
			return w, err
		}
		w.Basket.Lines[len(v.lines)-1].FlashSaleID = &running[0].ID
	}
	if v.percent(35) {
		err = v.useCoupon(ctx, &w.Basket)
	}
	return w, err
}

// useCoupon claims one of the coupons on offer, and uses the best that the customer then has.
func (v *visit) useCoupon(ctx context.Context, b *checkout.Basket) error {
	open, err := v.DB.CouponTemplatesOpen(ctx, db.CouponTemplatesOpenParams{Distribution: db.CouponDistributionClaim, Now: v.placedAt})
	if err != nil {
		return err
	}
	if _, err := v.Coupons.Claim(ctx, v.by.Actor, oneOf(v.dice, open).ID); unlessRefused(shop.LimitReached, err) != nil {
		return err
	}
	quote, err := v.Checkout.Quote(ctx, v.by.Actor, *b)
	if len(quote.Coupons) > 0 && quote.Coupons[0].Problem == nil {
		b.CouponID = &quote.Coupons[0].Coupon.ID
	}
	return err
}

func (v *visit) redeem(ctx context.Context) error {
	id, err := v.rewardID(ctx, v.lines[0].code)
	if err != nil {
		return err
	}
	v.pickup = false
	r, err := v.Redeem.Redeem(ctx, v.by.Actor, newKey(), redeem.Request{RewardID: id, Quantity: 1, AddressID: &v.by.addressID})
	if err != nil {
		return unlessRefused(shop.NotEnoughPoints, unlessRefused(shop.LimitReached, err))
	}
	v.awaitSlot()
	v.order, err = v.DB.OrderGet(ctx, *r.OrderID)
	return err
}

func (v *visit) settle(ctx context.Context) error {
	if err := v.pay(ctx, v.by, v.order); err != nil {
		return err
	}
	switch v.fate {
	case overlooked:
	case calledOff:
		v.after(2, 20, v.callOff)
	default:
		v.awaitSlot()
	}
	return nil
}

func (v *visit) callOff(ctx context.Context) error {
	_, err := cancel.Request(ctx, v.Env, v.by.Actor, v.order.OrderNo, "临时不在家", false)
	return err
}

func (v *visit) awaitSlot() { v.at(v.slot.Add(v.minutes(1, 10)), v.pack) }

func (v *visit) pack(ctx context.Context) (err error) {
	if v.items, err = order.Lines(ctx, v.DB, v.order.ID); err != nil {
		return err
	}
	var p order.Packing
	toWeigh := v.items
	if last := len(v.items) - 1; v.fate == shortOfAUnit && last > 0 {
		p.Missing, toWeigh = []order.Units{{LineID: v.items[last].ID, Quantity: 1}}, v.items[:last]
	}
	for _, item := range toWeigh {
		if item.UnitGrams == nil {
			continue
		}
		perMille := 1000 + v.IntN(50)           // a butcher cuts a little over
		if v.fate == received && v.percent(6) { // WeChat would turn away an order's second refund in one run of the worker
			perMille = 930 + v.IntN(60)
		}
		p.Weights = append(p.Weights, order.Weight{LineID: item.ID, Grams: *item.UnitGrams * item.Quantity * perMille / 1000})
	}
	if _, err := v.Fulfil.Pack(ctx, v.packer, v.order.OrderNo, nil, p); err != nil {
		return err
	}
	switch {
	case !v.pickup:
		v.at(v.slot.Add(v.minutes(11, 20)), v.leave)
	case v.fate != underWay:
		v.after(20, 110, v.handOver)
	}
	return nil
}

func (v *visit) leave(ctx context.Context) error {
	arrival := v.Now().Add(v.minutes(15, 80))
	if v.rider = v.busyRider; v.fate != underWay && arrival.Before(v.end) && v.percent(50) {
		v.rider = v.storyRider
	}
	if err := v.setOut(ctx, v.rider, v.order); err != nil || v.fate == underWay {
		return err
	}
	v.at(arrival, func(ctx context.Context) error { return v.react(v.deliver(ctx, v.rider, v.order)) })
	return nil
}

func (v *visit) handOver(ctx context.Context) error {
	_, err := v.Fulfil.HandOver(ctx, v.packer, v.order.OrderNo)
	return v.react(err)
}
