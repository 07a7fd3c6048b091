package inventory

import (
	"context"
	"slices"

	"larder/internal/platform/rows"
	"larder/internal/shop"
)

var errRecalledBefore = shop.Refuse(shop.Taken, "该批次在数据库恢复之前已被召回，不能再入库",
	"This batch was recalled before the database was restored, and cannot be received again.").At("batchNo")

// refuseLostRecall keeps out a recalled batch that a restore has lost, when staff enter the lost deliveries again.
func refuseLostRecall(ctx context.Context, tx *shop.Tx, batchNo string) error {
	recalled, err := tx.JournalLostRecalls(ctx, []string{batchNo})
	if err != nil {
		return err
	}
	if len(recalled) > 0 {
		return errRecalledBefore
	}
	return nil
}

// CheckJournalRecalls does the same for many receipts, before [ReceiveAll]. A refusal's field starts with its receipt's index.
func CheckJournalRecalls(ctx context.Context, tx *shop.Tx, receipts []Receipt) error {
	numbers := rows.Map(receipts, func(in Receipt) string { return in.BatchNo })
	recalled, err := tx.JournalLostRecalls(ctx, numbers)
	if err != nil {
		return err
	}
	var refusals shop.Refusals
	for _, number := range recalled {
		refusals = append(refusals, shop.Refusals{errRecalledBefore}.At(slices.Index(numbers, number))...)
	}
	return refusals.Err()
}
