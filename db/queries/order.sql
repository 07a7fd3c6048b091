-- name: OrdersAdd :exec
-- NaN and the nil UUID stand for null.
INSERT INTO orders (store_id, id, order_no, user_id, fulfilment, contact, phone_sealed, phone_hash, phone_tail_hash,
                    province, city, district, detail, lat, lng,
                    subtotal_fen, discount_fen, delivery_fee_fen, fee_waived_fen, total_fen,
                    coupon_id, slot_id, delivery_window, remark, pay_by, if_short, created_at)
SELECT unnest(@store_ids::uuid[]),
       unnest(@ids::uuid[]), unnest(@numbers::text[]), unnest(@user_ids::uuid[]),
       unnest(@fulfilments::text[])::fulfilment, unnest(@contacts::varchar[]), unnest(@sealed_phones::bytea[]),
       unnest(@phone_hashes::bytea[]), unnest(@tail_hashes::bytea[]), unnest(@provinces::varchar[]),
       unnest(@cities::varchar[]), unnest(@districts::varchar[]), unnest(@details::varchar[]),
       nullif(unnest(@lats::float8[]), 'NaN'), nullif(unnest(@lngs::float8[]), 'NaN'),
       unnest(@subtotals::bigint[]), unnest(@discounts::bigint[]), unnest(@fees::bigint[]), unnest(@waivers::bigint[]),
       unnest(@totals::bigint[]), nullif(unnest(@coupon_ids::uuid[]), '00000000-0000-0000-0000-000000000000'),
       nullif(unnest(@slot_ids::uuid[]), '00000000-0000-0000-0000-000000000000'),
       unnest(@windows::tstzrange[]), unnest(@remarks::varchar[]), unnest(@deadlines::timestamptz[]),
       unnest(@if_shorts::varchar[])::shortage_choice, @now;

-- name: OrderItemsAdd :exec
-- Zero grams and the nil UUID stand for null.
INSERT INTO order_items (order_id, id, user_id, product_id, name, unit, unit_grams, price_fen, quantity, discount_fen,
                         cut, flash_sale_id, stock_grams, list_fen, price_source)
SELECT unnest(@order_ids::uuid[]), unnest(@ids::uuid[]), unnest(@user_ids::uuid[]), unnest(@product_ids::uuid[]),
       unnest(@names::text[]), unnest(@units::text[]), nullif(unnest(@grams::int[]), 0),
       unnest(@prices::bigint[]), unnest(@quantities::int[]), unnest(@discounts::bigint[]),
       unnest(@cuts::varchar[]), nullif(unnest(@sale_ids::uuid[]), '00000000-0000-0000-0000-000000000000'),
       nullif(unnest(@stock_grams::int[]), 0), unnest(@list_prices::bigint[]), unnest(@sources::text[])::price_source;

-- name: OrderGet :one
SELECT * FROM orders WHERE id = $1;

-- name: OrdersByID :many
SELECT * FROM orders WHERE id = ANY((SELECT @ids::uuid[])::uuid[]) ORDER BY id DESC;

-- name: OrderByNo :one
SELECT * FROM orders WHERE order_no = @order_no AND (user_id = sqlc.narg(user_id) OR sqlc.narg(user_id) IS NULL);

-- name: OrderByPaymentNo :one
SELECT o.* FROM orders o JOIN payments p ON p.order_id = o.id
WHERE p.payment_no = @payment_no AND (o.user_id = sqlc.narg(user_id) OR sqlc.narg(user_id) IS NULL);

-- name: OrderLockByNo :one
SELECT * FROM orders WHERE order_no = @order_no AND (user_id = sqlc.narg(user_id) OR sqlc.narg(user_id) IS NULL)
    AND in_stores(store_id, @store_ids::uuid[])
FOR NO KEY UPDATE;

-- name: OrderLock :one
SELECT * FROM orders WHERE id = $1 FOR NO KEY UPDATE;

