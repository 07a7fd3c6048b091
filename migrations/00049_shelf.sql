-- +goose Up
ALTER TABLE product_batches ADD COLUMN version int NOT NULL DEFAULT 1;

DROP VIEW batch_stock;
CREATE VIEW batch_stock AS
SELECT b.*, i.total_qty, i.reserved_qty, i.on_sale, i.in_stock
FROM product_batches b JOIN inventory i ON i.batch_id = b.id;

-- The units that were packed in the hour before a count was entered, which the counter may have included.
ALTER TABLE stocktakes ADD COLUMN just_packed_qty int NOT NULL DEFAULT 0;

-- The batches that have units on the shelf: unsold, or paid for and not yet packed. A batch may be listed many times.
CREATE VIEW shelved_batches AS
SELECT i.batch_id FROM inventory i WHERE i.in_stock
UNION ALL
SELECT l.batch_id FROM orders o JOIN ONLY inventory_locks l ON l.order_id = o.id
WHERE o.status = 'paid' AND l.status = 'confirmed' AND l.returned_qty < l.quantity;

-- The batches that are on sale until they expire, though they lack a certificate's number. A cut has its source's.
CREATE VIEW uncertified_stock AS
SELECT i.batch_id, i.expires_at
FROM inventory i
JOIN product_batches b ON b.id = i.batch_id
LEFT JOIN trace_records t ON t.batch_id = coalesce(b.ancestors[1], b.id)
WHERE i.in_stock AND i.on_sale AND (t.quarantine_certificate IS NULL OR t.quality_certificate IS NULL);
