-- +goose Up
-- The triggers here only ever insert, so they make no transaction wait for another. None fires when an order is placed.

-- A finished day in figures.
CREATE TABLE daily_sales (
    day              date PRIMARY KEY,
    zone             text NOT NULL,
    starts_at        timestamptz NOT NULL,
    ends_at          timestamptz NOT NULL,
    orders           bigint NOT NULL,
    goods            bigint NOT NULL,
    discounts        bigint NOT NULL,
    delivery_fees    bigint NOT NULL,
    receipts         bigint NOT NULL,
    refunds          bigint NOT NULL,
    refunds_offline  bigint NOT NULL,
    refunds_accepted bigint NOT NULL
);

CREATE TABLE daily_product_sales (
    day        date NOT NULL REFERENCES daily_sales ON DELETE CASCADE,
    product_id uuid NOT NULL,
    units      bigint NOT NULL,
    goods      bigint NOT NULL,
    PRIMARY KEY (day, product_id)
);

-- Instants at which the ledgers have changed since the worker last looked. A day that holds one is out of date.
CREATE TABLE daily_changes (at timestamptz NOT NULL);
CREATE INDEX daily_changes_at ON daily_changes (at);

CREATE VIEW daily_sales_current AS
SELECT d.* FROM daily_sales d WHERE NOT EXISTS (SELECT FROM daily_changes c WHERE c.at >= d.starts_at AND c.at < d.ends_at);

-- +goose StatementBegin
CREATE FUNCTION note_daily_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_TABLE_NAME IN ('payments', 'orders') THEN
        INSERT INTO daily_changes VALUES (NEW.paid_at);
    ELSIF TG_TABLE_NAME = 'refunds' THEN
        INSERT INTO daily_changes
        SELECT DISTINCT at FROM unnest(ARRAY[OLD.accepted_at, NEW.accepted_at, OLD.refunded_at, NEW.refunded_at]) AS at WHERE at IS NOT NULL;
    ELSE
        INSERT INTO daily_changes SELECT paid_at FROM orders WHERE id = NEW.order_id AND paid_at IS NOT NULL;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- An order is paid together with its payment, and at the same instant.
CREATE TRIGGER note_daily_change AFTER UPDATE OF paid_at ON payments FOR EACH ROW
WHEN (OLD.paid_at IS NULL AND NEW.paid_at IS NOT NULL) EXECUTE FUNCTION note_daily_change();
CREATE TRIGGER note_daily_change AFTER UPDATE OF status ON orders FOR EACH ROW
WHEN (NEW.status = 'cancelled' AND NEW.paid_at IS NOT NULL) EXECUTE FUNCTION note_daily_change();
CREATE TRIGGER note_daily_change AFTER UPDATE OF status, accepted_at, refunded_at ON refunds FOR EACH ROW
WHEN ((OLD.status, OLD.accepted_at, OLD.refunded_at) IS DISTINCT FROM (NEW.status, NEW.accepted_at, NEW.refunded_at)) EXECUTE FUNCTION note_daily_change();
CREATE TRIGGER note_daily_change AFTER UPDATE OF refunded_qty ON order_items FOR EACH ROW
WHEN (OLD.refunded_qty <> NEW.refunded_qty) EXECUTE FUNCTION note_daily_change();
CREATE TRIGGER note_daily_change AFTER UPDATE OF refunded_qty ON order_items_archive FOR EACH ROW
WHEN (OLD.refunded_qty <> NEW.refunded_qty) EXECUTE FUNCTION note_daily_change();

-- How long the lists are that grow without end: the sum of n, for a table and the values of up to two of its columns.
-- Each change adds a row, and the worker folds them.
CREATE TABLE list_tallies (
    list     text NOT NULL,
    kind     text,
    owner_id uuid,
    n        bigint NOT NULL
);
CREATE INDEX list_tallies_list ON list_tallies (list, owner_id);

-- What the tallies must add up to. Only finished orders are tallied, and by product only archived ones: the rest are counted.
CREATE VIEW list_lengths AS
SELECT 'orders' AS list, status::text AS kind, NULL::uuid AS owner_id, count(*) AS n FROM orders WHERE status IN ('completed', 'cancelled') GROUP BY status
UNION ALL SELECT 'orders_by_product', o.status::text, i.product_id, count(*)
          FROM (SELECT DISTINCT product_id, order_id FROM order_items_archive) i JOIN orders o ON o.id = i.order_id GROUP BY o.status, i.product_id