-- name: OrderLockByTask :many
SELECT * FROM orders WHERE id = (SELECT t.order_id FROM delivery_tasks t WHERE t.id = @task_id)
    AND in_stores(orders.store_id, @store_ids::uuid[])
FOR NO KEY UPDATE;

-- name: OrderSave :exec
UPDATE orders
SET status = $2, cancel_reason = $3, paid_at = $4, packed_at = $5, dispatched_at = $6, delivered_at = $7,
    completed_at = $8, cancelled_at = $9, version = $10
WHERE id = $1;

-- name: OrderListByUser :many
-- The index is ordered by status first, so this reads a page for each status and returns the newest of those.
SELECT * FROM orders WHERE id = ANY(array(
    SELECT page.id FROM unnest(enum_range(NULL::order_status)) AS wanted, LATERAL (
        SELECT o.id FROM orders o
        WHERE o.user_id = @user_id AND o.status = wanted AND o.id < @before AND in_stores(o.store_id, @store_ids::uuid[])
        ORDER BY o.id DESC LIMIT @max_rows::int) page
    WHERE wanted = sqlc.narg(status)::order_status OR sqlc.narg(status)::order_status IS NULL
    ORDER BY page.id DESC LIMIT @max_rows::int))
ORDER BY id DESC;

-- name: OrderList :many
-- Reads a page for each status, as OrderListByUser does.
SELECT * FROM orders WHERE id = ANY(array(
    SELECT page.id FROM unnest(enum_range(NULL::order_status)) AS wanted, LATERAL (
        SELECT o.id FROM orders o WHERE in_stores(o.store_id, @store_ids::uuid[]) AND o.status = wanted AND o.id < @before
        ORDER BY o.id DESC LIMIT @max_rows::int) page
    WHERE wanted = sqlc.narg(status)::order_status OR sqlc.narg(status)::order_status IS NULL
    ORDER BY page.id DESC LIMIT @max_rows::int))
ORDER BY id DESC;

-- name: OrderSearchLeavesOutStores :one
SELECT EXISTS (SELECT FROM stores WHERE id <> ALL(@store_ids::uuid[]));

-- name: OrdersToPack :many
SELECT sqlc.embed(o), coalesce(upper(o.delivery_window), o.created_at)::timestamptz AS due_at FROM orders o
WHERE o.store_id = @store_id AND o.status = 'paid'
  AND (coalesce(upper(o.delivery_window), o.created_at), o.id) > (@after_due::timestamptz, @after::uuid)
ORDER BY due_at, o.id LIMIT @max_rows::int;

-- name: OrderCountByUser :one
SELECT count(*) FROM orders
WHERE user_id = @user_id AND (status = sqlc.narg(status) OR sqlc.narg(status) IS NULL)
  AND in_stores(store_id, @store_ids::uuid[]);

-- name: OrderBadgesByUser :many
-- The subqueries hide the arguments from the planner, which takes far longer over the view than the counting does.
SELECT wanted.id::uuid AS user_id, badges.to_pay, badges.to_receive, badges.to_review, badges.after_sale
FROM unnest((SELECT @user_ids::uuid[])) AS wanted (id), LATERAL (
    SELECT count(*) FILTER (WHERE tab = 'to_pay')::int AS to_pay,
           count(*) FILTER (WHERE tab = 'to_receive')::int AS to_receive,
           count(*) FILTER (WHERE tab = 'to_review')::int AS to_review,
           count(*) FILTER (WHERE tab = 'after_sale')::int AS after_sale
    FROM order_tabs
    WHERE order_tabs.user_id = wanted.id AND in_badge AND ends_at > (SELECT @now::timestamptz)
      AND ((SELECT @store_ids::uuid[]) IS NULL
           OR (SELECT o.store_id FROM orders o WHERE o.id = order_id) = ANY((SELECT @store_ids::uuid[])::uuid[]))
) badges;

-- name: OrdersReportedShipped :many
SELECT order_id FROM shipping_reports WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]) AND status = 'reported';

