package stock_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func adjustBatch(shop *shoptest.Shop, batchNo string, delta int, key string) shoptest.Response {
	return shop.Owner.Mutate(
		`batchAdjust(input: {batchNo: ?, delta: ?, reason: "盘点", idempotencyKey: ?})`, batchNo, delta, key,
	)
}

func TestAnAdjustmentIsPostedOnceAndNeverGoesBelowZero(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 10)
	shop.Customer().Order(belly.Times(4))

	codes := shoptest.Concurrently(5, func(int) shoptest.Response {
		return adjustBatch(shop, belly.BatchNo, -2, "count")
	})
	if codes[""] != 5 {
		t.Errorf("responses = %v, want 5 alike", codes)
	}
	adjustBatch(shop, belly.BatchNo, -3, "count").Refused("KEY_REUSED", "input.idempotencyKey")
	adjustBatch(shop, belly.BatchNo, -9, "loss").Refused("OUT_OF_STOCK", "input.delta")
	adjustBatch(shop, belly.BatchNo, 0, "loss").Refused("INVALID", "input.delta")
	shop.WantStock(belly.BatchNo, 8, 4)
	adjustBatch(shop, belly.BatchNo, -4, "loss").OK()
	shop.WantStock(belly.BatchNo, 4, 4)
}

func TestTheLedgerShowsEveryMovementWithItsBalances(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	buyer.Order(belly.Times(3)).Cancel()
	paid := buyer.Order(belly.Times(2)).Pay().Cancel()
	adjustBatch(shop, belly.BatchNo, -1, "loss").OK()

	const ledger = `batch(batchNo: ?) { movements(first: 4, after: ?) {
		totalCount pageInfo { endCursor hasNextPage }
		nodes { type quantity totalAfter reservedAfter orderNo operator note }
	} }`
	const rows = "movements.nodes.#.[type,quantity,totalAfter,reservedAfter]"
	newest := shop.Owner.Query(ledger, belly.BatchNo, nil).Has(
		rows, [][]any{{"ADJUST", -1, 9, 0}, {"REFUND_ROLLBACK", 2, 10, 0}, {"CONFIRM", 2, 8, 0}, {"LOCK", 2, 10, 2}},
		"movements.totalCount", 7,
		"movements.nodes.0.operator", "Owner", "movements.nodes.0.note", "盘点", "movements.nodes.1.orderNo", paid.No)
	shop.Owner.Query(ledger, belly.BatchNo, newest.Text("movements.pageInfo.endCursor")).Has(
		rows, [][]any{{"RELEASE", 3, 10, 0}, {"LOCK", 3, 10, 3}, {"INBOUND", 10, 10, 0}},
		"movements.pageInfo.hasNextPage", false)
}

func TestARecalledBatchIsNeitherSoldNorPackedAndNamesItsBuyers(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	buyer.Order(belly.Times(1)).Cancel()
	paid := buyer.Order(belly.Times(2)).Pay()

	for _, reason := range []string{"抽检不合格", "again"} {
		const call = "batchRecall(batchNo: ?, reason: ?) { batch { recallReason orders { nodes { orderNo } } } }"
		shop.Owner.Mutate(call, belly.BatchNo, reason).Has(
			"batch.recallReason", "抽检不合格", "batch.orders.nodes.#.orderNo", []string{paid.No})
	}
	shop.Owner.Mutate("orderPack(orderNo: ?)", paid.No).Refused("NOT_ON_SALE")
	paid.Cancel()
	shop.WantStock(belly.BatchNo, 10, 0)
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("OUT_OF_STOCK")
	shop.Anyone.Query("trace(batchNo: ?) { recalled product { available } }", belly.BatchNo).
		Has("recalled", true, "product.available", 0)
}

func TestAnExpiredBatchIsNotPacked(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)
	shop.Batch(belly, 5, shop.Now().Add(3*time.Hour))
	paid := shop.Customer().Order(belly.Times(2)).Pay()

	shop.Advance(3 * time.Hour)
	shop.Owner.Mutate("orderPack(orderNo: ?)", paid.No).Refused("NOT_ON_SALE")
	paid.WantStatus("PAID").Cancel()
	shop.Owner.Query("product(id: ?) { available }", belly.ID).Has("available", 0)
}
