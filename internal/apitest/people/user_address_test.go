package people_test

import (
	"fmt"
	"maps"
	"testing"

	"larder/internal/dev/shoptest"
)

var office = object{"contact": "王", "phone": "139 0013 9000", "detail": "公司"}

func TestACustomerHasOneDefaultAddress(t *testing.T) {
	t.Parallel()
	buyer := shoptest.New(t).Customer()
	const book = "me { addresses { id isDefault } }"
	added := buyer.Mutate("addressCreate(input: ?) { address { id phone isDefault } }", office).
		Has("address.phone", "13900139000", "address.isDefault", false)
	id := added.Text("address.id")
	buyer.Query(book).Has("addresses.#.id", []string{buyer.AddressID, id}, "addresses.#.isDefault", []bool{true, false})

	buyer.Mutate("addressUpdate(id: ?, input: ?)", id, office.With(object{"isDefault": true})).OK()
	buyer.Query(book).Has("addresses.#.id", []string{id, buyer.AddressID}, "addresses.#.isDefault", []bool{true, false})

	buyer.Mutate("addressDelete(id: ?)", buyer.AddressID).OK()
	buyer.Mutate("addressDelete(id: ?)", buyer.AddressID).Refused("NOT_FOUND", "id")
	buyer.Query(book).Has("addresses.#.id", []string{id})
}

func TestConcurrentRequestsStopAtTwentyAddresses(t *testing.T) {
	t.Parallel()
	buyer := shoptest.New(t).Customer()
	codes := shoptest.Concurrently(25, func(i int) shoptest.Response {
		address := office.With(object{"isDefault": true, "detail": fmt.Sprint(i, " 楼")})
		return buyer.Mutate("addressCreate(input: ?)", address)
	})
	if want := map[string]int{"": 19, "LIMIT_REACHED": 6}; !maps.Equal(codes, want) {
		t.Errorf("responses = %v, want %v", codes, want)
	}
	buyer.Query("me { addresses { isDefault } }").Has("addresses.#(isDefault==true)#|#", 1)
}

func TestAnAddressThatIsSentAgainIsKeptOnce(t *testing.T) {
	t.Parallel()
	buyer := shoptest.New(t).Customer()
	id := buyer.Mutate("addressCreate(input: ?) { address { id } }", office.With(object{"isDefault": true})).
		OK().Text("address.id")
	for range 21 {
		buyer.Mutate("addressCreate(input: ?) { address { id isDefault } }", office).
			Has("address.id", id, "address.isDefault", true)
	}
	for _, other := range []object{
		{"phone": "13900139001"},
		{"contact": "李"},
		{"location": object{"lat": 31.2, "lng": 121.4}},
	} {
		buyer.Mutate("addressCreate(input: ?)", office.With(other)).OK()
	}
	buyer.Query("me { addresses { id } }").Has("addresses.#", 5)
}
