package worker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"larder/internal/app"
	"larder/internal/ops/backup"
)

// backups runs the backup jobs that are due, one after another. It checks for them once a minute.
type backups struct {
	app  *app.App
	jobs []backup.Job
	due  time.Time
}

func newBackups(a *app.App) *backups {
	const retry = 30 * time.Minute
	nightly := dailyAt(4)
	dump := func(ctx context.Context) error {
		_, err := a.Backups.Dump(ctx)
		return err
	}
	baseBackup := func(ctx context.Context) error {
		_, err := a.Backups.BaseBackup(ctx)
		if errors.Is(err, backup.ErrNotArchiving) {
			return nil
		}
		return err
	}
	files := func(ctx context.Context) error { return syncFiles(ctx, a) }
	prune := func(ctx context.Context) error {
		pruneErr := a.Backups.Prune(ctx)
		partsErr := a.Backups.Store.RemoveParts(ctx)
		return errors.Join(pruneErr, partsErr)
	}
	drill := func(ctx context.Context) error {
		_, err := a.Backups.Drill(ctx, "")
		if errors.Is(err, backup.ErrNotFound) {
			return backup.ErrNotYet
		}
		return err
	}
	return &backups{app: a, jobs: []backup.Job{
		{Name: backup.DumpJob, Next: nightly, Retry: retry, Run: dump},
		{Name: backup.BaseJob, Next: nightly, Retry: retry, Run: baseBackup},
		{Name: backup.FilesJob, Next: nightly, Retry: retry, Run: files},
		{Name: backup.PruneJob, Next: nightly, Retry: retry, Run: prune},
		{Name: backup.DrillJob, Next: monthlyAt(5), Retry: 24 * time.Hour, Run: drill},
	}}
}

// syncFiles puts back the uploaded files that storage has lost, and copies those that are new.
func syncFiles(ctx context.Context, a *app.App) error {
	restored, err := a.Backups.RestoreFiles(ctx, a.Pool)
	if err != nil {
		return err
	}
	if restored.Done > 0 {
		a.Log.WarnContext(ctx, "missing files were put back from their copies", "files", restored.Done)
	}
	copied, err := a.Backups.CopyFiles(ctx)
	if err != nil {
		return err
	}
	if len(copied.Lost) > 0 {
		a.Log.WarnContext(ctx, "storage lacks files of which there is no copy",
			"files", len(copied.Lost), "example", copied.Lost[0])
	}
	return nil
}

// monthlyAt schedules a job for an hour of each month's first day.
func monthlyAt(hour int) func(time.Time) time.Time {
	return func(now time.Time) time.Time {
		return time.Date(now.Year(), now.Month()+1, 1, hour, 0, 0, 0, now.Location())
	}
}

func (b *backups) advance(ctx context.Context) error {
	if !b.app.Settings.Backups {
		return nil
	}
	// A wait of over a minute was set before the clock was put back, and does not count.
	wait := b.due.Sub(b.app.Now())
	if wait > 0 && wait <= time.Minute {
		return nil
	}
	for _, job := range b.jobs {
		if err := job.RunIfDue(ctx, b.app.Env); err != nil {
			return fmt.Errorf("run the backup job %s: %w", job.Name, err)
		}
	}
	b.due = b.app.Now().Add(time.Minute)
	return nil
}
