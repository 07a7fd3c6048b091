// Package restore keeps a restore from taking back what must last.
//
// While the shop runs, it copies such changes to the journal in storage. On a database
// that has come out of a backup it replays them, ends every session, and has the payments
// verified with WeChat. No server or worker starts on such a database before that is done.
package restore

import (
	"context"
	"fmt"
	"time"

	"larder/internal/ops/backup"
	"larder/internal/ops/journal"
	"larder/internal/platform/tick"
	"larder/internal/shop"
	"larder/internal/shop/asset"
	"larder/internal/shop/auth"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
)

const (
	// storageTimeout is how long a start or a request waits for storage, when the worker can do the same work later.
	storageTimeout = 3 * time.Second
	// watchEvery is how often a running process asks whether its database has been restored under it.
	watchEvery = 2 * time.Second
)

// A Service ties one database to the journal.
type Service struct {
	env     *shop.Env
	archive backup.Archive
	// saving lets one request at a time wait for the journal's lock, so that they cannot fill the pool.
	saving chan struct{}
}

// New returns the service.
func New(env *shop.Env, archive backup.Archive) *Service {
	return &Service{env: env, archive: archive, saving: make(chan struct{}, 1)}
}

// Start must succeed before a process serves or works. Unless the database is
// restored, it does without storage that is unavailable.
func (s *Service) Start(ctx context.Context) error {
	brief, cancel := context.WithTimeout(ctx, storageTimeout)
	defer cancel()
	syncErr := s.Sync(brief)
	if syncErr == nil {
		return nil
	}
	position, err := journal.ReadPosition(ctx, s.env.DB)
	if err != nil {
		return err
	}
	if !position.Restored() {
		s.env.Log.WarnContext(ctx, "the journal in storage is not up to date; a worker will see to it", "error", syncErr)
		return nil
	}
	return s.mustCatchUp(ctx)
}

// Watch is for a process that was left running through a restore. It returns an error if that process must not go on.
func (s *Service) Watch(ctx context.Context) error {
	for range tick.Every(ctx, watchEvery) {
		position, err := journal.ReadPosition(ctx, s.env.WithReservePool().DB)
		if err != nil {
			continue // a database that does not answer sells nothing either
		}
		if !position.Restored() {
			continue
		}
		err = s.mustCatchUp(ctx)
		if err != nil && ctx.Err() == nil {
			return err
		}
	}
	return nil
}

func (s *Service) mustCatchUp(ctx context.Context) error {
	if _, err := s.CatchUp(ctx); err != nil {
		return fmt.Errorf("the database comes from a backup, "+
			"and cannot open until later recalls and closures are repeated: %w", err)
	}
	return nil
}

// Sync brings the database and storage in step, both ways, and publishes the backups' key.
func (s *Service) Sync(ctx context.Context) error {
	folder, compared, err := s.compare(ctx)
	if err != nil {
		return err
	}
	if _, err := s.catchUp(ctx, folder, compared); err != nil {
		return err
	}
	if err := s.archive.PublishKey(ctx); err != nil {
		return fmt.Errorf("publish the backups' key: %w", err)
	}
	if err := folder.Tidy(ctx, compared); err != nil {
		return err
	}
	return s.save(ctx, folder)
}

// Save puts a change that has just been committed in the journal, before its caller is answered.
// The change stands even if that fails: a worker tries again each minute.
func (s *Service) Save(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storageTimeout)
	defer cancel()
	if err := s.saveOneAtATime(ctx); err != nil {
		s.env.Log.WarnContext(ctx, "a change is not in the journal in storage yet; a worker will see to it", "error", err)
	}
}

func (s *Service) saveOneAtATime(ctx context.Context) error {
	select {
	case s.saving <- struct{}{}:
		defer func() { <-s.saving }()
	case <-ctx.Done():
		return ctx.Err()
	}
	position, err := journal.ReadPosition(ctx, s.env.DB)
	if err != nil {
		return err
	}
	if position.Behind() {
		return s.Sync(ctx)
	}
	return s.save(ctx, position.Folder(s.env, s.archive.Store))
}

func (s *Service) save(ctx context.Context, folder journal.Folder) error {
	if err := s.env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return journal.Record(ctx, tx) }); err != nil {
		return fmt.Errorf("record changes in the journal: %w", err)
	}
	return folder.Store(ctx)
}

// CatchUp makes a restored database fit to open, and returns how many changes it has replayed. It writes
// nothing to storage. Any number of processes may run it at once, and one that is cut short is simply run again.
func (s *Service) CatchUp(ctx context.Context) (replayed int, err error) {
	folder, compared, err := s.compare(ctx)
	if err != nil {
		return 0, err
	}
	return s.catchUp(ctx, folder, compared)
}

// Replay is the part of [Service.CatchUp] that replays the changes, for a drill.
func (s *Service) Replay(ctx context.Context) (replayed int, err error) {
	folder, compared, err := s.compare(ctx)
	if err != nil {
		return 0, err
	}
	return s.replay(ctx, folder, compared.Ahead)
}

func (s *Service) compare(ctx context.Context) (journal.Folder, journal.Comparison, error) {
	position, err := journal.ReadPosition(ctx, s.env.DB)
	if err != nil {
		return journal.Folder{}, journal.Comparison{}, err
	}
	folder := position.Folder(s.env, s.archive.Store)
	compared, err := folder.Compare(ctx)
	return folder, compared, err
}

func (s *Service) catchUp(
	ctx context.Context, folder journal.Folder, compared journal.Comparison,
) (replayed int, err error) {
	replayed, err = s.replay(ctx, folder, compared.Ahead)
	if err != nil {
		return replayed, err
	}
	restored, err := shop.Transact(ctx, s.env, shop.System, func(tx *shop.Tx) (bool, error) { return finish(ctx, tx) })
	if err != nil {
		return replayed, err
	}
	if restored {
		s.env.Log.WarnContext(ctx,
			"the database comes from a backup: later changes are repeated, and all sessions ended",
			"changes", replayed)
		// The restored database may have the same cache prefix as the lost one.
		if err := s.env.Cache.Clear(ctx); err != nil {
			s.env.Log.WarnContext(ctx, "for five minutes Valkey may hold copies from after the backup", "error", err)
		}
	}
	return replayed, nil
}

// finish marks the database as caught up, and reports whether it was restored.
func finish(ctx context.Context, tx *shop.Tx) (restored bool, err error) {
	position, err := journal.Lock(ctx, tx)
	if err != nil {
		return false, err
	}
	if !position.Behind() {
		return false, nil
	}
	if position.Restored() {
		if err := resetAfterRestore(ctx, tx); err != nil {
			return false, err
		}
	}
	return position.Restored(), position.MarkCaughtUp(ctx, tx)
}

// resetAfterRestore deals with what a backup cannot know: later payments, revoked sessions and uploaded files.
func resetAfterRestore(ctx context.Context, tx *shop.Tx) error {
	if err := payment.MarkRestored(ctx, tx); err != nil {
		return fmt.Errorf("mark the payments for verification: %w", err)
	}
	if err := auth.EndAllSessions(ctx, tx); err != nil {
		return fmt.Errorf("end all sessions: %w", err)
	}
	if err := backup.FinishRestore(ctx, tx); err != nil {
		return fmt.Errorf("remove the restore's mark: %w", err)
	}
	return outbox.Add(ctx, tx, asset.Restored{})
}
