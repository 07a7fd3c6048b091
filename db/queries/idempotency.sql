-- name: IdempotencyLock :exec
-- This is an advisory lock, because a new key has no row to lock. The caller sorts the lock numbers.
SELECT pg_advisory_xact_lock(number) FROM unnest(@numbers::bigint[]) AS number;

-- name: IdempotencyFind :many
-- The subqueries hide the arrays' length from the planner, so that one plan serves every call.
SELECT k.* FROM idempotency_keys k
JOIN (SELECT unnest((SELECT @owner_ids::uuid[])) AS owner_id, unnest((SELECT @keys::text[])) AS key) wanted
    USING (owner_id, key)
WHERE k.scope = @scope;

-- name: IdempotencySave :exec
INSERT INTO idempotency_keys (owner_id, key, input_hash, result_id, scope, created_at)
SELECT unnest(@owner_ids::uuid[]), unnest(@keys::text[]), unnest(@input_hashes::bytea[]), unnest(@result_ids::uuid[]),
       @scope, @now;

-- name: IdempotencyPrune :exec
DELETE FROM idempotency_keys WHERE created_at < @before;
