-- +goose Up
CREATE TYPE payment_channel AS ENUM ('wechat', 'none');
CREATE TYPE payment_status AS ENUM ('pending', 'paid', 'closed');
CREATE TYPE refund_cause AS ENUM ('cancellation', 'late_payment', 'packing', 'after_sale', 'goodwill');
CREATE TYPE refund_status AS ENUM ('pending', 'failing', 'processing', 'abnormal', 'succeeded', 'closed', 'settled_offline');
CREATE TYPE bill_difference_kind AS ENUM (
    'payment_missing_in_shop', 'payment_missing_in_bill', 'payment_amount',
    'refund_missing_in_shop', 'refund_missing_in_bill', 'refund_amount'
);

CREATE TABLE payments (
    id              uuid PRIMARY KEY,
    payment_no      text NOT NULL UNIQUE,
    order_id        uuid NOT NULL UNIQUE REFERENCES orders,
    user_id         uuid NOT NULL,
    channel         payment_channel NOT NULL,
    status          payment_status NOT NULL DEFAULT 'pending',
    amount_fen      bigint NOT NULL CHECK ((amount_fen = 0) = (channel = 'none')),
    -- What the payer was charged, net of WeChat's own vouchers.
    payer_fen       bigint,
    -- owed_fen is every refund that has been promised; refunded_fen those that have arrived.
    owed_fen        bigint NOT NULL DEFAULT 0,
    refunded_fen    bigint NOT NULL DEFAULT 0,
    prepay_id       text,
    prepaid_at      timestamptz,
    transaction_id  text UNIQUE,
    -- When the worker next asks WeChat about it.
    check_at        timestamptz CHECK ((status = 'pending') = (check_at IS NOT NULL)),
    last_error      text,
    version         int NOT NULL DEFAULT 1,
    created_at      timestamptz NOT NULL,
    paid_at         timestamptz CHECK ((status = 'paid') = (paid_at IS NOT NULL)),
    CHECK (0 <= refunded_fen AND refunded_fen <= owed_fen AND owed_fen <= amount_fen),
    CHECK (owed_fen = 0 OR status = 'paid')
);
CREATE INDEX payments_due ON payments (check_at) WHERE check_at IS NOT NULL;
CREATE INDEX payments_paid ON payments (paid_at) WHERE paid_at IS NOT NULL;

CREATE TABLE payment_notifications (
    id          uuid PRIMARY KEY,
    -- WeChat's id for it. Null unless verified, so that a forgery cannot take a real one's place.
    wechat_id   text UNIQUE,
    headers     jsonb NOT NULL,
    body        bytea NOT NULL,
    verified    boolean NOT NULL,
    processed   boolean NOT NULL,
    -- The payment or refund number that it speaks of.
    reference   text,
    error       text,
    received_at timestamptz NOT NULL
);
CREATE INDEX payment_notifications_refused ON payment_notifications (id) WHERE NOT processed;

CREATE TABLE refunds (
    id               uuid PRIMARY KEY,
    refund_no        text NOT NULL UNIQUE,
    payment_id       uuid NOT NULL REFERENCES payments,
    order_id         uuid NOT NULL REFERENCES orders,
    user_id          uuid NOT NULL,
    after_sale_id    uuid REFERENCES after_sales,
    cause            refund_cause NOT NULL,
    amount_fen       bigint NOT NULL CHECK (amount_fen > 0),
    reason           text NOT NULL,
    status           refund_status NOT NULL DEFAULT 'pending',
    wechat_refund_id text,
    -- The refund that WeChat closed, whose place this one takes.
    replaces_id      uuid UNIQUE REFERENCES refunds,
    attempts         int NOT NULL DEFAULT 0,
    -- When the worker next sends it or asks about it.
    due_at           timestamptz CHECK ((status IN ('succeeded', 'closed', 'settled_offline')) = (due_at IS NULL)),
    last_error       text,
    created_at       timestamptz NOT NULL,
    -- When WeChat took it on: the day on whose bill it stands.
    accepted_at      timestamptz,
    refunded_at      timestamptz
);
CREATE INDEX refunds_order ON refunds (order_id);
CREATE INDEX refunds_status ON refunds (status, id);
CREATE INDEX refunds_due ON refunds (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX refunds_accepted ON refunds (accepted_at) WHERE accepted_at IS NOT NULL;
CREATE INDEX refunds_refunded ON refunds (refunded_at) WHERE refunded_at IS NOT NULL;

CREATE TABLE bills (
    day          date PRIMARY KEY,
    line_count   int NOT NULL,
    payments_fen bigint NOT NULL,
    refunds_fen  bigint NOT NULL,
    matched_at   timestamptz NOT NULL
);

CREATE TABLE bill_differences (
    id          uuid PRIMARY KEY,
    day         date NOT NULL REFERENCES bills,
    kind        bill_difference_kind NOT NULL,
    reference   text NOT NULL,
    shop_fen    bigint NOT NULL,
    wechat_fen  bigint NOT NULL,
    note        text,
    resolved_by uuid,
    resolved_at timestamptz,
    UNIQUE (day, kind, reference)
);
