package people_test

import (
	"encoding/base64"
	"encoding/hex"
	"testing"

	"github.com/jackc/pgx/v5"

	"larder/internal/dev/shoptest"
)

func TestNoTableHoldsAPhoneNumberInTheClear(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	buyer.Mutate("phoneBind(code: ?)", shoptest.Phone).OK()
	order := buyer.Order(shop.Product(2580, 5).Times(1)).Pay().Pack().Deliver(shop.Rider())
	shop.ApproveAfterSale(order.OpenAfterSale()).OK()
	shop.Work()

	found, err := shop.App.Pool.Query(t.Context(), "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'")
	shop.Must(err)
	tables, err := pgx.CollectRows(found, pgx.RowTo[string])
	shop.Must(err)
	holding := func(pattern string) (names []string) {
		for _, table := range tables {
			if shop.Count("SELECT count(*) FROM "+table+" r WHERE r::text ~ $1", pattern) > 0 {
				names = append(names, table)
			}
		}
		return names
	}
	number := []byte(shoptest.Phone)
	spellings := shoptest.Phone + "|" + hex.EncodeToString(number) + "|" + base64.StdEncoding.EncodeToString(number[:9])
	if names := holding(spellings); names != nil {
		t.Errorf("the number is readable in %v", names)
	}
	if holding(`138\*{4}8000`) == nil {
		t.Error("the search does not even find the rider's masked number")
	}

	const snapshot = "order(orderNo: ?) { address { phone } }"
	buyer.Query(snapshot, order.No).Has("address.phone", shoptest.Phone)
	shop.Staff("ORDERS", "CUSTOMERS").Query(snapshot, order.No).Has("address.phone", shoptest.Phone)
	shop.Staff("ORDERS").Query(snapshot, order.No).Has("address.phone", "138****8000")
}

func TestStaffFindACustomerByPhoneInAnySpelling(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	buyer.Mutate("phoneBind(code: ?)", "+86"+shoptest.Phone).OK()
	shop.Customer().Mutate(`phoneBind(code: "13900139000")`).OK()

	for _, typed := range []string{"13800138000", "138 0013 8000", "+86 13800138000", "１３８００１３８０００"} {
		shop.Owner.Query("customers(phone: ?) { totalCount nodes { id } }", typed).
			Has("totalCount", 1, "nodes.#.id", []string{buyer.ID})
	}
	shop.Owner.Query(`customers(phone: "13700137000") { totalCount }`).Has("totalCount", 0)
	shop.Owner.Query(`customers(phone: "138") { totalCount }`).Refused("GRAPHQL_VALIDATION_FAILED")
}
