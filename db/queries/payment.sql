-- name: PaymentAdd :one
-- The nil UUID stands for no order.
INSERT INTO payments (id, payment_no, order_id, user_id, channel, amount_fen, check_at, created_at, request_id, shift_id,
                      store_id)
VALUES (@id, @payment_no, nullif(@order_id::uuid, '00000000-0000-0000-0000-000000000000'), @user_id, @channel,
        @amount_fen, @check_at, @created_at, @request_id, @shift_id, @store_id)
RETURNING *;

-- name: PaymentGet :one
SELECT * FROM payments WHERE id = $1;

-- name: PaymentByNo :one
SELECT * FROM payments WHERE payment_no = $1;

-- name: PaymentsByOrder :many
SELECT * FROM payments WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]) ORDER BY id;

-- name: PaymentsBalanceOrders :many
-- Those of some orders that have a payment from a balance.
SELECT DISTINCT order_id::uuid FROM payments WHERE order_id = ANY(@order_ids::uuid[]) AND channel = 'balance';

-- name: PaymentsOfOrder :many
SELECT * FROM payments WHERE order_id = $1 ORDER BY id;

-- name: PaymentsLockOfOrder :many
SELECT * FROM payments WHERE order_id = $1 ORDER BY id FOR NO KEY UPDATE;

-- name: PaymentLock :one
SELECT * FROM payments WHERE id = $1 FOR NO KEY UPDATE;

-- name: PaymentSave :exec
UPDATE payments
SET status = $2, payer_fen = $3, owed_fen = $4, refunded_fen = $5, prepay_id = $6, prepaid_at = $7, transaction_id = $8,
    check_at = $9, last_error = $10, paid_at = $11, restored = $12, unbooked_refund_at = $13, unassigned_fen = $14,
    surplus_fen = $15, version = version + 1
WHERE id = $1;

-- name: PaymentSetPrepay :execrows
-- Changes nothing unless the payment is open and its order can still be paid.
UPDATE payments p SET prepay_id = @prepay_id::text, prepaid_at = @now::timestamptz, version = p.version + 1
FROM orders o
WHERE p.id = @id AND p.status = 'pending' AND o.id = p.order_id AND o.status = 'created' AND o.pay_by > @now;

-- name: PaymentsLease :many
WITH due AS MATERIALIZED (
    SELECT id FROM payments WHERE check_at <= @now::timestamptz ORDER BY check_at LIMIT @max_rows::int
    FOR NO KEY UPDATE SKIP LOCKED
)
UPDATE payments SET check_at = @lease_end::timestamptz FROM due WHERE payments.id = due.id
RETURNING payments.*;

-- name: OrdersAwaitingPayment :many
SELECT * FROM orders
WHERE status = 'created' AND total_fen > 0
  AND NOT EXISTS (SELECT FROM payments p WHERE p.order_id = orders.id AND p.channel = 'wechat' AND p.status = 'pending')
ORDER BY id FOR NO KEY UPDATE;

-- name: PaymentsMarkRestored :exec
-- A top-up is left out: no goods or refunds wait on it, and the worker asks about a pending one anyway.
UPDATE payments SET restored = true, check_at = CASE WHEN status = 'pending' THEN @now::timestamptz END
WHERE channel = 'wechat' AND status <> 'closed' AND order_id IS NOT NULL;

-- name: PaymentsRestored :many
SELECT * FROM payments WHERE restored AND status = 'paid' ORDER BY id DESC LIMIT @max_rows::int;

-- name: RestoreDayAdd :exec
INSERT INTO restore_days (day) VALUES ($1) ON CONFLICT DO NOTHING;

-- name: RestoreDaysClear :exec
DELETE FROM restore_days WHERE day <= @last_day;

-- name: UnbookedRefundList :many
SELECT sqlc.embed(p), o.order_no FROM payments p JOIN orders o ON o.id = p.order_id
WHERE p.unbooked_refund_at IS NOT NULL AND p.id < @before AND in_stores(p.store_id, @store_ids::uuid[])
ORDER BY p.id DESC LIMIT @max_rows::int;

-- name: UnbookedRefundCount :one
SELECT count(*) FROM payments WHERE unbooked_refund_at IS NOT NULL AND in_stores(store_id, @store_ids::uuid[]);

