-- name: UnmatchedPaymentAdd :exec
INSERT INTO unmatched_payments (id, payment_no, transaction_id, amount_fen, paid_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (payment_no) DO NOTHING;

-- name: UnmatchedPaymentGet :one
SELECT * FROM unmatched_payments WHERE id = $1;

-- name: UnmatchedPaymentLock :one
SELECT * FROM unmatched_payments WHERE payment_no = $1 FOR NO KEY UPDATE;

-- name: UnmatchedPaymentSave :exec
UPDATE unmatched_payments SET status = $2, refunded_fen = $3, note = $4, last_error = $5 WHERE id = $1;

-- name: UnmatchedPaymentsToFollow :many
-- Those that are being refunded, by staff's wish or in WeChat's merchant console.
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
-- A refund that has ended stays as it is, however late older news arrives.
INSERT INTO unmatched_refunds (refund_no, payment_id, amount_fen, status, accepted_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (refund_no) DO UPDATE SET status = excluded.status
WHERE unmatched_refunds.status NOT IN ('succeeded', 'closed');

-- name: UnmatchedRefundsByPayment :many
SELECT * FROM unmatched_refunds WHERE payment_id = $1 ORDER BY refund_no;

-- name: UnmatchedRefundsDate :exec
-- Moves refunds to the day whose bill lists them, as RefundsDate does.
UPDATE unmatched_refunds SET accepted_at = @day_start::timestamptz
WHERE refund_no = ANY(@named::text[]) AND (accepted_at < @day_start::timestamptz OR accepted_at >= @day_end::timestamptz);

-- name: UnmatchedMoneyBetween :many
SELECT false AS refund, paid_at AS at, amount_fen
FROM unmatched_payments WHERE paid_at >= @starts_at::timestamptz AND paid_at < @ends_at::timestamptz
UNION ALL
SELECT true, accepted_at, amount_fen
FROM unmatched_refunds WHERE accepted_at >= @starts_at::timestamptz AND accepted_at < @ends_at::timestamptz;

-- name: BooksOutsideMoney :many
-- Each unmatched payment against its refunds, and each order's unassigned money against its outside refunds.
WITH back AS (
    SELECT payment_id,
           sum(amount_fen) FILTER (WHERE status <> 'closed') AS owed,
           sum(amount_fen) FILTER (WHERE status = 'succeeded') AS refunded
    FROM unmatched_refunds GROUP BY payment_id
)
SELECT ('unmatched payment ' || u.payment_no)::text AS subject, c.what::text AS what, c.found::bigint AS found, c.expected::bigint AS expected
FROM unmatched_payments u LEFT JOIN back ON back.payment_id = u.id,
LATERAL (VALUES
    ('money refunded against refunds', u.refunded_fen, coalesce(back.refunded, 0)),
    ('refunds beyond the payment', greatest(coalesce(back.owed, 0) - u.amount_fen, 0), 0),
    ('money kept though refunded', CASE WHEN u.status = 'refunded' THEN u.amount_fen - u.refunded_fen ELSE 0 END, 0),
    ('orders that have its number', (SELECT count(*) FROM payments p WHERE p.payment_no = u.payment_no AND p.status = 'paid'), 0)
) AS c (what, found, expected)
WHERE c.found <> c.expected
UNION ALL
SELECT 'order ' || o.order_no, 'unassigned money beyond what was owed back', p.unassigned_fen - p.owed_fen, 0
FROM payments p JOIN orders o ON o.id = p.order_id
WHERE p.unassigned_fen > p.owed_fen
ORDER BY 1, 2;

-- name: BooksOpenItems :one
-- What the shop's own books cannot prove.
SELECT (SELECT count(*) FROM payments WHERE restored) AS restored_payments,
       (SELECT count(*) FROM payments WHERE unbooked_refund_at IS NOT NULL) AS unbooked_refunds,
       (SELECT count(*) FROM unmatched_payments WHERE status IN ('open', 'refunding')) AS unmatched_payments,
       array(SELECT r.day FROM restore_days r ORDER BY r.day)::date[] AS awaited_bills;