-- name: OrderCount :one
SELECT ((SELECT coalesce(sum(n), 0) FROM list_tallies
         WHERE list = 'orders' AND in_stores(list_tallies.store_id, @store_ids::uuid[])
           AND (kind = sqlc.narg(status)::order_status::text OR sqlc.narg(status)::order_status IS NULL))
      + (SELECT count(*) FROM orders
         WHERE status IN ('created', 'paid', 'packed', 'delivering', 'delivered')
           AND in_stores(orders.store_id, @store_ids::uuid[])
           AND (status = sqlc.narg(status) OR sqlc.narg(status) IS NULL)))::bigint;

-- name: OrdersOverdue :many
-- Leaves out orders with nothing to pay. Each waits for a redemption, and overdue redemptions are ended separately.
SELECT id FROM orders WHERE status = 'created' AND total_fen > 0 AND pay_by <= @now ORDER BY id;

-- name: OrdersDeliveredBefore :many
SELECT order_no FROM orders WHERE status = 'delivered' AND delivered_at <= @before::timestamptz ORDER BY id;

-- name: OrderItemsByOrder :many
-- The subquery hides the array's length. Otherwise PostgreSQL would plan the statement again for each call.
SELECT * FROM order_items WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]) ORDER BY order_id, id;

-- name: OrderItemsOfOrder :many
SELECT * FROM order_items WHERE order_id = $1 ORDER BY id;

-- name: OrdersUnacknowledged :many
-- The paid orders that nobody in the shop has acknowledged or packed yet, oldest first.
SELECT * FROM orders o
WHERE o.store_id = @store_id AND o.status = 'paid' AND NOT EXISTS (
    SELECT FROM ONLY order_events e WHERE e.order_id = o.id AND e.kind IN ('acknowledged', 'packed'))
ORDER BY o.paid_at, o.id LIMIT @max_rows::int;

-- name: OrderIsAcknowledged :one
SELECT EXISTS (SELECT FROM order_events WHERE order_id = $1 AND kind IN ('acknowledged', 'packed'));

-- name: OrderAwaitingReturnSet :exec
UPDATE orders SET awaiting_return = $2 WHERE id = $1;

-- name: OrderItemsSave :exec
-- A count of -1 stands for null.
UPDATE order_items
SET refunded_qty = saved.refunded_qty, packed_qty = nullif(saved.packed_qty, -1), grams = nullif(saved.grams, -1),
    short_fen = saved.short_fen
FROM (SELECT unnest((SELECT @ids::uuid[])) AS id, unnest((SELECT @refunded::int[])) AS refunded_qty,
             unnest((SELECT @packed::int[])) AS packed_qty, unnest((SELECT @grams::int[])) AS grams,
             unnest((SELECT @short_fen::bigint[])) AS short_fen) saved
WHERE order_items.order_id = @order_id AND order_items.id = saved.id;

-- name: OrderEventAdd :exec
-- Also notifies every server's subscribers, of the order and of its store, when the transaction commits.
WITH added AS (
    INSERT INTO order_events (order_id, user_id, kind, note, amount_fen, at, actor_id, changes)
    VALUES (@order_id, @user_id, @kind, @note, @amount_fen, @at, @actor_id, @changes)
    RETURNING order_id
)
SELECT pg_notify('order', order_id::text || ' ' || (@store_id::uuid)::text) FROM added;

-- name: OrderEventsByOrder :many
SELECT * FROM order_events WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]) ORDER BY order_id, id;

-- name: OrderEventsOfOrder :many
-- OrderEventsByOrder for one order, with a plan that keeps to the index.
SELECT * FROM order_events WHERE order_id = $1 ORDER BY id;

-- name: AfterSaleAdd :one
INSERT INTO after_sales (id, order_id, user_id, type, reason, amount_fen, item_ids, quantities, created_at, store_id)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
RETURNING *;

