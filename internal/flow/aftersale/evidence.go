package aftersale

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/asset"
	"larder/internal/shop/audit"
)

// maxOrderEvidence is how many photos all the after-sales of one order may have together.
const maxOrderEvidence = 27

var (
	errEvidenceClosed = shop.Refuse(shop.WrongState,
		"售后单已处理，不能再修改凭证",
		"Staff have decided on this evidence, so it cannot be changed.")
	errMuchEvidence = shop.Refuse(shop.LimitReached,
		"一个订单的售后单合计最多 %d 张凭证",
		"The after-sales of one order may have at most %d photos together.").With(maxOrderEvidence).At("imageIds")
)

// SetEvidence replaces an after-sale's photos, until staff have decided on it.
func (s *Service) SetEvidence(
	ctx context.Context, by shop.Actor, id uuid.UUID, imageIDs []uuid.UUID,
) (db.AfterSale, error) {
	entry := audit.Entry{Action: "afterSaleImagesSet"}
	return s.change(ctx, by, id, entry, func(tx *shop.Tx, _ db.Order, afterSale *db.AfterSale) error {
		if afterSale.Status != db.AfterSaleStatusApplied {
			return errEvidenceClosed
		}
		return attachEvidence(ctx, tx, id, imageIDs)
	})
}

// attachEvidence replaces an after-sale's photos, within its order's limit. The caller holds the order's lock.
func attachEvidence(ctx context.Context, tx *shop.Tx, afterSaleID uuid.UUID, imageIDs []uuid.UUID) error {
	if err := asset.Attach(ctx, tx, db.AssetPurposeAfterSale, afterSaleID, imageIDs); err != nil {
		return shop.RefusalsAt(err, "imageIds")
	}
	if len(imageIDs) == 0 {
		return nil
	}
	photos, err := tx.AssetCountOrderEvidence(ctx, afterSaleID)
	if err != nil {
		return err
	}
	if photos > maxOrderEvidence {
		return errMuchEvidence
	}
	return nil
}
