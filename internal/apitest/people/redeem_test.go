package people_test

import (
	"strings"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

// A mall is a points mall with five units of one product, a reward of them at 100 points, and a customer with 1000.
type mall struct {
	*shoptest.Shop
	ribs   shoptest.Product
	reward string
	buyer  *shoptest.Customer
}

var needsApproval = object{"needsApproval": true}

func newMall(t *testing.T, terms ...object) mall {
	t.Helper()
	shop := shoptest.New(t)
	ribs := shop.Product(4580, 5)
	reward := shop.Reward(object{"productId": ribs.ID}.With(terms...))
	return mall{Shop: shop, ribs: ribs, reward: reward, buyer: shop.Customer().GivePoints(1000)}
}

func (m mall) wantUntouched() {
	m.buyer.WantPoints(1000, 0, 0)
	m.WantStock(m.ribs.BatchNo, 5, 0)
	m.Anyone.Query("reward(id: ?) { remaining }", m.reward).Has("remaining", 10)
}

func TestGoodsGoOutAsAnOrderThatCostsNothing(t *testing.T) {
	t.Parallel()
	m := newMall(t, needsApproval)
	m.Owner.Mutate("deliveryZoneCreate(input: ?)", object{"name": "all", "fee": 500, "minimum": 3000}).OK()
	r := m.buyer.Redeem(m.reward, 2).Want("PENDING", "FROZEN", "LOCKED")
	m.buyer.WantPoints(800, 200, 0)
	m.WantStock(m.ribs.BatchNo, 5, 2)
	m.buyer.Mutate("paymentStart(orderNo: ?)", r.Order.No).Refused("WRONG_STATE")
	m.Owner.Mutate("orderPack(orderNo: ?)", r.Order.No).Refused("WRONG_STATE")

	for range 2 {
		m.Owner.Mutate("redemptionConfirm(id: ?)", r.ID).OK()
	}
	m.AdvanceAndWork(time.Hour)
	r.Want("CONFIRMED", "CONSUMED", "DEDUCTED")
	m.WantStock(m.ribs.BatchNo, 3, 0)
	r.Order.Pack().Deliver(m.Rider()).Complete()
	r.Order.Get("total redemption { id } lines { batches { trace { batchNo } } }").Has(
		"total", 0, "redemption.id", r.ID, "lines.0.batches.0.trace.batchNo", m.ribs.BatchNo)
	r.Want("COMPLETED", "CONSUMED", "DEDUCTED")
	m.buyer.WantPoints(800, 0, 200)
}

func TestWithoutAnAddressGoodsArePickedUp(t *testing.T) {
	t.Parallel()
	m := newMall(t)
	m.NoZone()
	m.buyer.TryRedeem(m.reward, 1).Refused("OUT_OF_ZONE")
	m.wantUntouched()

	r := m.buyer.Redeem(m.reward, 1, object{"addressId": nil}).Want("CONFIRMED", "CONSUMED", "DEDUCTED")
	m.Owner.Mutate("orderHandOver(orderNo: ?) { order { fulfilment } }", r.Order.Pack().No).
		Has("order.fulfilment", "PICKUP")
}

func TestEveryEndOfAPendingRedemptionReturnsAll(t *testing.T) {
	t.Parallel()
	m := newMall(t, needsApproval)
	for _, c := range []struct {
		end  func(*shoptest.Redemption)
		want string
	}{
		{func(r *shoptest.Redemption) { m.buyer.Mutate("redemptionCancel(id: ?)", r.ID).OK() }, "CANCELLED"},
		{func(r *shoptest.Redemption) { m.Owner.Mutate("redemptionCancel(id: ?)", r.ID).OK() }, "CANCELLED"},
		{func(r *shoptest.Redemption) { r.Order.Cancel() }, "CANCELLED"},
		{func(r *shoptest.Redemption) {
			m.Advance(30 * time.Minute)
			m.Owner.Mutate("redemptionConfirm(id: ?)", r.ID).Refused("WRONG_STATE")
			m.Work()
		}, "TIMED_OUT"},
	} {
		r := m.buyer.Redeem(m.reward, 2)
		c.end(r)
		m.buyer.Mutate("redemptionCancel(id: ?)", r.ID).OK()
		r.Want(c.want, "UNFROZEN", "RELEASED").Order.WantStatus("CANCELLED")
		m.wantUntouched()
	}
	m.Owner.Query("redemptionRepairs { totalCount }").Has("totalCount", 0)
}

func TestARefusedRedemptionReservesNothing(t *testing.T) {
	t.Parallel()
	m := newMall(t, object{
		"perCustomer": 6,
		"startsAt":    shoptest.StartTime.Add(time.Minute),
		"endsAt":      shoptest.StartTime.Add(time.Hour),
	})
	m.buyer.TryRedeem(m.reward, 1).Refused("NOT_ON_SALE")
	m.Advance(time.Minute)
	m.buyer.TryRedeem(m.reward, 7).Refused("LIMIT_REACHED")
	m.buyer.TryRedeem(m.reward, 6).Refused("OUT_OF_STOCK")
	poor := m.Customer().GivePoints(99)
	poor.TryRedeem(m.reward, 1).Refused("NOT_ENOUGH_POINTS")
	m.buyer.TryRedeem(m.reward, 1, object{"addressId": poor.AddressID}).Refused("NOT_FOUND", "input.addressId")

	const setStopped = "rewardUpdate(id: ?, input: {stopped: ?})"
	m.Owner.Mutate(setStopped, m.reward, true).OK()
	m.Anyone.Query("rewards { totalCount }").Has("totalCount", 0)
	m.buyer.TryRedeem(m.reward, 7).Refused("NOT_ON_SALE")
	m.Owner.Mutate(setStopped, m.reward, false).OK()
	m.Anyone.Query("rewards { totalCount }").Has("totalCount", 1)
	m.buyer.TryRedeem(m.reward, 7).Refused("LIMIT_REACHED")

	m.Advance(time.Hour)
	m.buyer.TryRedeem(m.reward, 1).Refused("NOT_ON_SALE")
	m.wantUntouched()
}

func TestARewardThatHasBecomeDearerTakesNoPoints(t *testing.T) {
	t.Parallel()
	m := newMall(t)
	m.Owner.Mutate("rewardUpdate(id: ?, input: {points: 400})", m.reward).OK()
	m.buyer.TryRedeem(m.reward, 2, object{"expectedPoints": 200}).Refused("PRICE_CHANGED", "input.expectedPoints")
	m.wantUntouched()
	m.buyer.TryRedeem(m.reward, 2, object{"expectedPoints": 800}).OK()
	m.buyer.WantPoints(200, 0, 800)
}

func TestAWindowTooShortToStoreIsRefused(t *testing.T) {
	t.Parallel()
	m := newMall(t, object{"startsAt": shoptest.StartTime})
	m.Owner.Mutate("rewardUpdate(id: ?, input: {endsAt: ?})", m.reward, shoptest.StartTime.Add(time.Nanosecond)).
		Refused("INVALID", "input.endsAt")
}

func TestNobodyReachesAnothersRedemption(t *testing.T) {
	t.Parallel()
	m := newMall(t, needsApproval)
	r, other := m.buyer.Redeem(m.reward, 1), m.Customer()
	other.Query("redemption(id: ?) { id }", r.ID).Has("@this", nil)
	other.Query("redemptions(customerId: ?) { totalCount nodes { id } }", m.buyer.ID).Has("totalCount", 0, "nodes.#", 0)
	other.Mutate("redemptionCancel(id: ?)", r.ID).Refused("NOT_FOUND")
	m.Owner.Query("redemptions(customerId: ?, status: PENDING) { nodes { id } }", m.buyer.ID).
		Has("nodes.#.id", []string{r.ID})
}

func TestConcurrentRedemptionsOnTwoServersStayWithinEveryLimit(t *testing.T) {
	t.Parallel()
	m := newMall(t, object{"quantity": 4, "perCustomer": 1})
	servers := []*shoptest.Server{m.Server, m.AddServer()}
	var buyers []*shoptest.Customer
	for range 10 {
		buyers = append(buyers, m.Customer().GivePoints(300))
	}
	codes := shoptest.Concurrently(30, func(i int) shoptest.Response {
		return buyers[i/3].On(servers[i%2]).TryRedeem(m.reward, 1)
	})
	winners := m.Count("SELECT count(DISTINCT user_id) FROM redemptions")
	if codes[""] != 4 || codes["LIMIT_REACHED"] != 8 || winners != 4 {
		t.Errorf("got %v from %d winners, want 4 with one each", codes, winners)
	}
	m.WantStock(m.ribs.BatchNo, 1, 0)

	dear := m.Reward(object{"productId": m.Product(100, 9).ID, "points": 400})
	codes = shoptest.Concurrently(6, func(i int) shoptest.Response {
		return m.buyer.On(servers[i%2]).TryRedeem(dear, 1, object{"idempotencyKey": "once"})
	})
	if codes[""] != 6 {
		t.Errorf("retries got %v", codes)
	}
	m.buyer.WantPoints(600, 0, 400)
	shoptest.Concurrently(6, func(i int) shoptest.Response { return m.buyer.On(servers[i%2]).TryRedeem(dear, 1) })
	m.buyer.WantPoints(200, 0, 800)
}

func TestConfirmingAgainstCancellingHasOneWinnerAndAnAlert(t *testing.T) {
	t.Parallel()
	m := newMall(t, needsApproval)
	m.Log.Expect("illegal move")
	for range 5 {
		r := m.buyer.Redeem(m.reward, 1)
		codes := shoptest.Concurrently(2, func(i int) shoptest.Response {
			return m.Owner.Mutate([]string{"redemptionConfirm", "redemptionCancel"}[i]+"(id: ?)", r.ID)
		})
		if codes[""] != 1 || codes["WRONG_STATE"] != 1 {
			t.Errorf("got %v, want one of each", codes)
		}
	}
	if alerts := strings.Count(m.Log.String(), `level=ERROR msg="illegal move`); alerts != 5 {
		t.Errorf("%d alerts, want 5", alerts)
	}
}

func TestGoodsThatNeverArriveComeBackAsPointsAndNeverAsMoney(t *testing.T) {
	t.Parallel()
	m := newMall(t)
	cancelled := m.buyer.Redeem(m.reward, 2)
	cancelled.Order.Cancel().WantRefunds()
	cancelled.Want("CANCELLED", "GIVEN_BACK", "RETURNED")
	m.wantUntouched()

	r := m.buyer.Redeem(m.reward, 3)
	o := r.Order
	m.Work()
	m.Owner.Mutate("orderPack(orderNo: ?, missing: ?)", o.No, []object{o.Units(0, 1)}).OK()
	m.buyer.WantPoints(800, 0, 200)
	o.Deliver(m.Rider()).Complete()
	o.TryRefund(m.Owner, 1).Refused("REFUND_TOO_LARGE")
	afterSale := o.OpenAfterSale(o.Units(0, 1))
	m.ApproveAfterSale(afterSale, object{"amount": 1}).Refused("REFUND_TOO_LARGE")
	m.ApproveAfterSale(afterSale).OK()
	m.buyer.WantPoints(900, 0, 100)
	m.ApproveAfterSale(o.OpenAfterSale()).OK()
	m.buyer.WantPoints(1000, 0, 0)
	r.Want("COMPLETED", "GIVEN_BACK", "DEDUCTED").Order.WantRefunds()
}

func TestAWriteOffMovesARedemptionOrCancelsIt(t *testing.T) {
	t.Parallel()
	m := newMall(t, needsApproval)
	older, newer := m.buyer.Redeem(m.reward, 2), m.buyer.Redeem(m.reward, 3)
	spare := m.Batch(m.ribs, 2, m.Now().AddDate(0, 2, 0))
	writeOff := object{"batchNo": m.ribs.BatchNo, "delta": -5, "reason": "变质", "idempotencyKey": "k"}
	m.Owner.Mutate("batchAdjust(input: ?)", writeOff).OK()
	older.Want("PENDING", "FROZEN", "LOCKED")
	newer.Want("CANCELLED", "UNFROZEN", "RELEASED")
	m.WantStock(spare, 2, 2)
	m.buyer.WantPoints(800, 200, 0)
}

func TestCouponsAreSetAsideAndThenIssued(t *testing.T) {
	t.Parallel()
	m := newMall(t)
	template := m.CouponTemplate(object{"amountOff": 500, "quantity": 3, "distribution": enum("GRANT")})
	reward := m.Reward(object{"couponTemplateId": template}.With(needsApproval))
	first := m.buyer.Redeem(reward, 2)
	m.Owner.Query("bookCheck { discrepancies { what } }").Has("discrepancies.#", 0)
	m.buyer.TryRedeem(reward, 2).Refused("OUT_OF_STOCK")
	m.AdvanceAndWork(30 * time.Minute)
	first.Want("TIMED_OUT", "UNFROZEN", "RELEASED")

	second := m.buyer.Redeem(reward, 3)
	m.Owner.Mutate("redemptionConfirm(id: ?)", second.ID).OK()
	second.Want("COMPLETED", "CONSUMED", "DEDUCTED")
	m.buyer.Query("me { coupons(status: UNUSED) { totalCount } }").Has("coupons.totalCount", 3)
	m.buyer.WantPoints(700, 0, 300)
}

func TestAnAccountClosesOnceNoRedemptionIsOpen(t *testing.T) {
	t.Parallel()
	m := newMall(t)
	template := m.CouponTemplate(object{"amountOff": 500})
	reward := m.Reward(object{"couponTemplateId": template}.With(needsApproval))
	r := m.buyer.Redeem(reward, 1)
	m.buyer.Query("myData").Has(
		"@fromstr.points.frozen", 100,
		"@fromstr.points.history.0.reason", "活动",
		"@fromstr.redemptions.0.status", "pending")
	m.buyer.Mutate("accountClose").Refused("WRONG_STATE")
	m.buyer.Mutate("redemptionCancel(id: ?)", r.ID).OK()
	m.buyer.Mutate("accountClose").OK()
	m.buyer.TryAdjustPoints(5).Refused("WRONG_STATE", "input.customerId")
	m.Owner.Query("customer(id: ?) { points { available history { nodes { reason } } } }", m.buyer.ID).Has(
		"points.available", 0, "points.history.nodes.#.reason", []any{nil, nil, nil, nil})
}
