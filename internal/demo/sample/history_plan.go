package sample

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/demo/wechatsim"
	"larder/internal/flow/redeem"
	"larder/internal/shop"
	"larder/internal/shop/payment"
)

// usualVisits draws the month's orders. The shop is new, so trade grows from week to week. Nobody orders twice in a day.
func (h *history) usualVisits() (visits []*visit) {
	for n := range historyDays + 1 {
		day, came := atHour(h.end, n-historyDays, 0), map[int]bool{}
		for orders := ordersByWeekday[day.Weekday()] * (35 + 2*n + h.IntN(25)) / 100; len(came) < orders; {
			i := h.early(len(surnames))
			if came[i] {
				continue
			}
			came[i] = true
			v := h.newVisit(atHour(day, 0, h.weighted(ordersByHour[:]...)).Add(h.minutes(0, 55)), fate(h.weighted(odds[:]...)))
			v.customer = regular(i)
			v.pickup = h.percent(20) && v.slot.Day() == day.Day()
			if h.percent(25) {
				v.lines, v.flash = append(v.lines, line{code: flashCut(day).product.Code, quantity: 1}), true
			}
			if v.fate == redeemed {
				v.lines = []line{{code: rewards[0].code, quantity: 1}}
			}
			visits = append(visits, v)
		}
	}
	return visits
}

// unusualVisits leave each queue something to show, at whatever hour the demo starts.
func (h *history) unusualVisits() []*visit {
	var lastEnded time.Time
	for slot := atHour(h.end, -1, slotHours[0]); slot.Add(slotMinutes * time.Minute).Before(h.end); slot = nextSlot(slot) {
		lastEnded = slot
	}
	visits := []*visit{
		h.newVisit(atHour(h.end, -3, 10), refundStuck),
		h.newVisit(atHour(h.end, -2, 8), advertised),
		h.newVisit(lastEnded.Add(-h.minutes(20, 50)), overlooked),
	}
	for range 5 {
		visits = append(visits, h.newVisit(h.end.Add(-h.minutes(2, 45)), overlooked))
	}
	for i := range 3 {
		v := h.newVisit(h.end.Add(-h.minutes(35, 60)), underWay)
		v.slot, v.pickup = h.end.Add(-25*time.Minute), i == 0
		visits = append(visits, v)
	}
	uncollected := h.newVisit(h.end.Add(-30*time.Hour), underWay)
	uncollected.pickup = true
	return append(visits, uncollected)
}

const (
	// goodsInDays is the time between two deliveries, which every cut outlasts with the next morning's slots.
	goodsInDays = 5
	goodsInHour = 6
)

// slowSellers come in once, and are about to expire when the history ends.
var slowSellers = []string{"OFFAL-LIVER", "OFFAL-KIDNEY", "DUCK-LEG"}

// planGoodsIn buys what the visits will take, and now and then a little too much.
func (h *history) planGoodsIn(visits []*visit) {
	for day := -historyDays; day <= 0; day += goodsInDays {
		from, to := atHour(h.end, day, goodsInHour), atHour(h.end, day+goodsInDays, goodsInHour)
		wanted := map[string]int{}
		for _, v := range visits {
			if !v.placedAt.Before(from) && v.placedAt.Before(to) {
				for _, l := range v.lines {
					wanted[l.code] += l.quantity
				}
			}
		}
		for _, code := range slices.Sorted(maps.Keys(wanted)) {
			h.goodsIn(from, code, wanted[code]+h.weighted(8, 1, 1))
		}
	}
	for _, code := range slowSellers {
		h.goodsIn(atHour(h.end, -4, goodsInHour), code, 3+h.IntN(6))
	}
}

func (h *history) goodsIn(at time.Time, code string, units int) {
	h.at(at, func(ctx context.Context) error {
		h.batches[code]++
		return receive(ctx, h.App, h.packer, batch{cutByCode(code), h.products[code], shop.Day(at).AddDate(0, 0, -1), h.batches[code], units})
	})
}

// planIncidents adds what is no ordinary order: a payment at the counter's own till, two
// payments with no order, of which the owner has explained one, and a redemption that waits for approval.
func (h *history) planIncidents() {
	stray := func(number string, fen int64) func(context.Context) error {
		return func(context.Context) error { return h.wechat.AddUnmatchedPayment(number, fen) }
	}
	h.at(atHour(h.end, -12, 16), stray("LOST-0001", 4580))
	h.at(atHour(h.end, -9, 14), h.explainUnmatched)
	h.at(atHour(h.end, -3, 11), stray("LOST-0002", 12800))
	h.at(atHour(h.end, -2, 17), func(context.Context) error {
		return h.wechat.AddTillPayment(wechatsim.Scanner, "COUNTER-0001", 3600)
	})
	h.goodsIn(atHour(h.end, -1, goodsInHour), rewards[2].code, 2)
	h.at(h.end, h.awardPrize)
}

func (h *history) explainUnmatched(ctx context.Context) error {
	unmatched, err := h.DB.UnmatchedPaymentList(ctx, db.UnmatchedPaymentListParams{Before: uuid.Max, MaxRows: math.MaxInt32})
	if err != nil {
		return err
	}
	for _, u := range unmatched {
		if err := payment.ResolveUnmatched(ctx, h.Env, h.owner, u.ID, "顾客凭付款记录到店取了货"); err != nil {
			return err
		}
	}
	return nil
}

// awardPrize gives a regular the points for the reward that needs approval, and has them ask for it.
func (h *history) awardPrize(ctx context.Context) error {
	b, err := h.buyer(ctx, regular(0))
	if err != nil {
		return err
	}
	if _, err := h.Users.AdjustPoints(ctx, h.owner, newKey(), b.ID, rewards[2].Points, "店庆抽奖一等奖"); err != nil {
		return err
	}
	id, err := h.rewardID(ctx, rewards[2].code)
	if err == nil {
		_, err = h.Redeem.Redeem(ctx, b.Actor, newKey(), redeem.Request{RewardID: id, Quantity: 1, AddressID: &b.addressID})
	}
	return err
}
