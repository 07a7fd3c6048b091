package asset

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/blob"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/outbox"
)

const (
	// incomingFolder is where forms write. It is never served.
	incomingFolder = "incoming/"

	formTTL = 15 * time.Minute
	// confirmWithin runs from when the form is handed out.
	confirmWithin = time.Hour
	// lastPostWithin is formTTL, and the time that a post which starts at its end may take.
	lastPostWithin = formTTL + 5*time.Minute
)

var (
	errPurpose = shop.Refuse(shop.Invalid,
		"你不能上传这类文件",
		"You cannot upload files for this purpose.").At("purpose")
	errNoUpload = shop.Refuse(shop.NotFound,
		"上传不存在或已过期",
		"There is no such upload, or it has expired.").At("id")
	errNotUploaded = shop.Refuse(shop.WrongState, "文件尚未上传", "The file has not been uploaded yet.").At("id")
)

// An Upload is a signed form that lets a client send one file to storage.
type Upload struct {
	ID uuid.UUID
	blob.Form
	ExpiresAt    time.Time
	MaxBytes     int
	ContentTypes []string
}

func incomingKey(id uuid.UUID) string { return incomingFolder + id.String() }

// Start returns a form with which the actor can upload one file.
func (s *Service) Start(ctx context.Context, by shop.Actor, purpose db.AssetPurpose) (upload Upload, err error) {
	rule := purposes[purpose]
	if !rule.allowsUploader(by) {
		return upload, errPurpose
	}
	upload = Upload{
		ID:           shop.NewID(),
		ExpiresAt:    s.env.Now().Add(formTTL),
		MaxBytes:     rule.maxBytes,
		ContentTypes: rule.contentTypes(),
	}
	upload.Form, err = s.store.Form(ctx, incomingKey(upload.ID), upload.MaxBytes, upload.ExpiresAt)
	if err != nil {
		return upload, fmt.Errorf("sign the upload form: %w", err)
	}
	return upload, s.env.InTx(ctx, by, func(tx *shop.Tx) error {
		if err := checkQuota(ctx, tx, rule.maxBytes); err != nil {
			return err
		}
		row := db.UploadAddParams{ID: upload.ID, Purpose: purpose, UploaderID: by.ID, ConfirmBy: tx.Now.Add(confirmWithin)}
		if err := tx.UploadAdd(ctx, row); err != nil {
			return err
		}
		if err := outbox.Add(ctx, tx, Discard{Key: incomingKey(upload.ID), At: row.ConfirmBy}); err != nil {
			return err
		}
		entry := audit.Entry{Action: "uploadStart", Target: audit.Target("asset", upload.ID), After: row}
		return audit.Record(ctx, tx, entry)
	})
}

// Confirm makes an asset of what the actor has uploaded. It is safe to repeat,
// and after a refusal another file may be sent with the same form.
func (s *Service) Confirm(ctx context.Context, by shop.Actor, id uuid.UUID) (db.Asset, error) {
	upload, err := s.env.DB.UploadGet(ctx, db.UploadGetParams{ID: id, UploaderID: by.ID, Now: s.env.Now()})
	if err == nil {
		err = s.accept(ctx, by, upload)
	}
	confirmed, lookupErr := s.env.DB.AssetGet(ctx, db.AssetGetParams{ID: id, UploaderID: by.ID})
	if lookupErr == nil {
		return confirmed, nil // even if this call failed: another may have confirmed the upload, and removed it
	}
	if shop.IfMissing(err, nil) != nil {
		return confirmed, err
	}
	return confirmed, shop.IfMissing(lookupErr, errNoUpload)
}

// accept stores the very bytes that it has checked, since the form may still be used to replace the upload.
func (s *Service) accept(ctx context.Context, by shop.Actor, upload db.AssetUpload) error {
	release, err := s.acquireFileSlot(ctx, by.ID)
	if err != nil {
		return err
	}
	defer release()
	rule := purposes[upload.Purpose]
	content, err := s.read(ctx, incomingKey(upload.ID), rule.maxBytes+1)
	if errors.Is(err, blob.ErrNotFound) {
		return errNotUploaded
	}
	if err != nil {
		return err
	}
	file, err := rule.inspect(ctx, content)
	if err != nil {
		return shop.RefusalsAt(err, "id")
	}

	row := db.AssetAddParams{
		ID:          upload.ID,
		Purpose:     upload.Purpose,
		UploaderID:  by.ID,
		Key:         rule.folder + "/" + strings.ToLower(rand.Text()) + "." + file.format,
		ContentType: contentTypes[file.format],
		Bytes:       len(file.content),
		Width:       file.width,
		Height:      file.height,
	}
	if err := s.put(ctx, row.Key, file); err != nil {
		return err
	}
	return s.env.InTx(ctx, by, func(tx *shop.Tx) error { return addAsset(ctx, tx, row) })
}

// addAsset replaces an upload's row with that of its asset, whose file is already stored.
func addAsset(ctx context.Context, tx *shop.Tx, row db.AssetAddParams) error {
	deleted, err := tx.UploadDelete(ctx, row.ID)
	if err != nil {
		return err
	}
	if deleted == 0 {
		return nil // another call was faster, and this call's file will be discarded
	}
	row.CreatedAt = tx.Now
	row.KeptUntil = new(tx.Now.Add(unattachedRetention))
	if err := tx.AssetAdd(ctx, row); err != nil {
		return err
	}
	// The uploaded file still has its metadata, so it is removed now. The form can be posted
	// again, so its key is removed once more when the quota stops counting the form.
	incoming := incomingKey(row.ID)
	now := Discard{Key: incoming, At: tx.Now}
	later := Discard{Key: incoming, At: tx.Now.Add(lastPostWithin)}
	if err := outbox.Add(ctx, tx, now, later); err != nil {
		return fmt.Errorf("schedule the removal of the upload: %w", err)
	}
	return audit.Record(ctx, tx, audit.Entry{Action: "uploadConfirm", Target: audit.Target("asset", row.ID), After: row})
}
