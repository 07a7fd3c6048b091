package money_test

import (
	"slices"
	"time"

	"larder/internal/dev/shoptest"
)

// This is the model of points, levels and redemptions, and the steps of a trading that move them.

// Silver has the rate of 150, and the first ware at half its price; gold, 200.
const silverFen, goldFen = 5_000, 25_000

type mall struct {
	accounts    map[*shoptest.Customer]*modelAccount
	prizes      []*modelPrize
	redemptions []*modelRedemption
}

type balances struct{ available, frozen, consumed, spent int }

type modelAccount struct {
	balances
	redemptions int
	orders      []*trade
}

func (a *modelAccount) percent() int {
	switch {
	case a.spent >= goldFen:
		return 200
	case a.spent >= silverFen:
		return 150
	}
	return 100
}

// A modelEarning is what a completed order has been counted for.
type modelEarning struct {
	percent, fen, forgiven int
	// redemptions is how many its customer had made by its last refund.
	redemptions int
}

func (e modelEarning) points() int { return e.fen / 100 * e.percent / 100 }

type modelPrize struct {
	id                             string
	points, remaining, perCustomer int
	approval, coupon               bool
}

type modelRedemption struct {
	*shoptest.Redemption
	prize     *modelPrize
	account   *modelAccount
	confirmBy time.Time
	status    string
	// units were redeemed, of which missing have been given back.
	units, missing int
	packed         bool
	// nth counts its customer's redemptions from 1.
	nth int
}

// restore returns points, less what refunds could not find while the redemption held them.
func (d *modelRedemption) restore(from *int, points int) {
	*from -= points
	for _, o := range d.account.orders {
		if e := o.earning; e != nil && e.redemptions >= d.nth {
			taken := min(points, e.forgiven)
			points, e.forgiven = points-taken, e.forgiven-taken
		}
	}
	d.account.available += points
}

func (d *modelRedemption) confirm() {
	points := d.units * d.prize.points
	d.account.frozen, d.account.consumed, d.status = d.account.frozen-points, d.account.consumed+points, "CONFIRMED"
	if d.prize.coupon {
		d.status = "COMPLETED"
	}
}

func (d *modelRedemption) end(status string) {
	from := &d.account.consumed
	if d.status == "PENDING" {
		from = &d.account.frozen
	}
	d.restore(from, (d.units-d.missing)*d.prize.points)
	d.prize.remaining, d.status = d.prize.remaining+d.units, status
}

func (r *trading) openMall() {
	r.accounts = map[*shoptest.Customer]*modelAccount{}
	for _, buyer := range r.buyers {
		r.accounts[buyer.GivePoints(60)] = &modelAccount{balances: balances{available: 60}}
	}
	r.shop.Level("gold", goldFen, 200)
	r.shop.Owner.Mutate("memberPriceSet(levelId: ?, productId: ?, price: ?)", r.shop.Level("silver", silverFen, 150), r.goods[0].ID, (r.goods[0].price+1)/2).OK()

	template := r.shop.CouponTemplate(object{"amountOff": 100, "endsAt": r.shop.Now().AddDate(1, 0, 0)})
	for i := range 4 {
		p := &modelPrize{points: 1 + r.IntN(30), remaining: 4 + r.IntN(8), perCustomer: 2 + r.IntN(5), approval: i%2 == 0, coupon: i > 1}
		terms := object{"points": p.points, "quantity": p.remaining, "perCustomer": p.perCustomer, "needsApproval": p.approval}
		if p.coupon {
			terms["couponTemplateId"] = template
		} else {
			terms["productId"] = r.goods[i].ID
		}
		p.id = r.shop.Reward(terms)
		r.prizes = append(r.prizes, p)
	}
}

func (r *trading) priceFor(buyer *shoptest.Customer, w ware) int {
	if w == r.goods[0] && r.accounts[buyer].spent >= silverFen {
		return (w.price + 1) / 2
	}
	return w.price
}

func (r *trading) anyRedemption(fits func(*modelRedemption) bool) *modelRedemption {
	return pick(r, slices.DeleteFunc(slices.Clone(r.redemptions), func(d *modelRedemption) bool { return !fits(d) })...)
}

// followPoints counts what the last step did to orders, learns what the worker
// has completed or timed out, and sets every customer against the model.
func (r *trading) followPoints() {
	r.t.Helper()
	news := r.shop.Owner.Send(`{
		orders(status: COMPLETED, first: 100) { nodes { orderNo } }
		redemptions(status: TIMED_OUT, first: 100) { nodes { id } }
		customers { nodes { id spent points { available frozen consumed } } } }`, nil).OK().Body.Get("data")

	for _, d := range r.redemptions {
		if d.status == "PENDING" && !r.shop.Now().Before(d.confirmBy) && news.Get(`redemptions.nodes.#(id=="`+d.ID+`")`).Exists() {
			d.end("TIMED_OUT")
		}
	}
	for _, o := range r.orders { // oldest first, as the worker completes them
		a := r.accounts[o.Customer]
		if o.earning == nil && o.status == "DELIVERED" && news.Get(`orders.nodes.#(orderNo=="`+o.No+`")`).Exists() {
			o.earning = &modelEarning{percent: a.percent()}
		}
		if e := o.earning; e != nil {
			before := *e
			if e.fen = o.held(); e.fen < before.fen {
				e.redemptions = a.redemptions
			}
			left := a.available + e.points() - before.points()
			a.available, e.forgiven, a.spent = max(left, 0), e.forgiven+max(-left, 0), a.spent+e.fen-before.fen
		}
	}
	for buyer, want := range r.accounts {
		c := news.Get(`customers.nodes.#(id=="` + buyer.ID + `")`)
		at := func(path string) int { return int(c.Get(path).Int()) }
		if got := (balances{at("points.available"), at("points.frozen"), at("points.consumed"), at("spent")}); got != want.balances {
			r.t.Errorf("customer %s has %+v, want %+v", buyer.ID, got, want.balances)
		}
	}
}

