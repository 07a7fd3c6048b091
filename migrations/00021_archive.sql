-- +goose Up
-- An archive inherits from its table. A query of the table reads and changes both, unless it says ONLY,
-- and a new row always goes to the table itself. Columns and checks are inherited; keys and indexes are not,
-- so an archive can afford indexes that would slow the shop's day.

CREATE TABLE order_items_archive (PRIMARY KEY (order_id, id)) INHERITS (order_items);
CREATE INDEX order_items_archive_product ON order_items_archive (product_id, order_id);

CREATE TABLE order_events_archive (PRIMARY KEY (order_id, id)) INHERITS (order_events);

CREATE TABLE inventory_locks_archive (PRIMARY KEY (order_id, item_id, batch_id)) INHERITS (inventory_locks);
CREATE INDEX inventory_locks_archive_batch ON inventory_locks_archive (batch_id, order_id);

CREATE TABLE inventory_movements_archive (PRIMARY KEY (batch_id, id)) INHERITS (inventory_movements);
CREATE INDEX inventory_movements_archive_created ON inventory_movements_archive USING brin (created_at) WITH (autosummarize = on);

-- The check spares the archive every search for refused notifications.
CREATE TABLE payment_notifications_archive (PRIMARY KEY (id), CHECK (processed)) INHERITS (payment_notifications);

CREATE TABLE audit_logs_archive (PRIMARY KEY (id)) INHERITS (audit_logs);
CREATE INDEX audit_logs_archive_target ON audit_logs_archive (target, id);
CREATE INDEX audit_logs_archive_action ON audit_logs_archive (action, id);
CREATE INDEX audit_logs_archive_operator ON audit_logs_archive (operator_id, id);
