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
