package asset

import (
	"context"
	"fmt"
	"time"

	"larder/internal/shop"
	"larder/internal/shop/outbox"
)

// orphanRetention is as long as dumps are kept, since a later one that names the file may still be restored.
const orphanRetention = 30 * 24 * time.Hour

// Restored is the event of the database having come out of a backup, which knows nothing of the files uploaded since.
type Restored struct{}

func (Restored) Topic() string     { return "file.restored" }
func (Restored) Aggregate() string { return "files" }

// DiscardOrphans schedules the removal of the files that no asset has. Not even the
// closing of their uploader's account would reach them.
func (s *Service) DiscardOrphans(ctx context.Context, _ Restored) error {
	for file, err := range s.store.List(ctx, "") {
		if err != nil {
			return fmt.Errorf("list the files: %w", err)
		}
		if _, isUpload := rulesOf(file.Key); !isUpload {
			continue
		}
		inUse, err := s.env.DB.AssetKeyExists(ctx, file.Key)
		if err != nil {
			return err
		}
		if inUse {
			continue
		}
		err = s.env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
			return outbox.Add(ctx, tx, Discard{Key: file.Key, At: tx.Now.Add(orphanRetention)})
		})
		if err != nil {
			return fmt.Errorf("schedule the removal of %s: %w", file.Key, err)
		}
	}
	return nil
}
