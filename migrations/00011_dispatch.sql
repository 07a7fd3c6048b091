-- +goose Up
ALTER TYPE task_status ADD VALUE 'nobody_home';
ALTER TYPE order_event_kind ADD VALUE 'unclaimed';
ALTER TYPE order_event_kind ADD VALUE 'nobody_home';
CREATE TYPE delivery_proof AS ENUM ('code', 'photo');

-- A zone is a circle, a polygon or districts of a city; with none of them it covers every address.
ALTER TABLE delivery_zones
    ADD corner_lats float8[] NOT NULL DEFAULT '{}',
    ADD corner_lngs float8[] NOT NULL DEFAULT '{}',
    ADD city        text,
    -- Empty for the whole city.
    ADD districts   text[] NOT NULL DEFAULT '{}',
    ADD minimum_fen bigint NOT NULL DEFAULT 0 CHECK (minimum_fen >= 0),
    ADD CHECK (cardinality(corner_lats) = cardinality(corner_lngs)),
    ADD CHECK (city IS NOT NULL OR cardinality(districts) = 0),
    ADD CHECK (num_nonnulls(radius_meters, corner_lats[1], city) <= 1);

-- One row. Whoever adds or withdraws slots holds its lock.
CREATE TABLE delivery_schedule (
    only_row            boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    days_ahead          int NOT NULL DEFAULT 7 CHECK (days_ahead > 0),
    as_soon_as_possible boolean NOT NULL DEFAULT false,
    version             int NOT NULL DEFAULT 1
);
INSERT INTO delivery_schedule DEFAULT VALUES;

CREATE TABLE delivery_weekly_slots (
    -- 0 is Sunday.
    weekday         int NOT NULL CHECK (weekday BETWEEN 0 AND 6),
    -- Minutes after midnight, on the shop's clock.
    start_minute    int NOT NULL CHECK (start_minute >= 0),
    end_minute      int NOT NULL CHECK (end_minute > start_minute AND end_minute <= 24 * 60),
    -- Before the start.
    cut_off_minutes int NOT NULL,
    capacity        int NOT NULL CHECK (capacity > 0),
    PRIMARY KEY (weekday, start_minute, end_minute)
);

CREATE TABLE delivery_closed_days (
    day  date PRIMARY KEY,
    note text
);

ALTER TABLE delivery_slots
    -- Made from the weekly schedule, not by hand.
    ADD weekly           boolean NOT NULL DEFAULT false,
    -- What the schedule asks for, which capacity exceeds only to hold the orders
    -- that the slot had. Null once staff have set the capacity by hand.
    ADD planned_capacity int CHECK (planned_capacity <= capacity),
    -- Its day is closed, or it has left the schedule. It keeps its orders and takes no more.
    ADD withdrawn        boolean NOT NULL DEFAULT false;
CREATE UNIQUE INDEX delivery_slots_weekly ON delivery_slots (starts_at, ends_at) WHERE weekly;
CREATE INDEX delivery_slots_withdrawn ON delivery_slots (id) WHERE withdrawn;

ALTER TABLE delivery_tasks
    -- How often nobody was home.
    ADD misses int NOT NULL DEFAULT 0,
    ADD proof  delivery_proof CHECK (proof IS NULL OR status = 'delivered');

-- What a customer shows to get their order. A code is spent once its order is delivered or cancelled.
CREATE TABLE handover_codes (
    order_id    uuid PRIMARY KEY REFERENCES orders,
    user_id     uuid NOT NULL,
    code_sealed bytea NOT NULL,
    -- Only a pickup is found by its code. That is never issued again, so a spent one fetches nobody else's order.
    code_hash   bytea UNIQUE
);

-- The wrong codes that each member of staff or rider has entered since a time.
CREATE TABLE handover_misses (
    account_id uuid PRIMARY KEY REFERENCES admin_accounts,
    misses     int NOT NULL,
    since      timestamptz NOT NULL
);