-- name: AfterSaleGet :one
SELECT * FROM after_sales
WHERE id = @id AND (user_id = sqlc.narg(user_id) OR sqlc.narg(user_id) IS NULL) AND in_stores(store_id, @store_ids::uuid[]);

-- name: AfterSaleSave :exec
UPDATE after_sales SET status = $2, amount_fen = $3, staff_remark = $4, restocked = $5, decided_at = $6 WHERE id = $1;

-- name: AfterSalesByOrder :many
SELECT * FROM after_sales WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]) ORDER BY id;

-- name: AfterSaleList :many
SELECT * FROM after_sales
WHERE id < @before AND in_stores(store_id, @store_ids::uuid[])
  AND (user_id = sqlc.narg(user_id) OR sqlc.narg(user_id) IS NULL)
  AND (status = sqlc.narg(status) OR sqlc.narg(status) IS NULL)
ORDER BY id DESC LIMIT @max_rows::int;

-- name: AfterSaleSearch :one
-- pattern is a regular expression. It is matched against the customer's words and the names of the order's goods.
WITH found AS MATERIALIZED (
    SELECT a.id FROM after_sales a
    WHERE (a.user_id = sqlc.narg(user_id)::uuid OR sqlc.narg(user_id)::uuid IS NULL)
      AND in_stores(a.store_id, @store_ids::uuid[])
      AND (a.status = sqlc.narg(status)::after_sale_status OR sqlc.narg(status)::after_sale_status IS NULL)
      AND (sqlc.narg(number)::text IS NULL OR a.order_id = ANY(array(
          SELECT o.id FROM orders o
          WHERE o.status <> 'created'
            AND (o.order_no = sqlc.narg(number) OR right(o.order_no, 6) = sqlc.narg(number)))))
      AND (sqlc.narg(pattern)::text IS NULL OR a.reason ~ sqlc.narg(pattern) OR EXISTS (
          SELECT FROM order_items i WHERE i.order_id = a.order_id AND i.name ~ sqlc.narg(pattern)))
)
SELECT (SELECT count(*) FROM found) AS total,
       array(SELECT id FROM found WHERE id < @before::uuid ORDER BY id DESC LIMIT @max_rows::int)::uuid[] AS ids;

-- name: AfterSalesMarkWrittenOff :exec
UPDATE after_sales SET written_off = true WHERE id = ANY(@ids::uuid[]);

-- name: AfterSalesByID :many
SELECT * FROM after_sales WHERE id = ANY(@ids::uuid[]) ORDER BY id DESC;

-- name: AfterSaleCount :one
SELECT CASE WHEN sqlc.narg(user_id)::uuid IS NULL
    THEN (SELECT coalesce(sum(n), 0) FROM list_tallies
          WHERE list = 'after_sales' AND in_stores(list_tallies.store_id, @store_ids::uuid[])
            AND (kind = sqlc.narg(status)::after_sale_status::text
              OR sqlc.narg(status)::after_sale_status IS NULL))
    ELSE (SELECT count(*) FROM after_sales WHERE user_id = sqlc.narg(user_id)
            AND (status = sqlc.narg(status) OR sqlc.narg(status) IS NULL))
END::bigint;

-- name: AfterSaleReplyAdd :exec
INSERT INTO after_sale_replies (after_sale_id, user_id, from_staff, text, created_at) VALUES ($1, $2, $3, $4, $5);

-- name: AfterSaleRepliesByAfterSale :many
SELECT * FROM after_sale_replies WHERE after_sale_id = ANY(@ids::uuid[]) ORDER BY id;

-- name: PlanEachTime :exec
-- Forces custom plans for the rest of the transaction. No single plan suits a query with many optional filters.
SELECT set_config('plan_cache_mode', 'force_custom_plan', true);

