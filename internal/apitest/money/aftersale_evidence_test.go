package money_test

import (
	"net/http"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestEvidenceCanChangeUntilStaffDecide(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, other := shop.Customer(), shop.Customer()
	order := buyer.Order(shop.Product(2580, 5).Times(1)).Pay().Pack().Deliver(shop.Rider())
	first, second := buyer.Upload("AFTER_SALE"), buyer.Upload("AFTER_SALE")

	order.TryAfterSale(object{"imageIds": []string{first, other.Upload("AFTER_SALE")}}).
		Refused("NOT_FOUND", "input.imageIds.1")
	afterSale := object{"imageIds": []string{first}, "idempotencyKey": "k"}
	id := order.TryAfterSale(afterSale).OK().Text("afterSale.id")
	order.TryAfterSale(afterSale).Has("afterSale.id", id)
	order.Get("afterSales { images { id } }").Has("afterSales.#.images.#.id", [][]string{{first}})

	const set = "afterSaleImagesSet(id: ?, imageIds: ?)"
	other.Mutate(set, id, []string{}).Refused("NOT_FOUND", "id")
	buyer.Mutate(set, id, []string{first, second}).OK()
	shop.ApproveAfterSale(id).OK()
	buyer.Mutate(set, id, []string{}).Refused("WRONG_STATE")

	shop.AdvanceAndWork(48 * time.Hour)
	url := shop.Owner.Query("afterSale(id: ?) { images { id url } }", id).
		Has("images.#.id", []string{first, second}).Text("images.1.url")
	if status := shop.Download(url).Status; status != http.StatusOK {
		t.Errorf("the evidence gives %d", status)
	}
}

func TestOneOrderHasALimitedNumberOfPhotos(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	order := buyer.Order(shop.Product(2580, 5).Times(1)).Pay().Cancel()
	var photos []string
	for range 9 {
		photos = append(photos, buyer.Upload("AFTER_SALE"))
	}
	complain := func(ids []string) shoptest.Response {
		return order.TryAfterSale(object{"type": enum("COMPLAINT"), "imageIds": ids})
	}

	for range 3 {
		complain(photos).OK()
	}
	complain(photos[:1]).Refused("LIMIT_REACHED", "input.imageIds")
	id := complain([]string{}).OK().Text("afterSale.id")
	buyer.Mutate("afterSaleImagesSet(id: ?, imageIds: ?)", id, photos[:1]).Refused("LIMIT_REACHED", "imageIds")
}
