package people_test

import (
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

// privateText is in every text that the customer types.
const privateText = "私人内容"

// customerWithData returns a customer who has left something in every table
// that they can reach, and their delivered order.
func customerWithData(shop *shoptest.Shop) (*shoptest.Customer, *shoptest.Order) {
	belly, c, rider := shop.Product(2580, 10), shop.Customer(), shop.Rider()
	c.Mutate("profileUpdate(nickname: ?)", privateText).OK()
	c.Mutate(`phoneBind(code: "13900139000")`).OK()
	address := object{"contact": privateText, "phone": shoptest.Phone, "detail": privateText}
	c.Mutate("addressUpdate(id: ?, input: ?)", c.AddressID, address).OK()
	c.Mutate("cartAdd(productId: ?)", belly.ID).OK()
	cancelled := c.Order(belly.Times(1)).Pay()
	shop.WeChat.SetUserAccountAbnormal(true)
	c.Mutate("orderCancel(orderNo: ?, reason: ?)", cancelled.No, privateText).OK()
	shop.Work()
	shop.WeChat.SetUserAccountAbnormal(false)
	shop.Owner.Mutate("refundRetry(id: ?)", cancelled.Get("refunds { id }").Text("refunds.0.id")).OK()

	o := c.Order(belly.Times(2)).Pay()
	notes := object{"remark": privateText, "staffNote": "内部" + privateText}
	shop.Owner.Mutate("orderUpdate(orderNo: ?, version: 2, input: ?)", o.No, notes).OK()
	task := o.Pack().TaskID()
	rider.Mutate("deliveryTaskClaim(id: ?)", task).OK()
	rider.Mutate("deliveryTaskPickUp(id: ?)", task).OK()
	rider.Mutate("deliveryTaskDeliver(id: ?, imageIds: [?])", task, rider.Upload("DELIVERY")).OK()

	afterSale := o.TryAfterSale(object{"reason": privateText, "lines": []object{o.Units(0, 1)}}).OK().Text("afterSale.id")
	c.Mutate("afterSaleReply(id: ?, text: ?)", afterSale, privateText).OK()
	shop.ApproveAfterSale(afterSale).OK()
	input := object{"orderNo": o.No, "lineId": o.LineIDs[0], "rating": 4, "text": privateText}
	review := c.Mutate("reviewCreate(input: ?) { review { id } }", input).OK()
	shop.Owner.Mutate(`reviewReply(id: ?, text: "谢谢")`, review.Text("review.id")).OK()
	c.Upload("AVATAR")
	shop.Work()
	return c, o
}

// rowsWith counts the rows, in any table, that hold text.
func rowsWith(shop *shoptest.Shop, text string) int {
	return shop.Count(`
		SELECT count(*)
		FROM pg_tables t, LATERAL query_to_xml(format('SELECT * FROM %I', t.tablename), false, false, '') x
		WHERE t.schemaname = 'public' AND strpos(x::text, $1) > 0`, text)
}

func TestACustomerExportsTheirOwnData(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	c, o := customerWithData(shop)
	shop.Customer().Order(shop.Product(100, 1).Times(1))

	data := gjson.Parse(c.Query("myData").OK().String())
	for path, want := range map[string]string{
		"profile.nickname":   privateText,
		"profile.openid":     wechatsim.OpenID(c.Code),
		"phoneNumbers|@ugly": `["13800138000","13900139000"]`,
		"addresses.0.detail": privateText,
		"cart.0.quantity":    "1",
		"reviews.0.text":     privateText,
		"files.#":            "1",

		"orders.#":                             "2",
		"orders.1.orderNo":                     o.No,
		"orders.1.total":                       "5160",
		"orders.1.lines.0.quantity":            "2",
		"orders.1.refunds.0.amount":            "2580",
		"orders.1.afterSales.0.replies.0.text": privateText,
		"orders.1.staffNote":                   "",
	} {
		if got := data.Get(path).String(); got != want {
			t.Errorf("%s = %q, want %q", path, got, want)
		}
	}
}

func TestClosingAnAccountLeavesTheMoneyAndNothingOfThePerson(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	c, o := customerWithData(shop)
	const figures = `dailyClose(from: "2026-03-10", to: "2026-03-10") { receipts refunds }`

	c.Mutate("accountClose").Refused("WRONG_STATE")
	c.Mutate("orderComplete(orderNo: ?)", o.No).OK()
	if rowsWith(shop, privateText) < 6 {
		t.Fatal("the search of the database does not find what is there")
	}
	c.Mutate("accountClose").OK()
	shop.Work()

	for _, text := range []string{privateText, wechatsim.OpenID(c.Code), "138****8000"} {
		if n := rowsWith(shop, text); n != 0 {
			t.Errorf("%d tables still hold %q", n, text)
		}
	}
	links := shop.Count("SELECT count(*) FROM asset_links")
	uploaded := shop.Count("SELECT count(*) FROM assets WHERE uploader_id = $1", c.ID)
	if n := links + uploaded; n != 0 {
		t.Errorf("%d files are still theirs, or on their orders", n)
	}
	c.Query("me { id }").Refused("UNAUTHENTICATED")
	o.Get("total refunded address { phone } customer { status phone }").Has(
		"total", 5160, "refunded", 2580, "address", nil, "customer", object{"status": "CLOSED", "phone": nil})
	shop.Owner.Query(figures).Has("0", object{"receipts": 7740, "refunds": 5160})
	shop.Owner.Query(`orders(filter: { phone: "8000" }) { totalCount }`).Has("totalCount", 0)
	shop.Owner.Mutate(`customerStatusSet(id: ?, status: ACTIVE, reason: "恢复")`, c.ID).Refused("WRONG_STATE")

	token := shop.Anyone.Mutate("customerLogin(code: ?) { session { accessToken } }", c.Code).
		OK().Text("session.accessToken")
	shop.WithToken(token).Query("orders { totalCount }").Has("totalCount", 0)
}

func TestAnAccountStaysOpenWhileMoneyIsOwed(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	c := shop.Customer()
	shop.WeChat.SetBalanceShort(true)
	c.Order(shop.Product(2580, 1).Times(1)).Pay().Cancel()
	c.Mutate("accountClose").Refused("WRONG_STATE")

	shop.WeChat.SetBalanceShort(false)
	shop.AdvanceAndWork(10 * time.Minute)
	c.Mutate("accountClose").OK()
}
