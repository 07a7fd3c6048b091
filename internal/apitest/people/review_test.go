package people_test

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/proptest"
	"larder/internal/dev/shoptest"
	"larder/internal/shop"
	"larder/internal/shop/review"
)

// A buyer has had some lines of one product delivered, and reviews them in turn.
type buyer struct {
	*shoptest.Customer
	order *shoptest.Order
	next  int
}

func newBuyer(s *shoptest.Shop, p shoptest.Product, lines int) *buyer {
	c := s.Customer()
	basket := slices.Repeat([]object{p.Times(1)}, lines)
	return &buyer{Customer: c, order: c.Order(basket...).Pay().Pack().Deliver(s.Rider())}
}

func tryReview(o *shoptest.Order, line int, fields object) shoptest.Response {
	input := object{"orderNo": o.No, "lineId": o.LineIDs[line], "rating": 5}.With(fields)
	return o.Customer.Mutate("reviewCreate(input: ?) { review { id status } }", input)
}

func (b *buyer) write(fields object) (id string) {
	line := b.next
	b.next++
	return tryReview(b.order, line, fields).Has("review.status", "SCREENING").Text("review.id")
}

func queryProduct(s *shoptest.Shop, p shoptest.Product, selection string) shoptest.Response {
	return s.Anyone.Query("product(id: ?) { "+selection+" }", p.ID)
}

func TestAReviewIsShownOnceScreened(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	belly := s.Product(2580, 5)
	b := newBuyer(s, belly, 2)
	b.Mutate(`profileUpdate(nickname: "𠮷祥如意")`).OK()
	const text = "很新鲜 <b>=1</b>"

	id := b.write(object{"rating": 4, "text": text})
	queryProduct(s, belly, "rating { average count } reviews { totalCount }").
		Has("rating", object{"average": nil, "count": 0}, "reviews.totalCount", 0)
	s.Work()
	s.Staff("MARKETING").Mutate(`reviewReply(id: ?, text: "谢谢")`, id).OK()

	queryProduct(s, belly, "rating { average counts } reviews { nodes { rating text authorName reply repliedAt } }").Has(
		"rating", object{"average": 4, "counts": []int{0, 0, 0, 1, 0}},
		"reviews.nodes", []object{{"rating": 4, "text": text, "authorName": "𠮷***", "reply": "谢谢", "repliedAt": s.Now()}})
	b.Query("order(orderNo: ?) { lines { review { id } } }", b.order.No).
		Has("lines.0.review.id", id, "lines.1.review", nil)
	b.Query("reviews { nodes { orderNo product { id } } }").
		Has("nodes", []object{{"orderNo": b.order.No, "product": object{"id": belly.ID}}})
	s.Owner.Mutate("reviewReply(id: ?) { review { reply repliedAt } }", id).
		Has("review", object{"reply": nil, "repliedAt": nil})

	other := s.Customer()
	other.Query("reviews { totalCount nodes { id } }").Has("totalCount", 0, "nodes.#", 0)
	other.Query("product(id: ?) { reviews { nodes { orderNo } } }", belly.ID).Has("reviews.nodes.0.orderNo", nil)
	other.Mutate("reviewWithdraw(id: ?)", id).Refused("NOT_FOUND", "id")
	for _, nickname := range []any{"王", nil} {
		b.Mutate("profileUpdate(nickname: ?)", nickname).OK()
		queryProduct(s, belly, "reviews { nodes { authorName } }").Has("reviews.nodes.0.authorName", "***")
	}
}

func TestOnlyWhatWasReceivedIsReviewedAndOnlyOnce(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	belly, c := s.Product(2580, 5), s.Customer()
	o := c.Order(belly.Times(1), belly.Times(1)).Pay()
	s.Owner.Mutate("orderPack(orderNo: ?, missing: ?)", o.No, []object{o.Units(1, 1)}).OK()
	tryReview(o, 0, nil).Refused("WRONG_STATE")

	o.Deliver(s.Rider())
	tryReview(o, 1, nil).Refused("WRONG_STATE", "input.lineId")
	tryReview(o, 0, object{"rating": 0}).Refused("INVALID", "input.rating")
	tryReview(o, 0, object{"rating": 6}).Refused("INVALID", "input.rating")
	tryReview(o, 0, object{"text": strings.Repeat("鲜", 501)}).Refused("INVALID", "input.text")
	tryReview(o, 0, object{"imageIds": []string{c.Upload("AFTER_SALE")}}).Refused("INVALID", "input.imageIds.0")
	tryReview(o, 0, object{"lineId": c.Order(belly.Times(1)).LineIDs[0]}).Refused("NOT_FOUND", "input.lineId")
	s.Customer().Mutate("reviewCreate(input: ?)", object{"orderNo": o.No, "lineId": o.LineIDs[0], "rating": 1}).
		Refused("NOT_FOUND", "input.orderNo")

	s.ApproveAfterSale(o.OpenAfterSale()).OK() // a refund buys no silence
	codes := shoptest.Concurrently(5, func(int) shoptest.Response { return tryReview(o, 0, object{"rating": 1}) })
	if want := map[string]int{"": 1, "TAKEN": 4}; !maps.Equal(codes, want) {
		t.Errorf("reviews at once: %v, want %v", codes, want)
	}
}

