-- name: BackupJobClaim :execrows
-- Changes a row only when the job is new or due, so one worker wins it.
INSERT INTO backup_jobs (name, due_at) VALUES (@name, @lease_end)
ON CONFLICT (name) DO UPDATE SET due_at = excluded.due_at WHERE backup_jobs.due_at <= @now::timestamptz;

-- name: BackupJobPostpone :exec
UPDATE backup_jobs SET due_at = @due_at, failing = coalesce(sqlc.narg(failing), failing) WHERE name = @name;

-- name: BackupJobSucceed :exec
INSERT INTO backup_jobs (name, due_at, succeeded_at) VALUES (@name, @now::timestamptz, @now::timestamptz)
ON CONFLICT (name) DO UPDATE SET succeeded_at = excluded.succeeded_at, failing = false;

-- name: BackupJobList :many
SELECT * FROM backup_jobs;
