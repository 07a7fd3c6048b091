package asset

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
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
	formLife = 15 * time.Minute
	// confirmWithin runs from when the form is handed out.
	confirmWithin = time.Hour
	// maxLoose is how many unused forms and files a customer or a rider may have.
	maxLoose = 100
)

var (
	errPurpose   = shop.Refuse(shop.Invalid, "你不能上传这类文件", "You cannot upload files for this purpose.").At("purpose")
	errManyLoose = shop.Refuse(shop.LimitReached, "未使用的文件太多，请明天再试", "You have too many files that were never used. Try again tomorrow.")
	errNoUpload  = shop.Refuse(shop.NotFound, "上传不存在或已过期", "There is no such upload, or it has expired.").At("id")
	errNotThere  = shop.Refuse(shop.WrongState, "文件尚未上传", "The file has not been uploaded yet.").At("id")
)

// An Upload is leave to send one file to storage.
type Upload struct {
	ID uuid.UUID
	blob.Form
	ExpiresAt    time.Time
	MaxBytes     int
	ContentTypes []string
}

func incomingKey(id uuid.UUID) string { return "incoming/" + id.String() }

// Start hands out a form.
func (s *Service) Start(ctx context.Context, by shop.Actor, purpose db.AssetPurpose) (up Upload, err error) {
	r := purposes[purpose]
	if !r.admits(by) {
		return up, errPurpose
	}
	up = Upload{ID: shop.NewID(), ExpiresAt: s.env.Now().Add(formLife), MaxBytes: r.maxBytes, ContentTypes: r.contentTypes()}
	if up.Form, err = s.store.Form(ctx, incomingKey(up.ID), up.MaxBytes, up.ExpiresAt); err != nil {
		return up, err
	}
	return up, s.env.Do(ctx, by, func(tx *shop.Tx) error {
		if by.Scope() != nil {
			// Without a lock, calls made at once may pass the limit by a few, which does no harm.
			if loose, err := tx.AssetCountLoose(ctx, by.ID); err != nil {
				return err
			} else if loose >= maxLoose {
				return errManyLoose
			}
		}
		row := db.UploadAddParams{ID: up.ID, Purpose: purpose, UploaderID: by.ID, ConfirmBy: tx.Now.Add(confirmWithin)}
		if err := tx.UploadAdd(ctx, row); err != nil {
			return err
		}
		if err := outbox.Add(ctx, tx, Discard{Key: incomingKey(up.ID), At: row.ConfirmBy}); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Entry{Action: "uploadStart", Target: audit.Target("asset", up.ID), After: row})
	})
}

// Confirm makes an asset of what the actor has uploaded. It is safe to repeat,
// and after a refusal another file may be sent with the same form.
func (s *Service) Confirm(ctx context.Context, by shop.Actor, id uuid.UUID) (db.Asset, error) {
	up, err := s.env.DB.UploadGet(ctx, db.UploadGetParams{ID: id, UploaderID: by.ID, Now: s.env.Now()})
	if err == nil {
		err = s.accept(ctx, by, up)
	}
	if shop.IfMissing(err, nil) != nil {
		return db.Asset{}, err
	}
	a, err := s.env.DB.AssetGet(ctx, db.AssetGetParams{ID: id, UploaderID: by.ID})
	return a, shop.IfMissing(err, errNoUpload)
}

// accept stores the very bytes that it has checked, since the form may still be used to replace the upload.
func (s *Service) accept(ctx context.Context, by shop.Actor, up db.AssetUpload) error {
	select {
	case s.checking <- struct{}{}:
		defer func() { <-s.checking }()
	case <-ctx.Done():
		return ctx.Err()
	}
	r := purposes[up.Purpose]
	content, err := s.read(ctx, incomingKey(up.ID), r.maxBytes+1)
	if err != nil {
		return err
	}
	found, refusal := r.inspect(content)
	if refusal != nil {
		return refusal.At("id")
	}

	a := db.AssetAddParams{
		ID: up.ID, Purpose: up.Purpose, UploaderID: by.ID, Key: r.folder + "/" + strings.ToLower(rand.Text()) + "." + found.format,
		ContentType: contentTypes[found.format], Bytes: len(content), Width: found.width, Height: found.height,
	}
	if err := s.env.Do(ctx, by, func(tx *shop.Tx) error {
		return outbox.Add(ctx, tx, Discard{Key: a.Key, At: tx.Now.Add(confirmWithin)})
	}); err != nil {
		return err
	}
	if err := s.store.Put(ctx, a.Key, a.ContentType, content); err != nil {
		return err
	}
	return s.env.Do(ctx, by, func(tx *shop.Tx) error {
		if deleted, err := tx.UploadDelete(ctx, up.ID); err != nil || deleted == 0 {
			return err // another call was faster, and this copy will be discarded
		}
		a.CreatedAt, a.KeptUntil = tx.Now, new(tx.Now.Add(keepLoose))
		if err := tx.AssetAdd(ctx, a); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Entry{Action: "uploadConfirm", Target: audit.Target("asset", a.ID), After: a})
	})
}

func (s *Service) read(ctx context.Context, key string, limit int) ([]byte, error) {
	file, err := s.store.Open(ctx, key)
	if errors.Is(err, blob.ErrNotFound) {
		return nil, errNotThere
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, int64(limit)))
}