func TestWhatScreeningCannotVerifyIsNotShown(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	belly := s.Product(2580, 10)
	b := newBuyer(s, belly, 9)
	photos := []string{b.Upload("REVIEW")}
	want := func(fields object, status string, concern any) {
		t.Helper()
		id := b.write(fields)
		s.Work()
		s.Owner.Query("reviews(status: ?) { nodes { id concern } }", enum(status)).
			Has("nodes.0", object{"id": id, "concern": concern})
	}

	want(object{"text": " \n"}, "SHOWN", nil)
	want(object{"imageIds": photos}, "HELD", "PHOTOS")
	if calls := s.WeChat.Calls(wechatsim.EndpointTextCheck); calls != 0 {
		t.Errorf("WeChat was asked %d times about no text", calls)
	}
	want(object{"text": "好吃", "imageIds": photos}, "HELD", "PHOTOS")
	want(object{"text": wechatsim.DoubtfulWords}, "HELD", "DOUBTFUL")
	want(object{"text": wechatsim.RiskyWords, "imageIds": photos}, "HIDDEN", "RISKY")
	s.WeChat.RevokeAccessTokens()
	want(object{"text": "好吃"}, "SHOWN", nil)

	end := s.WeChat.Outage(wechatsim.EndpointTextCheck)
	want(object{"text": "好吃"}, "HELD", "UNCHECKED")
	end()
	s.WeChat.SetCustomersInactive(true)
	want(object{"text": "好吃"}, "HELD", "UNCHECKED")

	queryProduct(s, belly, "rating { count } reviews { totalCount nodes { id } }").
		Has("rating.count", 2, "reviews.totalCount", 2, "reviews.nodes.#", 2)
	b.Query("reviews { totalCount }").Has("totalCount", 8)
	b.Query("reviews { nodes { concern } }").Refused("FORBIDDEN")
}

func TestStaffWhoDecideDuringTheCheckAreNotOverruled(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	b := newBuyer(s, s.Product(2580, 1), 1)
	id := b.write(object{"text": "好吃"})
	end := s.WeChat.Hang(wechatsim.EndpointTextCheck)
	defer end()

	s.RunWorker()
	s.Must(s.WeChat.WaitForCalls(t.Context(), wechatsim.EndpointTextCheck, 1))
	s.Owner.Mutate(`reviewHide(id: ?, reason: "与商品无关")`, id).OK()
	end()

	s.WaitUntil("the check is done", func() bool {
		return s.Count("SELECT count(*) FROM outbox_events WHERE type = 'review.written' AND status = 'done'") == 1
	})
	b.Query("reviews { nodes { status hiddenReason } }").
		Has("nodes", []object{{"status": "HIDDEN", "hiddenReason": "与商品无关"}})
}

func TestPhotosAreOpenOnlyWhileTheReviewIsShown(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	belly := s.Product(2580, 1)
	b := newBuyer(s, belly, 1)
	id := b.write(object{"text": "如图", "imageIds": []string{b.Upload("REVIEW")}})
	s.Work()
	photos := func() shoptest.Response { return queryProduct(s, belly, "reviews { nodes { images { url } } }") }
	wantStatus := func(url string, want int) {
		t.Helper()
		if got := s.Download(url).Status; got != want {
			t.Errorf("%s gives %d, want %d", url, got, want)
		}
	}

	photos().Has("reviews.nodes.#", 0)
	s.Owner.Mutate("reviewShow(id: ?)", id).OK()
	url := photos().OK().Text("reviews.nodes.0.images.0.url")
	wantStatus(url, http.StatusOK)

	s.Owner.Mutate(`reviewHide(id: ?, reason: "照片含有他人信息")`, id).OK()
	s.Advance(20 * time.Minute)
	photos().Has("reviews.nodes.#", 0)
	wantStatus(url, http.StatusForbidden)
	wantStatus(b.Query("reviews { nodes { images { url } } }").OK().Text("nodes.0.images.0.url"), http.StatusOK)

	for range 2 {
		b.Mutate("reviewWithdraw(id: ?) { review { status text images { id } } }", id).
			Has("review", object{"status": "WITHDRAWN", "text": nil, "images": []any{}})
	}
	tryReview(b.order, 0, nil).Refused("TAKEN", "input.lineId")
	s.Owner.Mutate(`reviewReply(id: ?, text: "抱歉")`, id).Refused("WRONG_STATE")
	b.Query("reviews { totalCount }").Has("totalCount", 0)
	s.AdvanceAndWork(25 * time.Hour)
	const left = "SELECT (SELECT count(*) FROM assets) + (SELECT count(*) FROM audit_logs l WHERE l::text LIKE '%如图%')"
	if n := s.Count(left); n != 0 {
		t.Errorf("%d rows still hold what was withdrawn", n)
	}
}

