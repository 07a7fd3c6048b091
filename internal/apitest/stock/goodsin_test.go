package stock_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestABatchComesInWholeWithItsTraceOrNotAtAll(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)
	trace := object{
		"farmName":              "青山牧场",
		"farmAddress":           "安吉",
		"breed":                 "黑猪",
		"feed":                  "玉米",
		"slaughteredOn":         "2026-03-10",
		"quarantineCertificate": "0017",
	}
	receipt := object{
		"productId": belly.ID,
		"batchNo":   "B-1",
		"quantity":  8,
		"expiresAt": shop.Now().AddDate(0, 0, 3),
		"supplier":  "青山",
		"trace":     trace,
	}
	receive := func(changes ...object) shoptest.Response {
		return shop.Owner.Mutate(
			"batchReceive(input: ?) { batch { total supplier product { available } trace { farmName } } }",
			receipt.With(changes...),
		)
	}

	receive(object{"trace": trace.With(object{"slaughteredOn": "2026-03-11"})}).
		Refused("INVALID", "input.trace.slaughteredOn")
	receive(object{"expiresAt": shop.Now()}).Refused("INVALID", "input.expiresAt")
	receive(object{"producedOn": "2026-03-14"}).Refused("INVALID", "input.producedOn")
	receive(object{"batchNo": ".."}).Refused("INVALID", "input.batchNo")
	receive(object{"quantity": 0}).Refused("INVALID", "input.quantity")
	shop.Owner.Query("batches { totalCount }").Has("totalCount", 0)

	receive().Has("batch.total", 8, "batch.supplier", "青山", "batch.product.available", 8)
	receive().Refused("TAKEN", "input.batchNo")
	shop.WantStock("B-1", 8, 0)
	shop.Anyone.Query(`trace(batchNo: "B-1") { farmName farmAddress breed feed slaughteredOn quarantineCertificate }`).
		Has("@this", trace)

	receive(object{"batchNo": "B-2", "trace": nil}).Has("batch.trace", nil, "batch.product.available", 16)
	shop.Anyone.Query(`trace(batchNo: "B-2") { farmName }`).Has("@this", nil)
}
