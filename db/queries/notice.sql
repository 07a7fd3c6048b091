-- name: ShippingAdd :exec
INSERT INTO shipping_reports (id, order_id, user_id, due_at, shipped_at, request_id, store_id)
VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (order_id) DO NOTHING;

-- name: ShippingLock :one
SELECT * FROM shipping_reports WHERE id = $1 FOR NO KEY UPDATE;

-- name: ShippingSave :exec
UPDATE shipping_reports SET status = $2, attempts = $3, due_at = $4, held_until = $5, last_error = $6, finished_at = $7,
    obstacle = $8
WHERE id = $1;

-- name: ShippingLease :many
-- The subqueries hide the arguments from the planner, which would otherwise plan each call for longer than it runs.
UPDATE shipping_reports SET due_at = @lease_end::timestamptz, held_until = @lease_end::timestamptz
WHERE id = ANY(ARRAY(
    SELECT due.id FROM shipping_reports due WHERE due.due_at <= (SELECT @now::timestamptz)
    ORDER BY due.due_at LIMIT (SELECT @max_rows::int AS n)
    FOR NO KEY UPDATE SKIP LOCKED))
RETURNING *;

-- name: ShippingResetSkewed :exec
UPDATE shipping_reports SET due_at = @now::timestamptz, held_until = NULL WHERE due_at > @latest::timestamptz;

-- name: ShippingList :many
-- The cast goes through text because the planner can evaluate that, but not a cast from one array type to another.
SELECT * FROM shipping_reports
WHERE id < @before AND in_stores(store_id, @store_ids::uuid[])
  AND (status = ANY(sqlc.arg(statuses)::text[]::text::shipping_status[]) OR cardinality(@statuses::text[]) = 0)
ORDER BY id DESC LIMIT @max_rows::int;

-- name: ShippingCount :one
SELECT coalesce(sum(n), 0)::bigint FROM list_tallies
WHERE list = 'shipping_reports' AND in_stores(store_id, @store_ids::uuid[])
  AND (kind = ANY(@statuses::text[]) OR cardinality(@statuses::text[]) = 0);

-- name: NoticeAdd :execrows
INSERT INTO notices (id, order_id, user_id, kind, subject, created_at) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (order_id, kind, subject) DO NOTHING;

-- name: NoticeGet :one
SELECT * FROM notices WHERE id = $1;

-- name: NoticeSave :exec
UPDATE notices SET status = $2, last_error = $3 WHERE id = $1 AND status = 'pending';

-- name: NoticesByOrder :many
SELECT * FROM notices WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]) ORDER BY id;
