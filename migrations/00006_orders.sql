-- +goose Up
CREATE TYPE fulfilment AS ENUM ('delivery', 'pickup');
CREATE TYPE order_status AS ENUM ('created', 'paid', 'packed', 'delivering', 'delivered', 'completed', 'cancelled');
CREATE TYPE order_event_kind AS ENUM (
    'placed', 'paid', 'packed', 'claimed', 'delivering', 'delivered', 'completed', 'cancelled',
    'after_sale_applied', 'after_sale_approved', 'after_sale_rejected', 'after_sale_withdrawn',
    'after_sale_replied', 'return_requested', 'refund_started', 'refunded'
);
CREATE TYPE after_sale_type AS ENUM ('refund', 'return', 'complaint');
CREATE TYPE after_sale_status AS ENUM ('applied', 'awaiting_return', 'approved', 'rejected', 'withdrawn', 'done');

CREATE TABLE orders (
    id                  uuid PRIMARY KEY,
    order_no            text NOT NULL UNIQUE,
    user_id             uuid NOT NULL REFERENCES users,
    status              order_status NOT NULL DEFAULT 'created',
    fulfilment          fulfilment NOT NULL,
    -- The address as it was; null for a pickup without one.
    contact             text,
    phone_sealed        bytea,
    phone_hash          bytea,
    province            text,
    city                text,
    district            text,
    detail              text,
    lat                 float8,
    lng                 float8,
    subtotal_fen        bigint NOT NULL,
    discount_fen        bigint NOT NULL CHECK (discount_fen BETWEEN 0 AND subtotal_fen),
    delivery_fee_fen    bigint NOT NULL CHECK (delivery_fee_fen >= 0),
    total_fen           bigint NOT NULL CHECK (total_fen = subtotal_fen - discount_fen + delivery_fee_fen),
    -- The fee that a free-delivery coupon took away.
    fee_waived_fen      bigint NOT NULL,
    coupon_id           uuid REFERENCES user_coupons,
    slot_id             uuid,
    delivery_window     tstzrange,
    remark              text,
    cancel_reason       text,
    version             int NOT NULL DEFAULT 1,
    pay_by              timestamptz NOT NULL,
    created_at          timestamptz NOT NULL,
    paid_at             timestamptz,
    packed_at           timestamptz,
    dispatched_at       timestamptz,
    delivered_at        timestamptz,
    completed_at        timestamptz,
    cancelled_at        timestamptz
);
CREATE INDEX orders_user ON orders (user_id, id);
CREATE INDEX orders_status ON orders (status, id);
CREATE INDEX orders_paid ON orders (paid_at) WHERE paid_at IS NOT NULL;

CREATE TABLE order_items (
    order_id     uuid NOT NULL REFERENCES orders,
    id           uuid NOT NULL,
    user_id      uuid NOT NULL,
    -- No foreign key, as in inventory_locks: checkout has just read the product, and none is ever deleted.
    product_id   uuid NOT NULL,
    name         text NOT NULL,
    unit         text NOT NULL,
    unit_grams   int,
    price_fen    bigint NOT NULL,
    quantity     int NOT NULL CHECK (quantity > 0),
    discount_fen bigint NOT NULL CHECK (discount_fen BETWEEN 0 AND price_fen * quantity),
    -- Units whose money has gone back, or is on its way.
    refunded_qty int NOT NULL DEFAULT 0 CHECK (refunded_qty BETWEEN 0 AND quantity),
    -- Set at packing: the units that went into the parcel, what they weighed,
    -- and what was refunded because they weighed too little.
    packed_qty   int CHECK (packed_qty BETWEEN 0 AND quantity),
    grams        int,
    short_fen    bigint NOT NULL DEFAULT 0 CHECK (short_fen >= 0),
    PRIMARY KEY (order_id, id)
);

-- The timeline, from the first step after placing.
CREATE TABLE order_events (
    id         bigint GENERATED ALWAYS AS IDENTITY,
    order_id   uuid NOT NULL REFERENCES orders,
    user_id    uuid NOT NULL,
    kind       order_event_kind NOT NULL,
    note       text,
    amount_fen bigint,
    at         timestamptz NOT NULL,
    PRIMARY KEY (order_id, id)
);

CREATE TABLE after_sales (
    id           uuid PRIMARY KEY,
    order_id     uuid NOT NULL REFERENCES orders,
    user_id      uuid NOT NULL,
    type         after_sale_type NOT NULL,
    status       after_sale_status NOT NULL DEFAULT 'applied',
    reason       text NOT NULL,
    -- What is asked for until staff approve; then what they granted.
    amount_fen   bigint NOT NULL CHECK (amount_fen >= 0),
    -- The lines claimed, and the units of each. Empty for a claim of an amount.
    item_ids     uuid[] NOT NULL,
    quantities   int[] NOT NULL CHECK (cardinality(quantities) = cardinality(item_ids)),
    staff_remark text,
    restocked    boolean NOT NULL DEFAULT false,
    created_at   timestamptz NOT NULL,
    decided_at   timestamptz
);
CREATE INDEX after_sales_order ON after_sales (order_id);
CREATE INDEX after_sales_user ON after_sales (user_id, id);
CREATE INDEX after_sales_status ON after_sales (status, id);

CREATE TABLE after_sale_replies (
    after_sale_id uuid NOT NULL REFERENCES after_sales,
    id            bigint GENERATED ALWAYS AS IDENTITY,
    user_id       uuid NOT NULL,
    from_staff    boolean NOT NULL,
    text          text NOT NULL,
    created_at    timestamptz NOT NULL,
    PRIMARY KEY (after_sale_id, id)
);
