package blob

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

var (
	// ErrDenied says that a form or an address was not signed as it stands, or has expired.
	ErrDenied = errors.New("the signature is wrong or has expired")
	// ErrTooLarge says that a file is larger than its form allows.
	ErrTooLarge = errors.New("the file is larger than the form allows")
	// ErrBusy says that a form is being posted already.
	ErrBusy = errors.New("another file is being sent with this form")
)

const (
	// partPrefix starts the name of a file that is still being written.
	partPrefix = ".part-"
	// partTimeout is how long such a file may go without a byte before it counts as abandoned.
	partTimeout = time.Hour
)

// A Folder keeps files on this machine. Whoever serves its URL hands forms to
// [Folder.Receive], and asks [Signer.VerifyURL] about downloads.
type Folder struct {
	// Dir is made when the first file arrives.
	Dir string
	Signer

	// receiving holds the keys of the forms that are being posted.
	receiving sync.Map
}

func (f *Folder) Form(_ context.Context, key string, maxBytes int, expires time.Time) (Form, error) {
	limit := strconv.Itoa(maxBytes)
	until := strconv.FormatInt(expires.Unix(), 10)
	return Form{URL: f.URL, Fields: map[string]string{
		"key":       key,
		"maxBytes":  limit,
		"expires":   until,
		"signature": sign(f.Keys[0], "write", key, limit, until),
	}}, nil
}

// Receive stores the file of a posted form. It reads none of it unless the fields are genuine.
// It takes one post of a form at a time, since each would fill a part file of its own.
func (f *Folder) Receive(fields map[string]string, file io.Reader) error {
	key, limit, until := fields["key"], fields["maxBytes"], fields["expires"]
	maxBytes, err := strconv.ParseInt(limit, 10, 64)
	if err != nil {
		return ErrDenied
	}
	if !f.isValid(fields["signature"], until, "write", key, limit, until) {
		return ErrDenied
	}
	if _, busy := f.receiving.LoadOrStore(key, nil); busy {
		return ErrBusy
	}
	defer f.receiving.Delete(key)
	return f.write(key, file, maxBytes)
}

func (f *Folder) Open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	path, err := f.path(key)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, markOutage(err)
	}
	return file, nil
}

func (f *Folder) Put(_ context.Context, key, _ string, content []byte) error {
	return markOutage(f.write(key, bytes.NewReader(content), int64(len(content))))
}

func (f *Folder) Write(_ context.Context, key string, content io.Reader) error {
	return markOutage(f.write(key, content, math.MaxInt64-1))
}

// List also yields the parts that a killed process has left.
func (f *Folder) List(ctx context.Context, folder string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		visit := func(key string, entry fs.DirEntry, err error) error {
			var info fs.FileInfo
			if err == nil {
				info, err = entry.Info()
			}
			switch {
			case errors.Is(err, fs.ErrNotExist): // not made yet, or removed just now
			case err != nil:
				return err
			case key == "lost+found": // of a disk that is mounted here
				return fs.SkipDir
			case !info.IsDir():
				if !yield(File{Key: key, Bytes: info.Size(), Modified: info.ModTime()}, nil) {
					return fs.SkipAll
				}
			}
			return ctx.Err()
		}
		if err := fs.WalkDir(os.DirFS(f.Dir), path.Clean(folder), visit); err != nil {
			yield(File{}, markOutage(err))
		}
	}
}

func (f *Folder) Delete(_ context.Context, key string) error {
	path, err := f.path(key)
	if err != nil {
		return err
	}
	err = os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return f.checkMounted()
	}
	return markOutage(err)
}

// checkMounted fails if a file may be missing only because its disk is. A folder that has ever had a file
// keeps its subfolders, so one that is missing or empty may be a disk that is not mounted.
func (f *Folder) checkMounted() error {
	entries, err := os.ReadDir(f.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return markOutage(err)
	}
	if len(entries) == 0 {
		return fmt.Errorf("%w: %s is missing or empty; is its disk mounted?", ErrUnavailable, f.Dir)
	}
	return nil
}

// RemoveParts deletes abandoned part files. It goes by the machine's clock, as the times of files do.
func (f *Folder) RemoveParts(ctx context.Context) error {
	for file, err := range f.List(ctx, "") {
		if err != nil {
			return err
		}
		if !strings.HasPrefix(path.Base(file.Key), partPrefix) || time.Since(file.Modified) < partTimeout {
			continue
		}
		if err := f.Delete(ctx, file.Key); err != nil {
			return err
		}
	}
	return nil
}

// outages are the errors of a disk or a mount that is unreachable, full or read-only. They are not about one file.
var outages = []syscall.Errno{
	syscall.EIO, syscall.ESTALE, syscall.ENOTCONN, syscall.EHOSTDOWN, syscall.ETIMEDOUT, syscall.ENODEV,
	syscall.EROFS, syscall.ENOSPC, syscall.EDQUOT, syscall.EMFILE, syscall.ENFILE,
}

// markOutage adds [ErrUnavailable] to an error that is one of the outages.
func markOutage(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok && slices.Contains(outages, errno) {
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return err
}

func (f *Folder) path(key string) (string, error) {
	local, err := filepath.Localize(key)
	if err != nil {
		return "", fmt.Errorf("key %q: %w", key, err)
	}
	return filepath.Join(f.Dir, local), nil
}

// write fills a part file and then renames it, so that nobody sees half a file. It returns once all is on disk.
func (f *Folder) write(key string, content io.Reader, maxBytes int64) error {
	path, err := f.path(key)
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	// The umask narrows these modes. They let a default ACL share the folder with PostgreSQL's account, for its WAL.
	if err := os.MkdirAll(dir, 0o770); err != nil {
		return err
	}
	part, err := os.OpenFile(filepath.Join(dir, partPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o660)
	if err != nil {
		return err
	}
	written, err := io.Copy(part, io.LimitReader(content, maxBytes+1))
	if written > maxBytes {
		err = ErrTooLarge
	}
	err = errors.Join(err, part.Sync(), part.Close())
	if err == nil {
		err = os.Rename(part.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(part.Name()))
	}
	return syncDir(dir)
}

// syncDir writes a directory's entries to disk, so that a rename in it survives a crash.
func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}
