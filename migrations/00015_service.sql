-- +goose Up
ALTER TYPE order_event_kind ADD VALUE 'edited';
ALTER TYPE account_status ADD VALUE 'closed';

-- phone_tail_hash is a keyed hash of a number's last four digits.
ALTER TABLE users ADD phone_tail_hash bytea;
ALTER TABLE user_addresses ADD phone_tail_hash bytea;
ALTER TABLE orders ADD phone_tail_hash bytea, ADD staff_note text;
CREATE INDEX users_phone_tail ON users (phone_tail_hash) WHERE phone_tail_hash IS NOT NULL;
CREATE INDEX users_nickname ON users USING gin (string_to_array(lower(nickname), NULL)) WITH (fastupdate = off) WHERE nickname IS NOT NULL;

-- Placing an order writes to none of these. Unpaid orders are few, and a search reads them all.
CREATE INDEX orders_phone_tail ON orders (phone_tail_hash) INCLUDE (phone_hash, id) WHERE status <> 'created' AND phone_tail_hash IS NOT NULL;
CREATE INDEX orders_number_tail ON orders (right(order_no, 6)) WHERE status <> 'created';
CREATE INDEX orders_slot ON orders (slot_id) WHERE status <> 'created' AND slot_id IS NOT NULL;
