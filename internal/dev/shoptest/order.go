package shoptest

import "github.com/tidwall/gjson"

func resultText(r gjson.Result) string { return r.String() }

// An Order has been placed. Its steps end the test if they are refused, and return the order for the next.
type Order struct {
	No       string
	LineIDs  []string
	Customer *Customer

	shop *Shop
}

// Get returns some of the order's fields, as the owner sees them.
func (o *Order) Get(selection string) Response {
	o.shop.t.Helper()
	return o.shop.Owner.Query("order(orderNo: ?) { "+selection+" }", o.No)
}

// WantStatus requires the order's status.
func (o *Order) WantStatus(status string) *Order {
	o.shop.t.Helper()
	o.Get("status").Has("status", status)
	return o
}

// StartPayment opens the payment, and returns the package that the simulator's Pay takes.
func (o *Order) StartPayment() string {
	o.shop.t.Helper()
	return o.Customer.Mutate("paymentStart(orderNo: ?) { request { package } }", o.No).OK().Text("request.package")
}

// PaymentNo returns the number under which WeChat knows a payment that has been started.
func (o *Order) PaymentNo() string {
	o.shop.t.Helper()
	return o.Get("payment { paymentNo }").OK().Text("payment.paymentNo")
}

// Pay has the customer pay, and the worker catch up.
func (o *Order) Pay() *Order {
	o.shop.t.Helper()
	_, err := o.shop.WeChat.Pay(o.shop.t.Context(), o.StartPayment())
	o.shop.Must(err)
	o.shop.Work()
	return o
}

// Pack packs the order whole, unweighed.
func (o *Order) Pack() *Order {
	o.shop.t.Helper()
	o.shop.Owner.Mutate("orderPack(orderNo: ?)", o.No).OK()
	return o
}

// TaskID returns the id of a paid order's delivery task.
func (o *Order) TaskID() string {
	o.shop.t.Helper()
	return o.Get("deliveryTask { id }").OK().Text("deliveryTask.id")
}

// Dispatch has a rider take and pick up a packed order.
func (o *Order) Dispatch(rider *Client) *Order {
	o.shop.t.Helper()
	return o.moveTask(rider, "deliveryTaskClaim", "deliveryTaskPickUp")
}

// Deliver has a rider take, pick up and deliver a packed order.
func (o *Order) Deliver(rider *Client) *Order {
	o.shop.t.Helper()
	return o.moveTask(rider, "deliveryTaskClaim", "deliveryTaskPickUp", "deliveryTaskDeliver")
}

func (o *Order) moveTask(rider *Client, steps ...string) *Order {
	o.shop.t.Helper()
	id := o.TaskID()
	for _, step := range steps {
		rider.Mutate(step+"(id: ?)", id).OK()
	}
	return o
}

// Cancel has the customer cancel, and the worker catch up.
func (o *Order) Cancel() *Order {
	o.shop.t.Helper()
	o.Customer.Mutate("orderCancel(orderNo: ?)", o.No).OK()
	o.shop.Work()
	return o
}

// Units returns some units of the order's line at an index, for an after-sale or for missing goods.
func (o *Order) Units(line, quantity int) Object {
	return Object{"lineId": o.LineIDs[line], "quantity": quantity}
}

// TryAfterSale calls afterSaleApply for a refund of everything. Fields override those of its input.
func (o *Order) TryAfterSale(fields ...Object) Response {
	o.shop.t.Helper()
	input := Object{"orderNo": o.No, "type": Enum("REFUND"), "reason": "不新鲜", "idempotencyKey": o.shop.Unique("key")}
	return o.Customer.Mutate("afterSaleApply(input: ?) { afterSale { id status amount } }", input.With(fields...))
}

// OpenAfterSale asks for a refund of some units, or with none of everything, and returns the after-sale's id.
func (o *Order) OpenAfterSale(units ...Object) string {
	o.shop.t.Helper()
	return o.TryAfterSale(Object{"lines": units}).OK().Text("afterSale.id")
}

// ApproveAfterSale has the owner approve an after-sale. Fields override those of the input.
func (s *Shop) ApproveAfterSale(afterSaleID string, fields ...Object) Response {
	s.t.Helper()
	input := Object{"id": afterSaleID, "reason": "同意"}.With(fields...)
	return s.Owner.Mutate("afterSaleApprove(input: ?) { afterSale { status amount restocked } }", input)
}

// SendRefundsNow has the owner confirm that the order has no unbooked refund, so that none of its own waits for a bill.
func (o *Order) SendRefundsNow() *Order {
	o.shop.t.Helper()
	for _, r := range o.Get("refunds { id awaitedBill }").OK().Get("refunds").Array() {
		if r.Get("awaitedBill").String() != "" {
			o.shop.Owner.Mutate("refundRetry(id: ?)", r.Get("id").String()).OK()
		}
	}
	return o
}
