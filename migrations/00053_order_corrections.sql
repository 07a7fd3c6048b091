-- +goose Up
ALTER TYPE order_event_kind ADD VALUE 'acknowledged';
ALTER TYPE order_event_kind ADD VALUE 'unpacked';
ALTER TYPE order_event_kind ADD VALUE 'goods_returned';

ALTER TABLE order_events
    -- The customer, member of staff or rider who acted. Null for the shop acting by itself.
    ADD actor_id uuid,
    -- What an edit changed: a list of {field, before, after}.
    ADD changes jsonb;

-- It was cancelled after it had left the shop, and its goods are restocked once they are back.
ALTER TABLE orders ADD awaiting_return boolean NOT NULL DEFAULT false;
CREATE INDEX orders_awaiting_return ON orders (id) WHERE awaiting_return;

-- Such goods are still out when their batch is recalled.
CREATE OR REPLACE VIEW recall_buyers AS
SELECT reached.batch_id, reached.order_id,
       bool_and(reached.returned)::boolean AS returned, bool_and(reached.swapped)::boolean AS swapped
FROM (
    SELECT s.batch_id, s.order_id, s.returned, false AS swapped FROM batch_sales s
    UNION ALL
    SELECT p.batch_id, p.order_id, true, true FROM batch_parcel_swaps p
) reached
JOIN orders o ON o.id = reached.order_id
WHERE o.status <> 'cancelled' OR o.awaiting_return
GROUP BY reached.batch_id, reached.order_id;

-- Its units were refunded while they were packed, and were written off when the order was unpacked.
ALTER TABLE after_sales ADD written_off boolean NOT NULL DEFAULT false;

-- The rider who last picked the parcel up. They have it, even once the task is another's.
ALTER TABLE delivery_tasks ADD carrier_id uuid;
UPDATE delivery_tasks SET carrier_id = rider_id WHERE status::text IN ('picked_up', 'nobody_home');
