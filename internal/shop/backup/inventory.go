package backup

import (
	"compress/gzip"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"
)

const inventoryFolder = Folder + "files/"

// Inventory stores a list of all files in storage but the backups, as CSV, and returns how many there are.
func (a Archive) Inventory(ctx context.Context) (files int, err error) {
	err = a.stream(ctx, inventoryFolder+a.Now().UTC().Format(nameLayout)+".csv.gz", func(ctx context.Context, w io.Writer) error {
		packed := gzip.NewWriter(w)
		list := csv.NewWriter(packed)
		if err := list.Write([]string{"key", "bytes", "modified"}); err != nil {
			return err
		}
		for file, err := range a.Store.List(ctx, "") {
			if err == nil && !strings.HasPrefix(file.Key, Folder) {
				files++
				err = list.Write([]string{file.Key, strconv.FormatInt(file.Bytes, 10), file.Modified.UTC().Format(time.RFC3339)})
			}
			if err != nil {
				return err
			}
		}
		list.Flush()
		return errors.Join(list.Error(), packed.Close())
	})
	return files, err
}