-- name: OrderSearch :one
-- Finds every match before it takes the page, because a scan back from the newest order might cover years. Unpaid
-- orders are read separately, because the search indexes leave them out.
WITH found AS MATERIALIZED (
    SELECT o.id FROM (SELECT * FROM orders WHERE status <> 'created' UNION ALL SELECT * FROM orders
                      WHERE status = 'created') o
    WHERE (o.user_id = sqlc.narg(user_id)::uuid OR sqlc.narg(user_id)::uuid IS NULL)
      AND in_stores(o.store_id, @store_ids::uuid[])
      AND (o.status = sqlc.narg(status)::order_status OR sqlc.narg(status)::order_status IS NULL)
      AND (o.fulfilment = sqlc.narg(fulfilment)::fulfilment OR sqlc.narg(fulfilment)::fulfilment IS NULL)
      AND (o.slot_id = sqlc.narg(slot_id)::uuid OR sqlc.narg(slot_id)::uuid IS NULL)
      AND (sqlc.narg(placed_from)::timestamptz IS NULL OR o.created_at >= sqlc.narg(placed_from)
           AND o.order_no >= @least_no::text)
      AND (sqlc.narg(placed_before)::timestamptz IS NULL OR o.created_at < sqlc.narg(placed_before)
           AND o.order_no <= @greatest_no::text)
      AND (o.paid_at >= sqlc.narg(paid_from)::timestamptz OR sqlc.narg(paid_from)::timestamptz IS NULL)
      AND (o.paid_at < sqlc.narg(paid_before)::timestamptz OR sqlc.narg(paid_before)::timestamptz IS NULL)
      AND (sqlc.narg(late_at)::timestamptz IS NULL OR upper(o.delivery_window) <= sqlc.narg(late_at)
          AND (o.status = 'paid' OR o.status IN ('packed', 'delivering') AND o.fulfilment = 'delivery'))
      AND (NOT @awaiting_return::boolean OR o.awaiting_return)
      AND (sqlc.narg(unshipped_since)::timestamptz IS NULL OR o.status IN ('paid', 'packed')
           AND o.paid_at <= sqlc.narg(unshipped_since)
          AND (upper(o.delivery_window) BETWEEN @now::timestamptz AND o.paid_at + make_interval(hours => @hours_to_ship::int)) IS NOT TRUE
          AND EXISTS (
              SELECT FROM payments p
              WHERE p.order_id = o.id AND p.channel = 'wechat' AND p.status = 'paid' AND p.owed_fen < p.amount_fen))
      AND (sqlc.narg(number)::text IS NULL OR right(o.order_no, 6) = sqlc.narg(number) OR o.id = ANY(array(
          SELECT n.id FROM orders n WHERE n.order_no = sqlc.narg(number)
          UNION ALL SELECT p.order_id FROM payments p WHERE p.payment_no = sqlc.narg(number)
              OR p.transaction_id = sqlc.narg(number)
          UNION ALL SELECT r.order_id FROM refunds r WHERE r.refund_no = sqlc.narg(number))))
      AND (sqlc.narg(phone_tail)::bytea[] IS NULL
          OR o.phone_tail_hash = ANY(sqlc.narg(phone_tail))
              AND (sqlc.narg(phone)::bytea[] IS NULL OR o.phone_hash = ANY(sqlc.narg(phone)))
          OR o.user_id = ANY(array(
              SELECT u.id FROM users u
              WHERE @bound_phones::boolean AND u.phone_tail_hash = ANY(sqlc.narg(phone_tail))
                AND (sqlc.narg(phone)::bytea[] IS NULL OR u.phone_hash = ANY(sqlc.narg(phone))))))
      AND (sqlc.narg(product_id)::uuid IS NULL OR EXISTS (
          SELECT FROM order_items i WHERE i.order_id = o.id AND i.product_id = sqlc.narg(product_id)))
      AND (sqlc.narg(tab)::text IS NULL OR o.id = ANY(array(
          SELECT t.order_id FROM order_tabs t
          WHERE t.tab = sqlc.narg(tab) AND t.ends_at > @now::timestamptz
            AND (t.user_id = sqlc.narg(user_id) OR sqlc.narg(user_id) IS NULL))))
      -- Each of the words is a regular expression, and none may be missing from the names of the goods.
      AND (sqlc.narg(words)::text[] IS NULL OR @words_as_number::text IN (o.order_no, right(o.order_no, 6))
          OR NOT EXISTS (
              SELECT FROM unnest(sqlc.narg(words)::text[]) AS word
              WHERE NOT EXISTS (SELECT FROM order_items i WHERE i.order_id = o.id AND i.name ~ word)))
      AND (sqlc.narg(batch_no)::text IS NULL OR o.id = ANY(array(
          SELECT l.order_id FROM product_batches named
          JOIN product_batches b ON b.id = named.id OR b.ancestors @> ARRAY[named.id]
          JOIN inventory_locks l ON l.batch_id = b.id
          WHERE identifier_key(named.batch_no) = identifier_key(sqlc.narg(batch_no)))))
)
SELECT (SELECT count(*) FROM found) AS total,
       array(SELECT id FROM found WHERE id < @before::uuid ORDER BY id DESC LIMIT @max_rows::int)::uuid[] AS ids;

