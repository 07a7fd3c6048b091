package catalog

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/internal/platform/group"
	"larder/internal/platform/rows"
)

// NoLevel is the LevelFen of anyone who has no member level.
const NoLevel = -1

// An Version is the catalog as some shoppers see it: but for stock and sales, all who have the same one see the same.
type Version struct {
	// Number changes with each edit.
	Number int64
	// LevelFen is the spending at which their member level starts.
	LevelFen int64
}

// Version returns the one that a session has now. The nil id, like a session that has ended, has the public one.
func (s *Service) Version(ctx context.Context, sessionID uuid.UUID) (Version, error) {
	return s.editions.Do(ctx, sessionID)
}

// lookUp serves all waiting requests with one statement. It starts after each of them arrived, so it misses no edit.
func (s *Service) lookUp(sessionIDs []uuid.UUID) ([]group.Result[Version], error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	found, err := s.env.DB.CatalogVersions(ctx, sessionIDs)
	return rows.Map(found.LevelFens, func(fen int64) group.Result[Version] {
		return group.Result[Version]{Value: Version{found.Edition, fen}}
	}), err
}
