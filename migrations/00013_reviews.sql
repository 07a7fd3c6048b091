-- +goose Up
CREATE TYPE review_status AS ENUM ('screening', 'held', 'shown', 'hidden', 'withdrawn');
CREATE TYPE review_concern AS ENUM ('risky', 'doubtful', 'unchecked', 'photos');

CREATE TABLE reviews (
    id            uuid PRIMARY KEY,
    user_id       uuid NOT NULL REFERENCES users,
    order_id      uuid NOT NULL REFERENCES orders,
    item_id       uuid NOT NULL,
    product_id    uuid NOT NULL REFERENCES products,
    rating        int NOT NULL CHECK (rating BETWEEN 1 AND 5),
    text          text,
    has_photos    boolean NOT NULL,
    status        review_status NOT NULL DEFAULT 'screening',
    -- Why screening did not show it.
    concern       review_concern,
    hidden_reason text CHECK (hidden_reason IS NULL OR status = 'hidden'),
    reply         text,
    replied_at    timestamptz CHECK ((replied_at IS NULL) = (reply IS NULL)),
    created_at    timestamptz NOT NULL,
    UNIQUE (order_id, item_id)
);
CREATE INDEX reviews_product ON reviews (product_id, id) INCLUDE (status, rating, has_photos);
CREATE INDEX reviews_user ON reviews (user_id, id);
CREATE INDEX reviews_status ON reviews (status, id);

-- How many shown reviews give a product each rating, so that listing products reads no reviews.
CREATE TABLE review_tallies (
    product_id uuid NOT NULL REFERENCES products,
    rating     int NOT NULL,
    reviews    int NOT NULL CHECK (reviews >= 0),
    PRIMARY KEY (product_id, rating)
);
