package money_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAComplaintIsAnsweredWithOrWithoutMoney(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := deliver(shop, shop.Customer().Order(shop.Product(1000, 5).Times(1)))
	complaint := object{"type": enum("COMPLAINT")}
	order.TryAfterSale(complaint, object{"amount": 1}).Refused("INVALID")
	id := order.TryAfterSale(complaint).Has("afterSale.amount", 0).Text("afterSale.id")

	const reply = "afterSaleReply(id: ?, text: ?)"
	shop.Owner.Mutate(reply, id, "抱歉").OK()
	order.Customer.Mutate(reply, id, "<b>好吧").OK()
	order.Customer.Mutate(reply, id, "").Refused("INVALID")
	shop.Customer().Mutate(reply, id, "路过").Refused("NOT_FOUND")
	order.Customer.Query("afterSale(id: ?) { replies { fromStaff text } }", id).
		Has("replies", []object{{"fromStaff": true, "text": "抱歉"}, {"fromStaff": false, "text": "<b>好吧"}})
	shop.ApproveAfterSale(id).Has("afterSale.status", "DONE", "afterSale.amount", 0)

	id = order.TryAfterSale(complaint).OK().Text("afterSale.id")
	shop.ApproveAfterSale(id, object{"amount": 1001}).Refused("REFUND_TOO_LARGE")
	shop.ApproveAfterSale(id, object{"amount": 200}).OK()
	shop.Work()
	order.WantRefunds("200 SUCCEEDED").Get("lines { refundableQuantity refundable }").
		Has("lines.0", object{"refundableQuantity": 1, "refundable": 800})
}
