package asset

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

var (
	errManyFiles = shop.Refuse(shop.Invalid, "最多 %d 个文件", "This may list at most %d files.")
	errNoFile    = shop.Refuse(shop.NotFound,
		"文件不存在，或上传尚未确认",
		"There is no such file, or its upload was not confirmed.")
	errOtherPurpose = shop.Refuse(shop.Invalid, "该文件是为其他用途上传的", "This file was uploaded for another purpose.")
	errListedTwice  = shop.Refuse(shop.Invalid, "文件不能重复", "This file is listed twice.")
	errUsed         = shop.Refuse(shop.Taken, "该文件已用于别处", "This file is in use elsewhere.")
)

// Attach makes assetIDs, in their order, the subject's files of that purpose,
// and detaches any others. The caller holds the subject's lock, or has just
// added it. A refusal's path is the index of the id at fault: see [shop.RefusalsAt].
func Attach(
	ctx context.Context, tx *shop.Tx, purpose db.AssetPurpose, subjectID uuid.UUID, assetIDs []uuid.UUID,
) error {
	rule := purposes[purpose]
	if len(assetIDs) > rule.maxFiles {
		return errManyFiles.With(rule.maxFiles)
	}
	before, err := tx.AssetLinksDelete(ctx, db.AssetLinksDeleteParams{Purpose: purpose, SubjectID: subjectID})
	if err != nil {
		return err
	}
	if len(assetIDs) > 0 {
		if err := checkUsable(ctx, tx, purpose, assetIDs, before); err != nil {
			return err
		}
		links := db.AssetLinksAddParams{Purpose: purpose, SubjectID: subjectID, IDs: assetIDs}
		if err := tx.AssetLinksAdd(ctx, links); err != nil {
			return shop.IfDuplicate(err, errUsed)
		}
	}
	detached := slices.DeleteFunc(before, func(id uuid.UUID) bool { return slices.Contains(assetIDs, id) })
	if len(detached) == 0 {
		return nil
	}
	return tx.AssetsSetKeptUntil(ctx, db.AssetsSetKeptUntilParams{IDs: detached, Until: tx.Now.Add(unattachedRetention)})
}

// checkUsable refuses the first of ids that the actor cannot attach. Files that
// the subject had may stay, whoever sent them.
func checkUsable(ctx context.Context, tx *shop.Tx, purpose db.AssetPurpose, ids, had []uuid.UUID) error {
	found, err := tx.AssetsLockShared(ctx, ids)
	if err != nil {
		return err
	}
	rule := purposes[purpose]
	var used []uuid.UUID
	if rule.once {
		used, err = tx.AssetsLinked(ctx, ids)
		if err != nil {
			return err
		}
	}
	assets := rows.Index(found, func(a db.Asset) uuid.UUID { return a.ID })
	for i, id := range ids {
		file, exists := assets[id]
		fileRule := purposes[file.Purpose]
		isShared := fileRule.shared && fileRule.allowsUploader(tx.By)
		usable := file.UploaderID == tx.By.ID || isShared || slices.Contains(had, id)
		switch {
		case !exists || !usable:
			return errNoFile.At(i)
		case file.Purpose != purpose:
			return errOtherPurpose.At(i)
		case slices.Contains(ids[:i], id):
			return errListedTwice.At(i)
		case slices.Contains(used, id):
			return errUsed.At(i)
		}
	}
	return nil
}

// Attached returns the ids of a subject's files of that purpose, in their order.
func Attached(ctx context.Context, tx *shop.Tx, purpose db.AssetPurpose, subjectID uuid.UUID) ([]uuid.UUID, error) {
	found, err := tx.AssetsBySubject(ctx, db.AssetsBySubjectParams{Purpose: purpose, SubjectIDs: []uuid.UUID{subjectID}})
	return rows.Map(found, func(row db.AssetsBySubjectRow) uuid.UUID { return row.Asset.ID }), err
}