-- name: OrderSearchByPhone :one
-- OrderSearch for a phone number alone. It works from the indexes, because each of a frequent customer's orders is on a
-- different page of the table.
WITH found AS (
    SELECT o.id FROM (SELECT * FROM orders WHERE status <> 'created' UNION ALL SELECT * FROM orders
                      WHERE status = 'created') o
    WHERE o.phone_tail_hash = ANY(@phone_tail::bytea[]) AND in_stores(o.store_id, @store_ids::uuid[])
      AND (sqlc.narg(phone)::bytea[] IS NULL OR o.phone_hash = ANY(sqlc.narg(phone)))
    UNION
    SELECT o.id FROM users u JOIN orders o ON o.user_id = u.id
    WHERE @bound_phones::boolean AND u.phone_tail_hash = ANY(@phone_tail::bytea[])
      AND in_stores(o.store_id, @store_ids::uuid[])
      AND (sqlc.narg(phone)::bytea[] IS NULL OR u.phone_hash = ANY(sqlc.narg(phone)))
)
SELECT (SELECT count(*) FROM found) AS total,
       array(SELECT id FROM found WHERE id < @before::uuid ORDER BY id DESC LIMIT @max_rows::int)::uuid[] AS ids;

-- name: OrderSearchByProduct :one
-- OrderSearch at all stores for a product, which may be in too many orders to find them all. A status, if given, must
-- be final.
WITH lines AS (
    SELECT i.order_id FROM order_items i
    WHERE i.product_id = @product_id::uuid
      AND (sqlc.narg(status)::order_status IS NULL OR sqlc.narg(status) = (SELECT o.status FROM orders o
          WHERE o.id = i.order_id))
), unarchived AS (
    SELECT DISTINCT i.order_id FROM ONLY order_items i
    WHERE i.product_id = @product_id::uuid
      AND (sqlc.narg(status)::order_status IS NULL OR sqlc.narg(status) = (SELECT o.status FROM orders o
          WHERE o.id = i.order_id))
)
SELECT ((SELECT count(*) FROM unarchived) + (
           SELECT coalesce(sum(n), 0) FROM list_tallies
           WHERE list = 'orders_by_product' AND owner_id = @product_id::uuid
             AND (sqlc.narg(status)::order_status IS NULL
                  OR kind = sqlc.narg(status)::order_status::text)))::bigint AS total,
       array(SELECT DISTINCT order_id FROM lines WHERE order_id < @before::uuid
             ORDER BY order_id DESC LIMIT @max_rows::int)::uuid[] AS ids;

-- name: OrderEdit :exec
UPDATE orders
SET contact = $2, phone_sealed = $3, phone_hash = $4, phone_tail_hash = $5, province = $6, city = $7, district = $8,
    detail = $9, lat = $10, lng = $11, slot_id = $12, delivery_window = $13, remark = $14, staff_note = $15,
    version = $16
