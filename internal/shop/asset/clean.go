package asset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"larder/db"
	"larder/internal/platform/blob"
	"larder/internal/platform/photo"
	"larder/internal/shop"
)

const (
	// Avatars were once public, so a CDN may have access to the folder that they had then. Cleaning moves them out of it.
	avatarFolder       = "private-avatars"
	publicAvatarFolder = "avatars"

	cleanedPerRun = 1000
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
	keys, err := s.env.DB.AssetsUnchecked(ctx, cleanedPerRun)
	if err != nil {
		return err
	}
	for _, key := range keys {
		_, err := s.findClean(ctx, key)
		if errors.Is(err, pgx.ErrNoRows) || errors.Is(err, blob.ErrNotFound) {
			continue
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// findClean returns the asset that has or had a key, and first cleans its file if that is unchecked.
func (s *Service) findClean(ctx context.Context, key string) (db.Asset, error) {
	keys := []string{key, CurrentKey(key)}
	found, err := s.env.DB.AssetByKey(ctx, keys)
	if err != nil {
		return found, err
	}
	if found.Metadata != db.AssetMetadataUnchecked {
		return found, nil
	}
	release, err := s.acquireFileSlot(ctx, found.UploaderID)
	if err != nil {
		return found, err
	}
	defer release()
	// Another request may have cleaned it while this one waited.
	found, err = s.env.DB.AssetByKey(ctx, keys)
	if err != nil {
		return found, err
	}
	if found.Metadata != db.AssetMetadataUnchecked {
		return found, nil
	}
	if err := s.clean(ctx, found); err != nil {
		return found, fmt.Errorf("clean %s: %w", found.Key, err)
	}
	return s.env.DB.AssetByKey(ctx, keys)
}

// clean strips a file's metadata. It rewrites the file under its own key, so that its addresses, and the backups
// that name it, stay valid. It is safe to repeat, and to run on several machines at once: they write the same bytes.
func (s *Service) clean(ctx context.Context, original db.Asset) error {
	key := CurrentKey(original.Key)
	stored, err := s.read(ctx, original.Key, MaxBytes)
	if errors.Is(err, blob.ErrNotFound) && key != original.Key {
		stored, err = s.read(ctx, key, MaxBytes) // it has moved, and then the database was restored
	}
	if err != nil {
		return err
	}
	file := checkedFile{format: "pdf", content: stored}
	if original.ContentType != contentTypes["pdf"] {
		file, err = cleanPicture(ctx, stored)
		if err != nil {
			return err
		}
	}

	changed := !bytes.Equal(file.content, stored)
	if changed || key != original.Key {
		if err := s.put(ctx, key, file); err != nil {
			return err
		}
	}
	row := db.AssetMarkCleanedParams{
		ID:          original.ID,
		Key:         key,
		ContentType: contentTypes[file.format],
		Bytes:       len(file.content),
		Width:       file.width,
		Height:      file.height,
		Metadata:    db.AssetMetadataNone,
	}
	if changed || row.Bytes != original.Bytes {
		row.Metadata = db.AssetMetadataRemoved
	}
	return s.env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		if err := tx.AssetMarkCleaned(ctx, row); err != nil {
			return err
		}
		if key == original.Key {
			return nil
		}
		return discard(ctx, tx, []string{original.Key})
	})
}

// Cleaned returns what cleaning makes of a picture that was stored with its metadata.
// The error is [blob.ErrNotFound] if it is no picture.
func Cleaned(ctx context.Context, stored []byte) ([]byte, error) {
	file, err := cleanPicture(ctx, stored)
	return file.content, err
}

// cleanPicture strips a stored picture's metadata and turns it upright. It is too late to refuse the picture,
// so one that cannot be rotated keeps its orientation tag, with which viewers rotate it.
func cleanPicture(ctx context.Context, stored []byte) (checkedFile, error) {
	stripped, err := photo.Strip(stored)
	if err != nil {
		// What is stored there is not the file that was confirmed.
		return checkedFile{}, fmt.Errorf("%w: %w", blob.ErrNotFound, err)
	}
	upright, err := stripped.Upright(ctx, MaxBytes)
	if errors.Is(err, photo.ErrTooLarge) || errors.Is(err, photo.ErrDamaged) {
		return pictureFile(stripped), nil
	}
	return pictureFile(upright), err
}
