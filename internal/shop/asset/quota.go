package asset

import (
	"context"
	"fmt"

	"larder/db"
	"larder/internal/shop"
)

const (
	// maxUnattached is how many unused forms and files a customer or a rider may have.
	maxUnattached = 100
	// Anyone can open an account, and an order that is cancelled costs nothing.
	// So a customer has a fixed amount of storage, and earns more only by receiving orders.
	freeBytes     = 200 << 20
	bytesPerOrder = 100 << 20
)

var (
	errManyUnattached = shop.Refuse(shop.LimitReached,
		"未使用的文件太多，请明天再试",
		"You have too many files that were never used. Try again tomorrow.")
	errManyBytes = shop.Refuse(shop.LimitReached,
		"你上传的文件已达 %d MB 的上限。请稍后再试，或联系商家",
		"Your files have reached their limit of %d MB. Try again later, or ask the shop.")
)

// checkQuota refuses a customer or a rider who may not have one more form of maxBytes.
func checkQuota(ctx context.Context, tx *shop.Tx, maxBytes int) error {
	if tx.By.Scope() == nil {
		return nil
	}
	if err := tx.AssetUploaderLock(ctx, tx.By.ID); err != nil {
		return err
	}
	unattached, err := tx.AssetCountUnattached(ctx, tx.By.ID)
	if err != nil {
		return err
	}
	if unattached >= maxUnattached {
		return errManyUnattached
	}
	if tx.By.Role != shop.Customer {
		return nil
	}

	used, err := usedBytes(ctx, tx)
	if err != nil {
		return fmt.Errorf("add up the customer's files: %w", err)
	}
	received, err := tx.AssetCountReceivedOrders(ctx, tx.By.ID)
	if err != nil {
		return err
	}
	allowed := freeBytes + received*bytesPerOrder
	if used+int64(maxBytes) > allowed {
		return errManyBytes.With(allowed >> 20)
	}
	return nil
}

// usedBytes counts a form as the largest file that it takes. That holds for a
// confirmed form too until it has expired, since it can be posted again.
func usedBytes(ctx context.Context, tx *shop.Tx) (int64, error) {
	endedBefore := tx.Now.Add(-lastPostWithin)
	usage, err := tx.AssetUsage(ctx, db.AssetUsageParams{UploaderID: tx.By.ID, FormsEndedBefore: endedBefore})
	if err != nil {
		return 0, err
	}
	var used int64
	for _, row := range usage {
		used += row.Bytes + row.Forms*int64(purposes[row.Purpose].maxBytes)
	}
	return used, nil
}