-- name: NotificationSave :exec
INSERT INTO payment_notifications (id, wechat_id, headers, body, verified, processed, reference, error, received_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
ON CONFLICT (wechat_id) DO UPDATE SET processed = excluded.processed, error = excluded.error
WHERE NOT payment_notifications.processed;

-- name: NotificationList :many
SELECT * FROM payment_notifications
WHERE id < @before AND (NOT processed OR NOT @refused_only::boolean)
ORDER BY id DESC LIMIT @max_rows::int;

-- name: NotificationCount :one
SELECT CASE WHEN @refused_only::boolean
    THEN (SELECT count(*) FROM payment_notifications WHERE NOT processed)
    ELSE (SELECT coalesce(sum(n), 0) FROM list_tallies WHERE list = 'payment_notifications')
END::bigint;

-- name: NotificationPruneForged :exec
DELETE FROM payment_notifications WHERE NOT processed AND NOT verified AND received_at < @before;

-- name: RefundAdd :one
INSERT INTO refunds (id, refund_no, payment_id, order_id, user_id, after_sale_id, cause, amount_fen, reason,
                     replaces_id, attempts, due_at, created_at, request_id, awaited_bill, channel, shift_id, store_id)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18)
RETURNING *;

-- name: RefundGet :one
SELECT * FROM refunds WHERE id = $1;

-- name: RefundByNo :one
SELECT * FROM refunds WHERE refund_no = $1;

-- name: RefundLock :one
SELECT * FROM refunds WHERE id = $1 FOR NO KEY UPDATE;

-- name: RefundSave :exec
UPDATE refunds
SET status = $2, wechat_refund_id = $3, attempts = $4, due_at = $5, last_error = $6, accepted_at = $7, refunded_at = $8,
    returned_at = $9, refund_no = $10, obstacle = $11, awaited_bill = $12, shift_id = $13
WHERE id = $1;

-- name: RefundsAnonymise :exec
UPDATE refunds SET reason = '' WHERE order_id = ANY(@order_ids::uuid[]);

-- name: RefundsLease :many
WITH due AS MATERIALIZED (
    SELECT id FROM refunds WHERE due_at <= @now::timestamptz AND awaited_bill IS NULL AND channel = 'wechat'
    ORDER BY due_at LIMIT @max_rows::int
    FOR NO KEY UPDATE SKIP LOCKED
)
UPDATE refunds SET due_at = @lease_end::timestamptz FROM due WHERE refunds.id = due.id
RETURNING refunds.*;

-- name: RefundsReleaseWaiting :execrows
-- Releases each waiting refund once there is a final bill for every day from its payment to the awaited day, going back
-- no further than first_day. A refund that is locked is left for the next run.
UPDATE refunds SET awaited_bill = NULL, due_at = @now::timestamptz
WHERE id IN (
    SELECT r.id FROM refunds r JOIN payments p ON p.id = r.payment_id,
    LATERAL (SELECT greatest((p.paid_at AT TIME ZONE 'Asia/Shanghai')::date, @first_day::date) AS day) since
    WHERE r.awaited_bill IS NOT NULL AND r.awaited_bill - since.day < (
        SELECT count(*) FROM bills b
        WHERE b.day BETWEEN since.day AND r.awaited_bill AND NOT b.provisional
          AND b.matched_at > (b.day + 1)::timestamp AT TIME ZONE 'Asia/Shanghai')
    FOR NO KEY UPDATE OF r SKIP LOCKED);

-- name: RefundsByOrder :many
SELECT * FROM refunds WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]) ORDER BY id;

-- name: RefundsOfPayment :many
-- The order's id is given so that its index can be used.
SELECT * FROM refunds WHERE order_id = @order_id AND payment_id = @payment_id ORDER BY id;

-- name: RefundsAcceptedByNo :many
SELECT refund_no FROM refunds WHERE refund_no = ANY(@refund_nos::text[]) AND accepted_at IS NOT NULL;

-- name: RefundList :many
-- The cast goes through text because the planner can evaluate that, but not a cast from one array type to another.
SELECT * FROM refunds
WHERE id < @before AND in_stores(store_id, @store_ids::uuid[])
  AND (status = ANY(sqlc.arg(statuses)::text[]::text::refund_status[]) OR cardinality(@statuses::text[]) = 0)
ORDER BY id DESC LIMIT @max_rows::int;

-- name: RefundCount :one
SELECT coalesce(sum(n), 0)::bigint FROM list_tallies
WHERE list = 'refunds' AND in_stores(store_id, @store_ids::uuid[])
  AND (kind = ANY(@statuses::text[]) OR cardinality(@statuses::text[]) = 0);

-- name: BillEntries :many
-- The payments and refunds that the shop expects on a day's bill, and any others of its own that the bill names.
SELECT false AS refund, payment_no AS reference, amount_fen
FROM payments
WHERE channel = 'wechat' AND status = 'paid'
  AND (paid_at >= @day_start::timestamptz AND paid_at < @day_end::timestamptz OR payment_no = ANY(@named::text[]))
