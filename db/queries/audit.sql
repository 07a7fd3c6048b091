-- name: AuditAdd :exec
INSERT INTO audit_logs (operator_id, action, target, before, after, reason, address, request_id, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: AuditAddAll :copyfrom
INSERT INTO audit_logs (operator_id, action, target, before, after, reason, address, request_id, created_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: AuditList :many
SELECT * FROM audit_logs
WHERE id < @before
  AND (target = sqlc.narg(target) OR sqlc.narg(target) IS NULL)
  AND (action = sqlc.narg(action) OR sqlc.narg(action) IS NULL)
  AND (operator_id = sqlc.narg(operator_id) OR sqlc.narg(operator_id) IS NULL)
ORDER BY id DESC LIMIT @max_rows::int;

-- name: AuditCount :one
SELECT CASE WHEN sqlc.narg(target)::text IS NULL
    THEN (SELECT coalesce(sum(n), 0) FROM list_tallies
          WHERE list = 'audit_logs' AND (kind = sqlc.narg(action)::text OR sqlc.narg(action)::text IS NULL)
            AND (owner_id = sqlc.narg(operator_id)::uuid OR sqlc.narg(operator_id)::uuid IS NULL))
    ELSE (SELECT count(*) FROM audit_logs
          WHERE target = sqlc.narg(target) AND (action = sqlc.narg(action) OR sqlc.narg(action) IS NULL)
            AND (operator_id = sqlc.narg(operator_id) OR sqlc.narg(operator_id) IS NULL))
END::bigint;

-- name: AuditCountRecent :one
-- Of a target's latest entries, how many are from after a time.
SELECT count(*) FROM (SELECT l.created_at FROM ONLY audit_logs l WHERE l.target = @target ORDER BY l.id DESC LIMIT @max_rows::int) latest
WHERE latest.created_at > @since::timestamptz;

-- name: BookCheckAdd :exec
INSERT INTO book_checks (ran_at, discrepancies) VALUES ($1, $2);

-- name: BookCheckLatest :one
SELECT * FROM book_checks ORDER BY ran_at DESC LIMIT 1;

-- name: AuditArchive :execrows
WITH moved AS (
    DELETE FROM ONLY audit_logs WHERE id = ANY(array(SELECT l.id FROM ONLY audit_logs l WHERE l.created_at < @before LIMIT @max_rows::int))
    RETURNING *
)
INSERT INTO audit_logs_archive SELECT * FROM moved;