WHERE id = $1;

-- name: OrdersLockByUser :many
SELECT * FROM orders WHERE user_id = $1 ORDER BY id FOR NO KEY UPDATE;

-- name: OrdersAnonymise :exec
-- Erases all that the customer typed, and all that staff typed about them. Goods, amounts and times stay.
WITH theirs AS (
    UPDATE orders
    SET contact = NULL, phone_sealed = NULL, phone_hash = NULL, phone_tail_hash = NULL, province = NULL, city = NULL,
        district = NULL, detail = NULL, lat = NULL, lng = NULL, remark = NULL, staff_note = NULL, cancel_reason = NULL
    WHERE orders.user_id = @user_id
    RETURNING id
), notes AS (
    UPDATE order_events SET note = NULL, changes = NULL
    WHERE order_id IN (SELECT id FROM theirs) AND kind NOT IN ('recalled', 'batch_swapped')
), claims AS (
    UPDATE after_sales SET reason = '', staff_remark = NULL WHERE after_sales.user_id = @user_id RETURNING id
)
DELETE FROM after_sale_replies WHERE after_sale_id IN (SELECT id FROM claims);

-- name: OrdersLockToArchive :many
-- Skips an order that is locked. The next night's run archives it.
SELECT id FROM orders
WHERE coalesce(completed_at, cancelled_at) < @before::timestamptz AND id = ANY(@ids::uuid[])
FOR NO KEY UPDATE SKIP LOCKED;

-- name: OrdersUnarchived :many
-- Every finished order has a timeline, so one that gains an entry after it has been archived is found again.
SELECT DISTINCT order_id FROM ONLY order_events WHERE at < @before AND order_id > @after
ORDER BY order_id LIMIT @max_rows::int;

-- name: OrdersArchive :exec
WITH lines AS (DELETE FROM ONLY order_items i WHERE i.order_id = ANY(@ids::uuid[]) RETURNING i.*),
     timeline AS (DELETE FROM ONLY order_events e WHERE e.order_id = ANY(@ids::uuid[]) RETURNING e.*),
     archived AS (INSERT INTO order_items_archive SELECT * FROM lines)
INSERT INTO order_events_archive SELECT * FROM timeline;

-- name: OrderRulesGet :one
SELECT * FROM order_rules;

-- name: OrderRulesLock :one
SELECT * FROM order_rules FOR NO KEY UPDATE;

-- name: OrderRulesSave :one
UPDATE order_rules
SET unpaid_orders = $1, unpaid_units = $2, unpaid_product_units = $3, unpaid_product_percent = $4,
    lapses_before_pause = $5, pause_minutes = $6, version = version + 1
RETURNING *;

-- name: LapsesLock :one
-- A closed account has no identity, and gets no row.
INSERT INTO order_lapses (identity_hash, counted_until, lapses)
SELECT hash_identity(@user_id), @now::timestamptz, 0 WHERE hash_identity(@user_id) IS NOT NULL
ON CONFLICT (identity_hash) DO UPDATE SET lapses = order_lapses.lapses
RETURNING *;

-- name: LapsesSave :exec
UPDATE order_lapses SET counted_until = $2, lapses = $3, paused_until = $4 WHERE identity_hash = $1;

-- name: LapsesDelete :execrows
DELETE FROM order_lapses WHERE identity_hash = hash_identity(@user_id);

-- name: LapsesPrune :exec
DELETE FROM order_lapses WHERE greatest(counted_until, paused_until) < @now::timestamptz;

-- name: OrdersMove :many
-- An order's lines, timeline and reservations go on naming the account that it was made under.
WITH claims AS (UPDATE after_sales SET user_id = @to_id::uuid WHERE after_sales.user_id = @from_id::uuid)
UPDATE orders SET user_id = @to_id::uuid WHERE orders.user_id = @from_id::uuid RETURNING orders.id;
