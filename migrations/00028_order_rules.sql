-- +goose Up
-- What one customer may hold without paying for it.
CREATE TABLE order_rules (
    sole                   boolean PRIMARY KEY DEFAULT true CHECK (sole),
    unpaid_orders          int NOT NULL DEFAULT 5,
    unpaid_units           int NOT NULL DEFAULT 200,
    -- Of one product: this many units, or this share of its stock if that is more.
    unpaid_product_units   int NOT NULL DEFAULT 20,
    unpaid_product_percent int NOT NULL DEFAULT 25,
    lapses_before_pause    int NOT NULL DEFAULT 3,
    pause_minutes          int NOT NULL DEFAULT 60,
    version                int NOT NULL DEFAULT 1
);
INSERT INTO order_rules DEFAULT VALUES;

-- Orders that a person let lapse within a day. It names no account, so signing up again does not reset it.
CREATE TABLE order_lapses (
    identity_hash bytea PRIMARY KEY,
    counted_until timestamptz NOT NULL,
    -- In thousandths: an order that is cancelled early counts for the part of its time that it held the goods.
    lapses        int NOT NULL,
    paused_until  timestamptz
);
CREATE INDEX order_lapses_paused ON order_lapses (paused_until) WHERE paused_until IS NOT NULL;
-- The key of those hashes used to be made when the first account closed.
INSERT INTO identity_key DEFAULT VALUES ON CONFLICT DO NOTHING;

-- The units that one customer may buy in a day.
ALTER TABLE products ADD purchase_limit int CHECK (purchase_limit > 0);
