package asset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"larder/db"
	"larder/internal/platform/blob"
	"larder/internal/platform/photo"
	"larder/internal/shop"
)

const (
	// Avatars were once public, so a CDN may have access to the folder that they had then. Cleaning moves them out of it.
	avatarFolder       = "private-avatars"
	publicAvatarFolder = "avatars"

	cleanedPerTurn = 1000
)

// CurrentKey returns the key that a file has once it has been cleaned.
func CurrentKey(key string) string {
	if name, isOld := strings.CutPrefix(key, publicAvatarFolder+"/"); isOld {
		return avatarFolder + "/" + name
	}
	return key
}

// CleanStored cleans some of the files that were stored with their metadata. Any that storage lacks stay unchecked,
// in case they come back from a backup.
func (s *Service) CleanStored(ctx context.Context) error {
	keys, err := s.env.DB.AssetsUnchecked(ctx, cleanedPerTurn)
	if err != nil {
		return err
	}
	for _, key := range keys {
		_, err := s.findClean(ctx, key)
		if shop.IfMissing(err, nil) != nil && !errors.Is(err, blob.ErrNotFound) {
			return err
		}
	}
	return nil
}

// findClean returns the asset that has or had a key, and first cleans its file if that is unchecked.
func (s *Service) findClean(ctx context.Context, key string) (db.Asset, error) {
	keys := []string{key, CurrentKey(key)}
	a, err := s.env.DB.AssetByKey(ctx, keys)
	if err != nil || a.Metadata != db.AssetMetadataUnchecked {
		return a, err
	}
	done, err := s.waitForTurn(ctx, a.UploaderID)
	if err != nil {
		return a, err
	}
	defer done()
	// Whoever had the turn before may have cleaned it.
	a, err = s.env.DB.AssetByKey(ctx, keys)
	if err != nil || a.Metadata != db.AssetMetadataUnchecked {
		return a, err
	}
	if err := s.clean(ctx, a); err != nil {
		return a, fmt.Errorf("clean %s: %w", a.Key, err)
	}
	return s.env.DB.AssetByKey(ctx, keys)
}

// clean rewrites a file under its own key, so that its addresses, and the backups that name it, stay valid.
// It is safe to repeat, and to run on several machines at once: they write the same bytes.
func (s *Service) clean(ctx context.Context, a db.Asset) error {
	key := CurrentKey(a.Key)
	stored, err := s.read(ctx, a.Key, MaxBytes)
	if errors.Is(err, blob.ErrNotFound) && key != a.Key {
		stored, err = s.read(ctx, key, MaxBytes) // it has moved, and then the database was restored
	}
	if err != nil {
		return err
	}
	file := checkedFile{format: "pdf", content: stored}
	if a.ContentType != contentTypes["pdf"] {
		if file, err = cleanPicture(ctx, stored); err != nil {
			return err
		}
	}

	changed := !bytes.Equal(file.content, stored)
	if changed || key != a.Key {
		if err := s.put(ctx, key, file); err != nil {
			return err
		}
	}
	row := db.AssetMarkCleanedParams{
		ID: a.ID, Key: key, ContentType: contentTypes[file.format], Bytes: len(file.content),
		Width: file.width, Height: file.height, Metadata: db.AssetMetadataNone,
	}
	if changed || row.Bytes != a.Bytes {
		row.Metadata = db.AssetMetadataRemoved
	}
	return s.env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		if err := tx.AssetMarkCleaned(ctx, row); err != nil {
			return err
		}
		if key == a.Key {
			return nil
		}
		return discard(ctx, tx, []string{a.Key})
	})
}

// Cleaned returns what cleaning makes of a picture that was stored with its metadata.
// The error is [blob.ErrNotFound] if it is no picture.
func Cleaned(ctx context.Context, stored []byte) ([]byte, error) {
	file, err := cleanPicture(ctx, stored)
	return file.content, err
}

// cleanPicture cannot refuse as an upload can. A picture that cannot be rotated keeps the one tag with which viewers do that.
func cleanPicture(ctx context.Context, stored []byte) (checkedFile, error) {
	stripped, err := photo.Strip(stored)
	if err != nil {
		return checkedFile{}, fmt.Errorf("%w: %w", blob.ErrNotFound, err) // what lies there is not the file that was confirmed
	}
	upright, err := stripped.Upright(ctx, MaxBytes)
	if errors.Is(err, photo.ErrTooLarge) || errors.Is(err, photo.ErrDamaged) {
		return pictureFile(stripped), nil
	}
	return pictureFile(upright), err
}
