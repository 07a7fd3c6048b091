-- +goose Up
CREATE TABLE stores (id uuid PRIMARY KEY);
INSERT INTO stores VALUES ('00000000-0000-7000-8000-000000000001');

-- All that exists belongs to the first store. A constant default says so without rewriting a table, and is
-- dropped at once, so that a new row must name its store. The archives inherit both changes.
-- The three large tables have no foreign key: no store is ever deleted, and every order would lock its store's row.
ALTER TABLE orders ADD store_id uuid NOT NULL DEFAULT '00000000-0000-7000-8000-000000000001';
ALTER TABLE inventory_locks ADD store_id uuid NOT NULL DEFAULT '00000000-0000-7000-8000-000000000001';
ALTER TABLE inventory_movements ADD store_id uuid NOT NULL DEFAULT '00000000-0000-7000-8000-000000000001';
ALTER TABLE inventory ADD store_id uuid NOT NULL DEFAULT '00000000-0000-7000-8000-000000000001' REFERENCES stores;
ALTER TABLE stocktakes ADD store_id uuid NOT NULL DEFAULT '00000000-0000-7000-8000-000000000001' REFERENCES stores;

ALTER TABLE orders ALTER store_id DROP DEFAULT;
ALTER TABLE inventory_locks ALTER store_id DROP DEFAULT;
ALTER TABLE inventory_movements ALTER store_id DROP DEFAULT;
ALTER TABLE inventory ALTER store_id DROP DEFAULT;
ALTER TABLE stocktakes ALTER store_id DROP DEFAULT;

-- The batch comes first in the key, so that a recall finds every store's stock of it.
ALTER TABLE inventory DROP CONSTRAINT inventory_pkey;
ALTER TABLE inventory ADD PRIMARY KEY (batch_id, store_id);

DROP INDEX inventory_on_sale;
CREATE INDEX inventory_on_sale ON inventory (store_id, product_id, expires_at) WHERE on_sale;

DROP INDEX stocktakes_open;
CREATE UNIQUE INDEX stocktakes_open ON stocktakes (batch_id, store_id) WHERE status = 'open';

-- Whether a store can sell from a row of stock, for an order whose goods must keep until a time.
-- The planner inlines it, and so uses inventory_on_sale. Declaring it STRICT would prevent that.
CREATE FUNCTION is_sellable(stock inventory, store uuid, good_until timestamptz) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (stock).store_id = store
   AND (stock).on_sale
   AND (stock).expires_at >= good_until
   AND (stock).total_qty > (stock).reserved_qty;

-- A batch with its stock: one row for each store that has had any of it.
CREATE OR REPLACE VIEW batch_stock AS
SELECT b.*, i.total_qty, i.reserved_qty, i.on_sale, i.in_stock, i.store_id
FROM product_batches b JOIN inventory i ON i.batch_id = b.id;

CREATE OR REPLACE VIEW shelved_batches AS
SELECT i.batch_id, i.store_id FROM inventory i WHERE i.in_stock
UNION ALL
SELECT l.batch_id, l.store_id FROM orders o JOIN ONLY inventory_locks l ON l.order_id = o.id
WHERE o.status = 'paid' AND l.status = 'confirmed' AND l.returned_qty < l.quantity;

CREATE OR REPLACE VIEW uncertified_stock AS
SELECT i.batch_id, i.expires_at, i.store_id
FROM inventory i
JOIN product_batches b ON b.id = i.batch_id
LEFT JOIN trace_records t ON t.batch_id = coalesce(b.ancestors[1], b.id)
WHERE i.in_stock AND i.on_sale AND (t.quarantine_certificate IS NULL OR t.quality_certificate IS NULL);