func (r *trading) complete() {
	if o := r.any(in("DELIVERED")); o != nil {
		o.Complete()
	}
}

func (r *trading) review() {
	o := r.any(in("DELIVERED"))
	if o == nil || o.lines[0].left() == 0 {
		return
	}
	answer := o.Customer.Mutate("reviewCreate(input: ?)", object{"orderNo": o.No, "lineId": o.LineIDs[0], "rating": 5})
	if o.reviewed {
		answer.Refused("TAKEN")
		return
	}
	answer.OK()
	o.reviewed = true
	l := o.lines[0]
	r.accounts[o.Customer].available += min(10, min(l.paid-l.paid*l.gone/l.quantity, o.held())/100)
}

func (r *trading) adjustPoints() {
	buyer, delta := pick(r, r.buyers...), pick(r, -1, 1)*(1+r.IntN(100))
	if a := r.accounts[buyer]; a.available+delta < 0 {
		buyer.TryAdjustPoints(delta).Refused("NOT_ENOUGH_POINTS")
	} else {
		buyer.GivePoints(delta)
		a.available += delta
	}
}

func (r *trading) redeem() {
	buyer := pick(r, r.buyers...)
	d := &modelRedemption{
		prize: pick(r, r.prizes...), account: r.accounts[buyer], units: 1 + r.IntN(2), status: "PENDING", confirmBy: r.shop.Now().Add(30 * time.Minute),
	}
	had, points := 0, d.units*d.prize.points
	for _, other := range r.redemptions {
		if other.account == d.account && other.prize == d.prize && other.status != "CANCELLED" && other.status != "TIMED_OUT" {
			had += other.units
		}
	}
	switch {
	case had+d.units > d.prize.perCustomer:
		buyer.TryRedeem(d.prize.id, d.units).Refused("LIMIT_REACHED")
	case d.units > d.prize.remaining:
		buyer.TryRedeem(d.prize.id, d.units).Refused("OUT_OF_STOCK")
	case points > d.account.available:
		buyer.TryRedeem(d.prize.id, d.units).Refused("NOT_ENOUGH_POINTS")
	default:
		d.account.redemptions++
		d.nth = d.account.redemptions
		d.Redemption, r.redemptions = buyer.Redeem(d.prize.id, d.units), append(r.redemptions, d)
		d.account.available, d.account.frozen, d.prize.remaining = d.account.available-points, d.account.frozen+points, d.prize.remaining-d.units
		if !d.prize.approval {
			d.confirm()
		}
	}
}

func (r *trading) decideRedemption() {
	switch d := r.anyRedemption(func(d *modelRedemption) bool { return d.status == "PENDING" && r.shop.Now().Before(d.confirmBy) }); {
	case d == nil:
	case r.oneIn(3):
		r.shop.Owner.Mutate("redemptionCancel(id: ?)", d.ID).OK()
		d.end("CANCELLED")
	default:
		r.shop.Owner.Mutate("redemptionConfirm(id: ?)", d.ID).OK()
		d.confirm()
	}
}

// packRedemption packs redeemed goods a unit short, or cancels them.
func (r *trading) packRedemption() {
	switch d := r.anyRedemption(func(d *modelRedemption) bool { return d.status == "CONFIRMED" }); {
	case d == nil:
	case d.packed || r.oneIn(3):
		r.shop.Owner.Mutate("orderCancel(orderNo: ?, restock: ?)", d.Order.No, r.oneIn(2)).OK()
		d.end("CANCELLED")
	default:
		r.shop.Owner.Mutate("orderPack(orderNo: ?, missing: ?)", d.Order.No, []object{d.Order.Units(0, 1)}).OK()
		d.packed, d.missing = true, 1
		d.restore(&d.account.consumed, d.prize.points)
		if d.units == 1 {
			d.end("CANCELLED")
		}
	}
}

func (r *trading) auditMall() {
	for _, d := range r.redemptions {
		if d.status == "PENDING" {
			r.t.Errorf("redemption %s never ended", d.ID)
		}
		r.shop.Owner.Query("redemption(id: ?) { status reward { remaining } }", d.ID).Has("status", d.status, "reward.remaining", d.prize.remaining)
	}
	r.shop.Owner.Query("redemptionRepairs { totalCount }").Has("totalCount", 0)
}
