package inventory

import (
	"context"
	"slices"

	"larder/internal/platform/rows"
	"larder/internal/shop"
)

var errRecalledBefore = shop.Refuse(shop.Taken, "该批次在数据库恢复之前已被召回，不能再入库",
	"This batch was recalled before the database was restored, and cannot be received again.").At("batchNo")

// checkJournalRecall refuses a batch whose recall only the journal knows of. That happens when a restore
// has lost a recalled batch, and staff then enter the lost goods-in again.
func checkJournalRecall(ctx context.Context, tx *shop.Tx, batchNo string) error {
	recalled, err := tx.JournalLostRecalls(ctx, []string{batchNo})
	if err != nil {
		return err
	}
	if len(recalled) > 0 {
		return errRecalledBefore
	}
	return nil
}

// CheckJournalRecalls refuses the receipts whose recall only the journal knows of.
// Call it before [ReceiveAll].
// A refusal's field starts with its receipt's index.
func CheckJournalRecalls(ctx context.Context, tx *shop.Tx, receipts []Receipt) error {
	numbers := rows.Map(receipts, func(in Receipt) string { return in.BatchNo })
	recalled, err := tx.JournalLostRecalls(ctx, numbers)
	if err != nil {
		return err
	}
	var refusals shop.Refusals
	for _, number := range recalled {
		index := slices.Index(numbers, number)
		refusals = append(refusals, errRecalledBefore.At(index))
	}
	return refusals.Err()
}