UNION ALL
SELECT true, refund_no, amount_fen
FROM refunds
WHERE accepted_at >= @day_start::timestamptz AND accepted_at < @day_end::timestamptz OR refund_no = ANY(@named::text[])
UNION ALL
-- An unmatched payment stays a difference until staff have dealt with it.
SELECT false, payment_no, amount_fen
FROM unmatched_payments WHERE status IN ('refunded', 'resolved') AND payment_no = ANY(@named::text[])
UNION ALL
SELECT true, refund_no, amount_fen FROM unmatched_refunds WHERE refund_no = ANY(@named::text[]);

-- name: RefundsOutsideOverlooked :many
-- Outside refunds that are assigned to nothing, although the shop later refunded an after-sale of the order, or handed
-- the order over when they had left it unpaid. The shop would not have done so if it had known of them.
SELECT r.refund_no, r.amount_fen
FROM refunds r JOIN payments p ON p.id = r.payment_id JOIN orders o ON o.id = r.order_id
WHERE r.refund_no = ANY(@named::text[]) AND r.cause = 'outside' AND r.status <> 'closed' AND p.unassigned_fen > 0
  AND (o.delivered_at > r.accepted_at AND NOT EXISTS (
      SELECT FROM payments held WHERE held.order_id = o.id AND held.status = 'paid' AND held.owed_fen < held.amount_fen
  ) OR EXISTS (
      SELECT FROM refunds own
      WHERE own.order_id = r.order_id AND own.cause = 'after_sale' AND own.status <> 'closed'
        AND own.accepted_at > r.accepted_at));

-- name: RefundsSetBillDay :exec
-- Moves refunds to the day whose bill lists them. The shop has to guess that day when WeChat's response was lost. A
-- refund that is locked is skipped, because it is about to get WeChat's status.
UPDATE refunds SET accepted_at = greatest(created_at, @day_start::timestamptz)
WHERE id IN (
    SELECT r.id FROM refunds r
    WHERE r.refund_no = ANY(@named::text[]) AND r.created_at < @day_end::timestamptz
      AND (r.accepted_at IS NULL OR r.accepted_at < @day_start::timestamptz OR r.accepted_at >= @day_end::timestamptz)
    FOR NO KEY UPDATE SKIP LOCKED);

-- name: PaymentsByNo :many
SELECT * FROM payments WHERE payment_no = ANY(@payment_nos::text[]);

