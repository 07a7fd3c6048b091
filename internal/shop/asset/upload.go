package asset

import (
	"context"
	"crypto/rand"
	"errors"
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

	formLife = 15 * time.Minute
	// confirmWithin runs from when the form is handed out.
	confirmWithin = time.Hour
	// lastPostWithin is formLife, and the time that a post which starts at its end may take.
	lastPostWithin = formLife + 5*time.Minute
)

var (
	errPurpose  = shop.Refuse(shop.Invalid, "你不能上传这类文件", "You cannot upload files for this purpose.").At("purpose")
	errNoUpload = shop.Refuse(shop.NotFound, "上传不存在或已过期", "There is no such upload, or it has expired.").At("id")
	errNotThere = shop.Refuse(shop.WrongState, "文件尚未上传", "The file has not been uploaded yet.").At("id")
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
	return up, s.env.InTx(ctx, by, func(tx *shop.Tx) error {
		if err := checkQuota(ctx, tx, r.maxBytes); err != nil {
			return err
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
	a, lookupErr := s.env.DB.AssetGet(ctx, db.AssetGetParams{ID: id, UploaderID: by.ID})
	if lookupErr == nil {
		return a, nil // even if this call failed: another may have confirmed the upload, and removed it
	}
	if shop.IfMissing(err, nil) != nil {
		return a, err
	}
	return a, shop.IfMissing(lookupErr, errNoUpload)
}

// accept stores the very bytes that it has checked, since the form may still be used to replace the upload.
func (s *Service) accept(ctx context.Context, by shop.Actor, up db.AssetUpload) error {
	done, err := s.waitForTurn(ctx, by.ID)
	if err != nil {
		return err
	}
	defer done()
	r := purposes[up.Purpose]
	content, err := s.read(ctx, incomingKey(up.ID), r.maxBytes+1)
	if errors.Is(err, blob.ErrNotFound) {
		return errNotThere
	}
	if err != nil {
		return err
	}
	file, err := r.inspect(ctx, content)
	if err != nil {
		return shop.RefusalsAt(err, "id")
	}

	a := db.AssetAddParams{
		ID: up.ID, Purpose: up.Purpose, UploaderID: by.ID, Key: r.folder + "/" + strings.ToLower(rand.Text()) + "." + file.format,
		ContentType: contentTypes[file.format], Bytes: len(file.content), Width: file.width, Height: file.height,
	}
	if err := s.put(ctx, a.Key, file); err != nil {
		return err
	}
	return s.env.InTx(ctx, by, func(tx *shop.Tx) error {
		if deleted, err := tx.UploadDelete(ctx, up.ID); err != nil || deleted == 0 {
			return err // another call was faster, and this copy will be discarded
		}
		a.CreatedAt, a.KeptUntil = tx.Now, new(tx.Now.Add(keepLoose))
		if err := tx.AssetAdd(ctx, a); err != nil {
			return err
		}
		// The upload goes now, with its metadata. So does any that is posted later, when the quota stops counting the form.
		incoming := incomingKey(up.ID)
		if err := outbox.Add(ctx, tx, Discard{Key: incoming, At: tx.Now}, Discard{Key: incoming, At: tx.Now.Add(lastPostWithin)}); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Entry{Action: "uploadConfirm", Target: audit.Target("asset", a.ID), After: a})
	})
}
