-- name: SalesByHour :many
SELECT h.starts_at::timestamptz AS starts_at, sold.orders, sold.total::bigint AS total
FROM generate_series(@day_start::timestamptz, sqlc.arg(day_end)::timestamptz - interval '1 second', interval '1 hour') AS h (starts_at),
LATERAL (SELECT count(*) AS orders, coalesce(sum(total_fen), 0) AS total
         FROM orders WHERE paid_at >= h.starts_at AND paid_at < least(h.starts_at + interval '1 hour', @day_end::timestamptz)) sold
ORDER BY h.starts_at;
