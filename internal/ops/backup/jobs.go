package backup

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"larder/db"
	"larder/internal/platform/pg"
	"larder/internal/platform/tick"
	"larder/internal/shop"
)

// The names of the jobs. They are stored, so they never change.
const (
	DumpJob  = "dump"
	BaseJob  = "base"
	FilesJob = "files"
	PruneJob = "prune"
	DrillJob = "drill"
)

// restoreMark is a row of backup_jobs, which the dumps of every release have. It exists from a
// restore until the database has caught up with the journal.
const restoreMark = "restore"

const (
	leaseTTL = 2 * time.Minute
	// jobTimeout ends a job that hangs.
	jobTimeout = 4 * time.Hour
)

// A Job is long work that one of the workers does at set times. It does not go
// through the outbox, whose events are short, and are parked if they keep failing.
type Job struct {
	Name string
	// Next says when it is due after a success. After a failure it is due in Retry.
	Next  func(now time.Time) time.Time
	Retry time.Duration
	Run   func(context.Context) error
}

// ErrNotYet is returned by a job that has nothing to work on, and should soon be asked again.
var ErrNotYet = errors.New("nothing to work on yet")

// RunIfDue runs the job unless it is not due, or another worker has it. A failure of the job itself is logged.
func (j Job) RunIfDue(ctx context.Context, env *shop.Env) error {
	started := env.Now()
	leased, err := env.DB.BackupJobLease(ctx, db.BackupJobLeaseParams{
		Name:     j.Name,
		Now:      started,
		LeaseEnd: started.Add(leaseTTL),
		Latest:   j.latestDueTime(started),
	})
	if err != nil {
		return err
	}
	if leased == 0 {
		return nil
	}
	running, cancel := context.WithTimeout(ctx, jobTimeout)
	var renewing sync.WaitGroup
	renewing.Go(func() { j.renewLease(running, env) })
	failure := j.Run(running)
	cancel()
	renewing.Wait()

	now := env.Now()
	next := j.Next(now)
	switch {
	case failure == nil:
		env.Log.InfoContext(ctx, "backup job done", "job", j.Name, "seconds", now.Sub(started).Seconds())
	case ctx.Err() != nil, errors.Is(failure, ErrNotYet):
		return nil //nolint:nilerr // it comes back when the lease ends
	default:
		env.Log.ErrorContext(ctx, "backup job failed", "job", j.Name, "error", failure)
		next = now.Add(j.Retry)
	}
	outcome := db.BackupJobPostponeParams{Name: j.Name, DueAt: next, Failing: new(failure != nil)}
	return env.DB.BackupJobPostpone(ctx, outcome)
}

// latestDueTime returns the latest time for which a worker can have set the
// job. A later one is from a clock that ran ahead.
func (j Job) latestDueTime(now time.Time) time.Time {
	now = now.Add(2 * pg.MaxSkew)
	return slices.MaxFunc([]time.Time{j.Next(now), now.Add(j.Retry), now.Add(leaseTTL)}, time.Time.Compare)
}

func (j Job) renewLease(ctx context.Context, env *shop.Env) {
	for range tick.Every(ctx, leaseTTL/4) {
		renewal := db.BackupJobPostponeParams{Name: j.Name, DueAt: env.Now().Add(leaseTTL)}
		_ = env.DB.BackupJobPostpone(ctx, renewal) // at worst the job runs twice
	}
}

// MarkSucceeded records that a job's work has been done, by a worker or by hand.
func MarkSucceeded(ctx context.Context, database db.DBTX, job string, now time.Time) error {
	return db.New(database).BackupJobMarkSucceeded(ctx, db.BackupJobMarkSucceededParams{Name: job, Now: now})
}

// MarkRestored records that the database has turned out to come from a backup.
func MarkRestored(ctx context.Context, tx *shop.Tx) error {
	return tx.BackupJobMarkSucceeded(ctx, db.BackupJobMarkSucceededParams{Name: restoreMark, Now: tx.Now})
}

// FinishRestore takes a restore's mark away, and has a worker look for missing files at once.
func FinishRestore(ctx context.Context, tx *shop.Tx) error {
	if err := tx.BackupJobDelete(ctx, restoreMark); err != nil {
		return err
	}
	return tx.BackupJobMakeDue(ctx, db.BackupJobMakeDueParams{Name: FilesJob, Now: tx.Now})
}
