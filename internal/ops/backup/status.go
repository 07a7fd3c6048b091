package backup

import (
	"context"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const (
	// oldAfter is a day, and time for a slow or retried dump.
	oldAfter = 26 * time.Hour
	// journalLateAfter is time for several attempts to store an entry of the journal.
	journalLateAfter = 5 * time.Minute
)

// A Problem is something about the backups that whoever runs the shop should mend.
type Problem string

// The problems, as the API's BackupProblem describes them.
const (
	SameMachine    Problem = "SAME_MACHINE"
	Old            Problem = "OLD"
	Failing        Problem = "FAILING"
	WALNotArchived Problem = "WAL_NOT_ARCHIVED"
	WALFailing     Problem = "WAL_FAILING"
	DrillFailing   Problem = "DRILL_FAILING"
)

// A Status is the state of the backups. Its times are nil for what has never succeeded.
type Status struct {
	LastDump, LastDrill *time.Time
	Problems            []Problem
}

// archiverState asks whether WAL is archived, and whether that is failing. A long silence counts as failure too:
// PostgreSQL records none for a command that hangs or is not found, and a running shop writes all the time.
const archiverState = `
	SELECT current_setting('archive_mode') <> 'off',
	    coalesce(last_failed_time > coalesce(last_archived_time, '-infinity'), false)
	    OR period > '0'
	    AND greatest(last_archived_time, stats_reset, pg_postmaster_start_time()) < now() - period - interval '5 minutes'
	FROM pg_stat_archiver, CAST(current_setting('archive_timeout') AS interval) AS period`

// ReadStatus asks only the database. Its caller knows whether the backups lie on the shop's own machine.
func ReadStatus(ctx context.Context, env *shop.Env, sameMachine bool) (Status, error) {
	list, err := env.DB.BackupJobList(ctx)
	if err != nil {
		return Status{}, err
	}
	journalLate, err := env.DB.BackupJournalWaiting(ctx, env.Now().Add(-journalLateAfter))
	if err != nil {
		return Status{}, err
	}
	var archiving, stuck bool
	if err := env.Pool.QueryRow(ctx, archiverState).Scan(&archiving, &stuck); err != nil {
		return Status{}, fmt.Errorf("read the state of the WAL archiver: %w", err)
	}

	jobs := rows.Index(list, func(j db.BackupJob) string { return j.Name })
	status := Status{LastDump: jobs[DumpJob].SucceededAt, LastDrill: jobs[DrillJob].SucceededAt}
	report := func(problem Problem, found bool) {
		if found {
			status.Problems = append(status.Problems, problem)
		}
	}
	report(SameMachine, sameMachine)
	report(Old, status.LastDump == nil || env.Now().Sub(*status.LastDump) > oldAfter)
	report(Failing, jobs[DumpJob].Failing || jobs[FilesJob].Failing || jobs[PruneJob].Failing || journalLate)
	report(WALNotArchived, !archiving)
	report(WALFailing, archiving && stuck || jobs[BaseJob].Failing)
	report(DrillFailing, jobs[DrillJob].Failing)
	return status, nil
}