func TestAProductsReviewsArePagedAndFiltered(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	belly, ribs := s.Product(2580, 5), s.Product(4580, 5)
	b := newBuyer(s, belly, 4)
	ids := []string{
		b.write(nil),
		b.write(object{"rating": 2}),
		b.write(object{"imageIds": []string{b.Upload("REVIEW")}}),
		b.write(nil),
	}
	s.Owner.Mutate("reviewShow(id: ?)", ids[2]).OK()
	newBuyer(s, ribs, 1).write(object{"rating": 1})
	s.Work()

	const page = " { totalCount nodes { id } pageInfo { hasNextPage endCursor } }"
	first := queryProduct(s, belly, "rating { average } reviews(first: 3)"+page+" good: reviews(minRating: 4)"+page+
		" bad: reviews(maxRating: 2)"+page+" seen: reviews(withImages: true)"+page).Has(
		"rating.average", 4.3, "reviews.nodes.#.id", []string{ids[3], ids[2], ids[1]}, "reviews.totalCount", 4,
		"good.totalCount", 3, "bad.nodes.#.id", ids[1:2], "seen.nodes.#.id", ids[2:3], "seen.totalCount", 1)
	queryProduct(s, belly, shoptest.Fill("reviews(after: ?)", first.Text("reviews.pageInfo.endCursor"))+page).Has(
		"reviews.nodes.#.id", ids[:1], "reviews.pageInfo.hasNextPage", false)
	queryProduct(s, belly, "reviews(minRating: 4, maxRating: 3) { totalCount }").Refused("GRAPHQL_VALIDATION_FAILED")
	s.Owner.Query("reviews(productId: ?) { totalCount }", ribs.ID).Has("totalCount", 1)
}

func TestErasingACustomerTakesThemOutOfTheRatings(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	belly := s.Product(2580, 5)
	leaver := newBuyer(s, belly, 3)
	newBuyer(s, belly, 1).write(object{"rating": 3})
	leaver.write(object{"rating": 3})
	leaver.write(object{"text": wechatsim.DoubtfulWords})
	s.Work()
	leaver.write(object{"text": "好吃"})

	s.Must(s.App.InTx(t.Context(), shop.System, func(tx *shop.Tx) error {
		return review.EraseByCustomer(t.Context(), tx, uuid.MustParse(leaver.ID))
	}))
	s.Work()

	queryProduct(s, belly, "rating { counts }").Has("rating.counts", []int{0, 0, 1, 0, 0})
	s.Owner.Query("reviews { totalCount }").Has("totalCount", 1)
}

func TestTheRatingCountsExactlyTheShownReviews(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	belly := s.Product(100, 12)
	b := newBuyer(s, belly, 12)
	var ids []string
	for i := range 12 {
		ids = append(ids, b.write(object{"rating": 1 + i%5}))
	}

	// Each case goes on from where the last has left the reviews, and makes its moves at once.
	proptest.Check(t, func(t *rapid.T) {
		targets := rapid.SliceOfN(rapid.SampledFrom(ids), 3, 3).Draw(t, "reviews")
		moves := rapid.SliceOfN(rapid.IntRange(0, 40), 3, 3).Draw(t, "moves")
		codes := shoptest.Concurrently(len(moves), func(i int) shoptest.Response {
			switch {
			case moves[i] == 20:
				return b.Mutate("reviewWithdraw(id: ?)", targets[i])
			case moves[i]%2 == 0:
				return s.Owner.Mutate("reviewShow(id: ?)", targets[i])
			}
			return s.Owner.Mutate(`reviewHide(id: ?, reason: "广告")`, targets[i])
		})
		if codes[""]+codes["WRONG_STATE"] != len(moves) {
			t.Fatalf("responses: %v", codes)
		}

		seen := queryProduct(s, belly, "rating { counts } reviews { nodes { rating } }").OK()
		counts := make([]int, 5)
		for _, rating := range seen.Get("reviews.nodes.#.rating").Array() {
			counts[rating.Int()-1]++
		}
		seen.Has("rating.counts", counts)
	})
}
