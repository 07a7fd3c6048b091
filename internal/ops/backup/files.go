package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"larder/db"
	"larder/internal/platform/blob"
)

// uploadsFolder holds a copy of each uploaded file, as FINGERPRINT/KEY.BYTES.age. So a file
// is copied again when the secret changes, and when the file is cleaned of its metadata.
const uploadsFolder = Folder + "uploads/"

// An upload is an asset's file, as the database describes it.
type upload = db.BackupFileListRow

// A FileReport says what was done with the uploaded files.
type FileReport struct {
	// All counts the files that the database names, and Done those of them that were copied, put back or checked.
	All, Done int
	// Lost has the keys of those with which that could not be done, for lack of a whole file.
	Lost []string
}

// CopyFiles copies the uploaded files that have no copy under the present secret, and removes a copy
// 30 days after the shop has removed its file, when the dumps that name the file have expired.
func (a Archive) CopyFiles(ctx context.Context, database db.DBTX) (report FileReport, err error) {
	key, err := a.publicKey(ctx)
	if err != nil {
		return report, err
	}
	copies, err := a.fileCopies(ctx)
	if err != nil {
		return report, err
	}
	for file, err := range uploads(ctx, database) {
		if err != nil {
			return report, err
		}
		report.All++
		current := a.CurrentKey(file.Key)
		existing := copies[current]
		wanted := copyName(key, current, file.Bytes)
		delete(copies, current)
		if !slices.Contains(existing, wanted) {
			err := a.copyFile(ctx, file, key, len(existing) == 0)
			if errors.Is(err, ErrDamaged) {
				report.Lost = append(report.Lost, file.Key)
				continue // any earlier copy stays
			}
			if err != nil {
				return report, fmt.Errorf("copy %s: %w", file.Key, err)
			}
			report.Done++
		}
		replaced := slices.DeleteFunc(existing, func(name string) bool { return name == wanted })
		if err := a.deleteAll(ctx, replaced); err != nil {
			return report, err
		}
	}
	if err := a.expireCopies(ctx, database, copies); err != nil {
		return report, fmt.Errorf("remove the copies of removed files: %w", err)
	}
	return report, MarkSucceeded(ctx, database, FilesJob, a.Now())
}

func copyName(key publicKey, fileKey string, size int) string {
	return fmt.Sprintf("%s%s/%s.%d%s", uploadsFolder, key.Secret, fileKey, size, encryptedSuffix)
}

