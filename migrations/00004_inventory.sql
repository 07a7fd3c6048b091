-- +goose Up
CREATE TYPE batch_status AS ENUM ('active', 'recalled');
CREATE TYPE lock_status AS ENUM ('active', 'confirmed', 'released');
CREATE TYPE movement_type AS ENUM ('inbound', 'lock', 'confirm', 'release', 'refund_rollback', 'adjust');

CREATE TABLE product_batches (
    id            uuid PRIMARY KEY,
    product_id    uuid NOT NULL REFERENCES products,
    batch_no      text NOT NULL UNIQUE,
    supplier      text,
    produced_on   date,
    expires_at    timestamptz NOT NULL,
    status        batch_status NOT NULL DEFAULT 'active',
    recall_reason text,
    received_at   timestamptz NOT NULL
);
CREATE INDEX product_batches_product ON product_batches (product_id, id);

CREATE TABLE trace_records (
    batch_id               uuid PRIMARY KEY REFERENCES product_batches,
    product_id             uuid NOT NULL REFERENCES products,
    farm_name              text NOT NULL,
    farm_address           text,
    breed                  text,
    feed                   text,
    slaughtered_on         date NOT NULL,
    quarantine_certificate text
);

-- product_id, expires_at and on_sale repeat the batch's, so that checkout
-- decides from the one row that it has locked.
CREATE TABLE inventory (
    batch_id     uuid PRIMARY KEY REFERENCES product_batches,
    product_id   uuid NOT NULL,
    expires_at   timestamptz NOT NULL,
    on_sale      boolean NOT NULL DEFAULT true,
    total_qty    int NOT NULL DEFAULT 0,
    reserved_qty int NOT NULL DEFAULT 0,
    version      bigint NOT NULL DEFAULT 1,
    -- An index that named total_qty itself would have to be written at every sale.
    in_stock     boolean NOT NULL GENERATED ALWAYS AS (total_qty > 0) STORED,
    CHECK (0 <= reserved_qty AND reserved_qty <= total_qty)
) WITH (fillfactor = 50);
CREATE INDEX inventory_on_sale ON inventory (product_id, expires_at) WHERE on_sale;

-- Neither this table nor the movements has a foreign key on batch_id. Each row is
-- written under its batch's stock lock, no batch is ever deleted, and checking would cost each line of each order twice.
CREATE TABLE inventory_locks (
    order_id     uuid NOT NULL,
    item_id      uuid NOT NULL,
    batch_id     uuid NOT NULL,
    user_id      uuid NOT NULL,
    quantity     int NOT NULL CHECK (quantity > 0),
    -- Units that went back into the batch after they were paid for.
    returned_qty int NOT NULL DEFAULT 0 CHECK (returned_qty BETWEEN 0 AND quantity),
    status       lock_status NOT NULL DEFAULT 'active',
    changed_at   timestamptz NOT NULL,
    PRIMARY KEY (order_id, item_id, batch_id)
);
CREATE INDEX inventory_locks_batch ON inventory_locks (batch_id, order_id);

CREATE TABLE inventory_movements (
    id             bigint GENERATED ALWAYS AS IDENTITY,
    batch_id       uuid NOT NULL,
    type           movement_type NOT NULL,
    quantity       int NOT NULL CHECK (quantity > 0 OR type = 'adjust'),
    total_after    int NOT NULL,
    reserved_after int NOT NULL,
    order_id       uuid,
    operator_id    uuid,
    note           text,
    created_at     timestamptz NOT NULL,
    PRIMARY KEY (batch_id, id)
);

CREATE VIEW batch_stock AS
SELECT b.*, i.total_qty, i.reserved_qty FROM product_batches b JOIN inventory i ON i.batch_id = b.id;