UNION ALL SELECT 'after_sales', status::text, NULL, count(*) FROM after_sales GROUP BY status
UNION ALL SELECT 'refunds', status::text, NULL, count(*) FROM refunds GROUP BY status
UNION ALL SELECT 'shipping_reports', status::text, NULL, count(*) FROM shipping_reports GROUP BY status
UNION ALL SELECT 'redemptions', status::text, NULL, count(*) FROM redemptions GROUP BY status
UNION ALL SELECT 'stocktakes', status::text, NULL, count(*) FROM stocktakes GROUP BY status
UNION ALL SELECT 'delivery_tasks', status::text, rider_id, count(*) FROM delivery_tasks GROUP BY status, rider_id
UNION ALL SELECT 'reviews', status::text, product_id, count(*) FROM reviews GROUP BY status, product_id
UNION ALL SELECT 'users', NULL, NULL, count(*) FROM users
UNION ALL SELECT 'payment_notifications', NULL, NULL, count(*) FROM payment_notifications
UNION ALL SELECT 'product_batches', NULL, supplier_id, count(*) FROM product_batches GROUP BY supplier_id
UNION ALL SELECT 'audit_logs', action, operator_id, count(*) FROM audit_logs GROUP BY action, operator_id;

INSERT INTO list_tallies SELECT * FROM list_lengths WHERE n > 0;

-- +goose StatementBegin
-- Its arguments name the columns that hold the kind and the owner, if any do.
CREATE FUNCTION tally_row() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO list_tallies
    SELECT TG_TABLE_NAME, fields ->> TG_ARGV[0], (fields ->> TG_ARGV[1])::uuid, n
    FROM (VALUES (to_jsonb(OLD), -1), (to_jsonb(NEW), 1)) AS change (fields, n) WHERE fields IS NOT NULL;
    RETURN NULL;
END $$;

-- For tables that an import fills by the thousand. Its arguments are the kind and the owner, in SQL.
CREATE FUNCTION tally_added() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE format('INSERT INTO list_tallies SELECT %L, %s, %s, count(*) FROM added GROUP BY 2, 3', TG_TABLE_NAME, TG_ARGV[0], TG_ARGV[1]);
    RETURN NULL;
END $$;

CREATE FUNCTION tally_finished_order() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO list_tallies VALUES ('orders', NEW.status, NULL, 1);
    RETURN NULL;
END $$;

-- An order's lines are archived together.
CREATE FUNCTION tally_archived_lines() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO list_tallies
    SELECT 'orders_by_product', (SELECT status FROM orders WHERE id = order_id), product_id, count(DISTINCT order_id) FROM added GROUP BY 2, 3;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER tally AFTER INSERT ON order_items_archive REFERENCING NEW TABLE AS added EXECUTE FUNCTION tally_archived_lines();
CREATE TRIGGER tally AFTER UPDATE OF status ON orders FOR EACH ROW
WHEN (NEW.status <> OLD.status AND NEW.status IN ('completed', 'cancelled')) EXECUTE FUNCTION tally_finished_order();
CREATE TRIGGER tally AFTER INSERT OR UPDATE OF status OR DELETE ON after_sales FOR EACH ROW EXECUTE FUNCTION tally_row('status');
CREATE TRIGGER tally AFTER INSERT OR UPDATE OF status OR DELETE ON refunds FOR EACH ROW EXECUTE FUNCTION tally_row('status');
CREATE TRIGGER tally AFTER INSERT OR UPDATE OF status OR DELETE ON shipping_reports FOR EACH ROW EXECUTE FUNCTION tally_row('status');
CREATE TRIGGER tally AFTER INSERT OR UPDATE OF status OR DELETE ON redemptions FOR EACH ROW EXECUTE FUNCTION tally_row('status');
CREATE TRIGGER tally AFTER INSERT OR UPDATE OF status OR DELETE ON stocktakes FOR EACH ROW EXECUTE FUNCTION tally_row('status');
CREATE TRIGGER tally AFTER INSERT OR UPDATE OF status, rider_id OR DELETE ON delivery_tasks FOR EACH ROW EXECUTE FUNCTION tally_row('status', 'rider_id');
CREATE TRIGGER tally AFTER INSERT OR UPDATE OF status OR DELETE ON reviews FOR EACH ROW EXECUTE FUNCTION tally_row('status', 'product_id');
CREATE TRIGGER tally AFTER INSERT ON users FOR EACH ROW EXECUTE FUNCTION tally_row();
CREATE TRIGGER tally AFTER INSERT ON payment_notifications FOR EACH ROW EXECUTE FUNCTION tally_row();
-- One that was processed leaves only for the archive.
CREATE TRIGGER tally_pruned AFTER DELETE ON payment_notifications FOR EACH ROW WHEN (NOT OLD.processed) EXECUTE FUNCTION tally_row();
CREATE TRIGGER tally AFTER INSERT ON product_batches REFERENCING NEW TABLE AS added EXECUTE FUNCTION tally_added('NULL::text', 'supplier_id');
CREATE TRIGGER tally AFTER INSERT ON audit_logs REFERENCING NEW TABLE AS added EXECUTE FUNCTION tally_added('action', 'operator_id');