// copyFile refuses a file of the wrong size, except for the first copy of one that may just have been cleaned.
func (a Archive) copyFile(ctx context.Context, file upload, key publicKey, isFirst bool) error {
	current := a.CurrentKey(file.Key)
	content, err := readAll(ctx, a.Uploads, file.Key)
	if errors.Is(err, blob.ErrNotFound) && current != file.Key {
		content, err = readAll(ctx, a.Uploads, current)
	}
	if errors.Is(err, blob.ErrNotFound) {
		return ErrDamaged
	}
	if err != nil {
		return err
	}
	sizeFits := len(content) == file.Bytes || file.MayChange && isFirst
	if !sizeFits {
		return ErrDamaged
	}
	var encrypted bytes.Buffer
	err = key.encrypt(&encrypted, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
	if err != nil {
		return err
	}
	return a.Store.Put(ctx, copyName(key, current, len(content)), "application/octet-stream", encrypted.Bytes())
}

// expireCopies is given the copies of the files that the database no longer names,
// and deletes those whose file has been gone for as long as dumps are kept.
func (a Archive) expireCopies(ctx context.Context, database db.DBTX, removed map[string][]string) error {
	now := a.Now()
	expired, err := db.New(database).RemovedFilesSync(ctx, db.RemovedFilesSyncParams{
		Keys: slices.Collect(maps.Keys(removed)), Now: now, Cutoff: now.Add(-dumpRetention),
	})
	if err != nil {
		return err
	}
	for _, key := range expired {
		if err := a.deleteAll(ctx, removed[key]); err != nil {
			return err
		}
	}
	return nil
}

// RestoreFiles puts back, from their copies, the files that a database names and that storage lacks.
// A restored database must have caught up with the journal first, or a closed account's files would return.
func (a Archive) RestoreFiles(ctx context.Context, database db.DBTX) (report FileReport, err error) {
	copies, err := a.fileCopies(ctx)
	if err != nil {
		return report, err
	}
	// Listed before the database is read, so that a file which the shop removes meanwhile is not taken for lost.
	present := map[string]bool{}
	for file, err := range a.Uploads.List(ctx, "") {
		if err != nil {
			return report, err
		}
		if !strings.HasPrefix(file.Key, Folder) {
			present[file.Key] = true
		}
	}
	for file, err := range uploads(ctx, database) {
		if err != nil {
			return report, err
		}
		report.All++
		current := a.CurrentKey(file.Key)
		if present[file.Key] || present[current] {
			continue
		}
		content, err := a.readCopy(ctx, file, copies[current])
		if errors.Is(err, ErrDamaged) {
			report.Lost = append(report.Lost, file.Key)
			continue
		}
		if err != nil {
			return report, err
		}
		if err := a.Uploads.Put(ctx, current, file.ContentType, content); err != nil {
			return report, fmt.Errorf("put %s back: %w", file.Key, err)
		}
		report.Done++
	}
	return report, nil
}

// CheckFiles decrypts the copy of each file that a database names. It changes nothing.
func (a Archive) CheckFiles(ctx context.Context, database db.DBTX) (report FileReport, err error) {
	copies, err := a.fileCopies(ctx)
	if err != nil {
		return report, err
	}
	for file, err := range uploads(ctx, database) {
		if err != nil {
			return report, err
		}
		report.All++
		_, err := a.readCopy(ctx, file, copies[a.CurrentKey(file.Key)])
		switch {
		case errors.Is(err, ErrDamaged):
			report.Lost = append(report.Lost, file.Key)
		case err != nil:
			return report, err
		default:
			report.Done++
		}
	}
	return report, nil
}

// readCopy returns the first of a file's copies that decrypts whole. If none does, it fails with [ErrDamaged].
func (a Archive) readCopy(ctx context.Context, file upload, copies []string) ([]byte, error) {
	for _, name := range copies {
		content, err := a.readDecrypted(ctx, name)
		if errors.Is(err, ErrDamaged) || errors.Is(err, ErrWrongSecret) || errors.Is(err, blob.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if len(content) == file.Bytes || file.MayChange {
			return content, nil
		}
		// The copy may be from before the picture was cleaned.
		cleaned, err := a.Cleaned(ctx, content)
		if err != nil && !errors.Is(err, blob.ErrNotFound) {
			return nil, fmt.Errorf("clean the copy of %s: %w", file.Key, err)
		}
		if err == nil && len(cleaned) == file.Bytes {
			return cleaned, nil
		}
	}
	return nil, ErrDamaged
}

// fileCopies returns the names of the copies, by the current key of the file.
func (a Archive) fileCopies(ctx context.Context) (map[string][]string, error) {
	copies := map[string][]string{}
	for file, err := range a.Store.List(ctx, uploadsFolder) {
		if err != nil {
			return nil, fmt.Errorf("list the copies of the files: %w", err)
		}
		_, name, _ := strings.Cut(strings.TrimPrefix(file.Key, uploadsFolder), "/")
		sized := strings.TrimSuffix(name, encryptedSuffix)
		key := strings.TrimSuffix(sized, path.Ext(sized))
		copies[key] = append(copies[key], file.Key)
	}
	return copies, nil
}

func (a Archive) deleteAll(ctx context.Context, keys []string) error {
	for _, key := range keys {
		if err := a.Store.Delete(ctx, key); err != nil {
			return err
		}
	}
	return nil
}

// uploads yields the files that are backed up. It reads a page at a time, so it holds no connection meanwhile.
func uploads(ctx context.Context, database db.DBTX) iter.Seq2[upload, error] {
	const pageSize = 1000
	return func(yield func(upload, error) bool) {
		after := ""
		for {
			page, err := db.New(database).BackupFileList(ctx, db.BackupFileListParams{After: after, MaxRows: pageSize})
			if err != nil {
				yield(upload{}, err)
				return
			}
			for _, file := range page {
				if !yield(file, nil) {
					return
				}
			}
			if len(page) < pageSize {
				return
			}
			after = page[pageSize-1].Key
		}
	}
}
