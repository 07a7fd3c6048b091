-- +goose Up
CREATE TYPE adjustment_cause AS ENUM ('expired', 'spoiled', 'damaged', 'trimmed', 'lost', 'recalled', 'miscounted', 'cut', 'other');
CREATE TYPE stocktake_status AS ENUM ('open', 'posted', 'discarded');
ALTER TYPE order_event_kind ADD VALUE 'batch_swapped';
ALTER TYPE order_event_kind ADD VALUE 'recalled';

-- One row.
CREATE TABLE stock_rules (
    one                  boolean PRIMARY KEY DEFAULT true CHECK (one),
    require_certificates boolean NOT NULL DEFAULT false
);
INSERT INTO stock_rules DEFAULT VALUES;

CREATE TABLE suppliers (
    id           uuid PRIMARY KEY,
    name         text NOT NULL UNIQUE,
    address      text,
    contact      text,
    phone_sealed bytea
);

ALTER TABLE product_batches
    ADD COLUMN supplier_id uuid REFERENCES suppliers,
    ADD COLUMN cost_fen    bigint CHECK (cost_fen >= 0),
    -- The batches that it was cut from, the one that came in first. Empty for that one.
    ADD COLUMN ancestors   uuid[] NOT NULL DEFAULT '{}';
CREATE INDEX product_batches_ancestors ON product_batches USING gin (ancestors);
CREATE INDEX product_batches_supplier ON product_batches (supplier_id, id) WHERE supplier_id IS NOT NULL;
CREATE INDEX inventory_in_stock ON inventory (expires_at, batch_id) WHERE in_stock;

INSERT INTO suppliers (id, name) SELECT min(id::text)::uuid, supplier FROM product_batches WHERE supplier IS NOT NULL GROUP BY supplier;
UPDATE product_batches SET supplier_id = suppliers.id FROM suppliers WHERE suppliers.name = supplier;

DROP VIEW batch_stock;
CREATE VIEW batch_stock AS
SELECT b.*, i.total_qty, i.reserved_qty, i.on_sale, i.in_stock FROM product_batches b JOIN inventory i ON i.batch_id = b.id;

ALTER TABLE trace_records ADD COLUMN origin text, ADD COLUMN quality_certificate text;
ALTER TABLE inventory_movements ADD COLUMN cause adjustment_cause CHECK (cause IS NULL OR type = 'adjust');

CREATE TABLE stocktakes (
    id            uuid PRIMARY KEY,
    batch_id      uuid NOT NULL REFERENCES product_batches,
    status        stocktake_status NOT NULL DEFAULT 'open',
    counted_qty   int NOT NULL CHECK (counted_qty >= 0),
    -- What the books said was on the shelf at that moment, and the batch's last movement then.
    expected_qty  int NOT NULL,
    last_movement bigint NOT NULL,
    cause         adjustment_cause,
    note          text,
    counted_by    uuid,
    counted_at    timestamptz NOT NULL,
    posted_at     timestamptz CHECK ((status = 'posted') = (posted_at IS NOT NULL))
);
CREATE UNIQUE INDEX stocktakes_open ON stocktakes (batch_id) WHERE status = 'open';
