package backup

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"larder/internal/platform/blob"
)

// Each server has a folder in walFolder, since all of them count their WAL from one.
const (
	walFolder = Folder + "postgres/wal/"
	walSuffix = ".gz"
)

// A segment's name is its timeline, and then its position.
const timelineDigits, segmentDigits = 8, 24

var walName = regexp.MustCompile(`^[0-9A-F]{8}(\.history|[0-9A-F]{16}(\.partial|\.[0-9A-F]{8}\.backup)?)$`)

// PushWAL archives one file of the server whose data is in dataDir. It is safe to repeat, but never replaces a file with another.
func (a Archive) PushWAL(ctx context.Context, dataDir, file string) error {
	key, err := walKey(dataDir, filepath.Base(file))
	if err != nil {
		return err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if kept, err := a.readWAL(ctx, key); err == nil && !bytes.Equal(kept, content) {
		return fmt.Errorf("storage has another %s: are two copies of this server archiving?", key)
	} else if !errors.Is(err, blob.ErrNotFound) {
		return err
	}
	var packed bytes.Buffer
	packer, err := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if err != nil {
		return err
	}
	if _, err := packer.Write(content); err != nil {
		return err
	}
	if err := packer.Close(); err != nil {
		return err
	}
	return a.Store.Put(ctx, key, "application/gzip", packed.Bytes())
}

// FetchWAL writes an archived file to a path. Only [ErrNone] means that the archive ends before it.
func (a Archive) FetchWAL(ctx context.Context, dataDir, name, to string) error {
	key, err := walKey(dataDir, name)
	if err != nil {
		return err
	}
	content, err := a.readWAL(ctx, key)
	if errors.Is(err, blob.ErrNotFound) {
		return a.explainAbsence(ctx, key, name)
	} else if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o600)
}

// explainAbsence tells a hole in the archive from its end, which PostgreSQL cannot.
func (a Archive) explainAbsence(ctx context.Context, key, name string) error {
	var before, after bool
	for file, err := range a.Store.List(ctx, path.Dir(key)+"/") {
		if err != nil {
			return err
		}
		other := strings.TrimSuffix(path.Base(file.Key), walSuffix)
		if len(name) == segmentDigits && len(other) == segmentDigits && other[:timelineDigits] == name[:timelineDigits] {
			before, after = before || other < name, after || other > name
		}
	}
	if before && after {
		return fmt.Errorf("the archive is %w: it lacks %s, but has later WAL", ErrDamaged, key)
	}
	return fmt.Errorf("%s: %w", name, ErrNone)
}

// readWAL relies on gzip's own checksum and length.
func (a Archive) readWAL(ctx context.Context, key string) ([]byte, error) {
	file, err := a.Store.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	packed, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	var content []byte
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		content, err = io.ReadAll(unpacker)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is %w: %w", key, ErrDamaged, err)
	}
	return content, nil
}

func walKey(dataDir, name string) (string, error) {
	if !walName.MatchString(name) {
		return "", fmt.Errorf("%q is not the name of a WAL file", name)
	}
	control, err := os.Open(filepath.Join(dataDir, "global", "pg_control"))
	if err != nil {
		return "", fmt.Errorf("this is for PostgreSQL to run, in its data folder: %w", err)
	}
	defer control.Close()
	var cluster int64 // the system identifier opens the file, in every version
	err = binary.Read(control, binary.NativeEndian, &cluster)
	return walFolder + strconv.FormatInt(cluster, 10) + "/" + name + walSuffix, err
}