-- name: BillSave :one
INSERT INTO bills (day, line_count, payments_fen, refunds_fen, other_payments_fen, other_refunds_fen, provisional,
                   matched_at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
ON CONFLICT (day) DO UPDATE
SET line_count = excluded.line_count, payments_fen = excluded.payments_fen, refunds_fen = excluded.refunds_fen,
    other_payments_fen = excluded.other_payments_fen, other_refunds_fen = excluded.other_refunds_fen,
    provisional = excluded.provisional, matched_at = excluded.matched_at
RETURNING *;

-- name: BillsBetween :many
SELECT * FROM bills WHERE day BETWEEN @first_day AND @last_day;

-- name: BillFirst :one
SELECT * FROM bills ORDER BY day LIMIT 1;

-- name: NotificationLastVerified :one
SELECT body, received_at FROM payment_notifications WHERE verified ORDER BY id DESC LIMIT 1;

-- name: PaymentFirst :one
SELECT * FROM payments WHERE channel = 'wechat' ORDER BY id LIMIT 1;

-- name: BillDifferenceAdd :exec
INSERT INTO bill_differences (id, day, kind, reference, shop_fen, wechat_fen) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT DO NOTHING;

-- name: BillDifferenceLock :one
SELECT * FROM bill_differences WHERE id = $1 FOR NO KEY UPDATE;

-- name: BillDifferenceResolve :one
UPDATE bill_differences SET note = $2, resolved_by = $3, resolved_at = $4 WHERE id = $1 RETURNING *;

-- name: BillDifferencesResolveGone :exec
-- Resolves those of a day's differences that a later match no longer finds.
UPDATE bill_differences SET note = @note::text, resolved_at = @now::timestamptz
WHERE day = @day AND resolved_at IS NULL AND reference <> ALL(@remaining::text[]);

-- name: BillDifferencesResolvePayment :exec
UPDATE bill_differences SET note = @note::text, resolved_by = @resolved_by, resolved_at = @now::timestamptz
WHERE reference = @payment_no AND kind = 'payment_missing_in_shop' AND resolved_at IS NULL;

-- name: BillDifferenceList :many
SELECT * FROM bill_differences
WHERE id < @before
  AND (day = sqlc.narg(day) OR sqlc.narg(day) IS NULL)
  AND (sqlc.narg(resolved)::boolean IS NULL OR (resolved_at IS NOT NULL) = sqlc.narg(resolved))
ORDER BY id DESC LIMIT @max_rows::int;

-- name: BillDifferenceCount :one
SELECT count(*) FROM bill_differences
WHERE (day = sqlc.narg(day) OR sqlc.narg(day) IS NULL)
  AND (sqlc.narg(resolved)::boolean IS NULL OR (resolved_at IS NOT NULL) = sqlc.narg(resolved));

-- name: BillDifferencesOpenByDay :many
SELECT day, count(*) FROM bill_differences WHERE day = ANY(@days::date[]) AND resolved_at IS NULL GROUP BY day;

-- name: NotificationsArchive :execrows
WITH moved AS (
    DELETE FROM ONLY payment_notifications
    WHERE id = ANY(array(SELECT n.id FROM ONLY payment_notifications n WHERE n.processed AND n.received_at < @before
                         LIMIT @max_rows::int))
    RETURNING *
)
INSERT INTO payment_notifications_archive SELECT * FROM moved;

-- name: PaymentsResetSkewed :exec
UPDATE payments SET check_at = @now::timestamptz WHERE check_at > @latest::timestamptz;

-- name: RefundsResetSkewed :exec
UPDATE refunds SET due_at = @now::timestamptz WHERE due_at > @latest::timestamptz AND awaited_bill IS NULL;

-- name: NotificationTrimForged :exec
-- Skips rows that another transaction is removing, so that the two cannot deadlock.
DELETE FROM ONLY payment_notifications
WHERE id = ANY(array(
    SELECT old.id FROM ONLY payment_notifications old
    WHERE NOT old.processed AND NOT old.verified AND old.id <= (
        SELECT n.id FROM ONLY payment_notifications n
        WHERE NOT n.processed AND NOT n.verified
        ORDER BY n.id DESC OFFSET @keep::int LIMIT 1
    )
    LIMIT @max_rows::int
    FOR UPDATE SKIP LOCKED
));

-- name: UnmatchedPaymentAdd :exec
INSERT INTO unmatched_payments (id, payment_no, transaction_id, amount_fen, paid_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (payment_no) DO NOTHING;

-- name: UnmatchedPaymentGet :one
SELECT * FROM unmatched_payments WHERE id = $1;

-- name: UnmatchedPaymentLock :one
SELECT * FROM unmatched_payments WHERE payment_no = $1 FOR NO KEY UPDATE;

-- name: UnmatchedPaymentSave :exec
UPDATE unmatched_payments SET status = $2, refunded_fen = $3, note = $4, last_error = $5, obstacle = $6 WHERE id = $1;

-- name: UnmatchedPaymentsRefunding :many
-- The unmatched payments that are being refunded, at staff's request or from WeChat's merchant console.
SELECT * FROM unmatched_payments
WHERE status = 'refunding' OR id IN (SELECT r.payment_id FROM unmatched_refunds r WHERE r.status = 'processing')
ORDER BY id;

-- name: UnmatchedPaymentList :many
SELECT * FROM unmatched_payments
WHERE id < @before AND (status IN ('refunded', 'resolved')) = @settled::boolean
ORDER BY id DESC LIMIT @max_rows::int;

-- name: UnmatchedPaymentCount :one
SELECT count(*) FROM unmatched_payments WHERE (status IN ('refunded', 'resolved')) = @settled::boolean;

-- name: UnmatchedRefundSave :exec
-- A finished refund is never changed, even if an older notification arrives late.
INSERT INTO unmatched_refunds (refund_no, payment_id, amount_fen, status, accepted_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (refund_no) DO UPDATE SET status = excluded.status
WHERE unmatched_refunds.status NOT IN ('succeeded', 'closed');

-- name: UnmatchedRefundsByPayment :many
SELECT * FROM unmatched_refunds WHERE payment_id = $1 ORDER BY refund_no;

-- name: UnmatchedRefundsSetBillDay :exec
-- Moves refunds to the day whose bill lists them, as RefundsSetBillDay does.
UPDATE unmatched_refunds SET accepted_at = @day_start::timestamptz
WHERE refund_no = ANY(@named::text[])
  AND (accepted_at < @day_start::timestamptz OR accepted_at >= @day_end::timestamptz);

-- name: UnmatchedMoneyBetween :many
SELECT false AS refund, paid_at AS at, amount_fen
FROM unmatched_payments WHERE paid_at >= @starts_at::timestamptz AND paid_at < @ends_at::timestamptz
UNION ALL
SELECT true, accepted_at, amount_fen
FROM unmatched_refunds WHERE accepted_at >= @starts_at::timestamptz AND accepted_at < @ends_at::timestamptz;

-- name: PaymentsMove :exec
WITH given AS (UPDATE refunds SET user_id = @to_id::uuid WHERE refunds.order_id = ANY(@order_ids::uuid[]))
UPDATE payments SET user_id = @to_id::uuid WHERE payments.order_id = ANY(@order_ids::uuid[]);
