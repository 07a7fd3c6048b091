-- name: ZoneList :many
SELECT * FROM delivery_zones WHERE store_id = $1 ORDER BY id;

-- name: ZonesNear :many
-- Every store's zones, less the circles and polygons that lie clear of a point or that need one to be given.
-- A degree of latitude is never under 110 km.
SELECT * FROM delivery_zones
WHERE CASE WHEN radius_meters IS NOT NULL THEN abs(lat - sqlc.narg(lat)::float8) * 110000 <= radius_meters
           WHEN cardinality(corner_lats) > 0
               THEN sqlc.narg(lat)::float8 >= ANY(corner_lats) AND sqlc.narg(lat)::float8 <= ANY(corner_lats)
                AND sqlc.narg(lng)::float8 >= ANY(corner_lngs) AND sqlc.narg(lng)::float8 <= ANY(corner_lngs)
           ELSE true END;

-- name: StoresWithZones :many
SELECT DISTINCT store_id FROM delivery_zones WHERE store_id = ANY(@store_ids::uuid[]);

-- name: StoresToChooseFrom :many
SELECT id, status, address, lat, lng FROM stores WHERE status <> 'closed' ORDER BY id;

-- name: ZoneLockUnedited :one
SELECT * FROM delivery_zones WHERE id = $1 AND store_id = $2 AND version = 1 FOR UPDATE;

-- name: ZoneLock :one
SELECT * FROM delivery_zones WHERE id = $1 FOR UPDATE;

-- name: ZoneSave :one
INSERT INTO delivery_zones (id, name, lat, lng, radius_meters, corner_lats, corner_lngs, city, districts,
                            fee_fen, free_from_fen, minimum_fen, store_id)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
ON CONFLICT (id) DO UPDATE
SET name = excluded.name, lat = excluded.lat, lng = excluded.lng, radius_meters = excluded.radius_meters,
    corner_lats = excluded.corner_lats, corner_lngs = excluded.corner_lngs, city = excluded.city,
    districts = excluded.districts, fee_fen = excluded.fee_fen, free_from_fen = excluded.free_from_fen,
    minimum_fen = excluded.minimum_fen, version = delivery_zones.version + 1
RETURNING *;

-- name: ZoneDelete :exec
DELETE FROM delivery_zones WHERE id = $1;

-- name: DeliveryScheduleGet :many
-- Empty for a store whose schedule has never been locked.
SELECT * FROM delivery_schedule WHERE store_id = $1;

-- name: DeliveryScheduleLock :one
-- The update changes nothing. It is there to lock the row if one already exists.
INSERT INTO delivery_schedule (store_id, days_ahead) VALUES ($1, $2)
ON CONFLICT (store_id) DO UPDATE SET version = delivery_schedule.version
RETURNING *;

-- name: DeliveryScheduleSave :exec
UPDATE delivery_schedule SET days_ahead = $2, as_soon_as_possible = $3, version = version + 1 WHERE store_id = $1;

-- name: DeliveryScheduleToday :one
-- Reports whether a store is closed today, and whether an order needs a slot.
SELECT EXISTS (SELECT FROM delivery_closed_days d WHERE d.store_id = @store_id AND d.day = @today) AS closed,
       (NOT EXISTS (SELECT FROM delivery_schedule s WHERE s.store_id = @store_id AND s.as_soon_as_possible)
        AND (EXISTS (SELECT FROM delivery_weekly_slots w WHERE w.store_id = @store_id)
             OR EXISTS (SELECT FROM delivery_slots t WHERE t.store_id = @store_id AND NOT t.removed)))::boolean
           AS needs_slot;

-- name: StoresWithWeeklySlots :many
SELECT s.id FROM stores s
WHERE s.status <> 'closed' AND EXISTS (SELECT FROM delivery_weekly_slots w WHERE w.store_id = s.id)
ORDER BY s.id;

-- name: WeeklySlotList :many
SELECT * FROM delivery_weekly_slots WHERE store_id = $1 ORDER BY (weekday + 6) % 7, start_minute, end_minute;

-- name: WeeklySlotsDelete :exec
DELETE FROM delivery_weekly_slots WHERE store_id = $1;

-- name: WeeklySlotsAdd :copyfrom
INSERT INTO delivery_weekly_slots (weekday, start_minute, end_minute, cut_off_minutes, capacity, store_id)
VALUES ($1, $2, $3, $4, $5, $6);

-- name: ClosedDaysFrom :many
SELECT * FROM delivery_closed_days WHERE store_id = $1 AND day >= $2 ORDER BY day;

-- name: ClosedDaySave :exec
INSERT INTO delivery_closed_days (store_id, day, note) VALUES ($1, $2, $3)
ON CONFLICT (store_id, day) DO UPDATE SET note = excluded.note;

-- name: ClosedDayDelete :exec
DELETE FROM delivery_closed_days WHERE store_id = $1 AND day = $2;

-- name: SlotSave :one
INSERT INTO delivery_slots (id, starts_at, ends_at, cut_off_at, capacity, weekly, planned_capacity, withdrawn, removed,
                            store_id)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
ON CONFLICT (id) DO UPDATE
SET cut_off_at = excluded.cut_off_at, capacity = excluded.capacity, planned_capacity = excluded.planned_capacity,
    withdrawn = excluded.withdrawn, removed = excluded.removed, version = delivery_slots.version + 1
RETURNING *;

-- name: SlotsUpcoming :many
-- Of a store's slots, those named and, if asked for, every one that has neither ended nor been withdrawn.
SELECT * FROM delivery_slots
WHERE store_id = @store_id AND (id = ANY(@ids::uuid[]) OR @all_ahead::boolean AND ends_at > @now AND NOT withdrawn)
ORDER BY starts_at, id;

-- name: SlotsLock :many
SELECT * FROM delivery_slots
WHERE store_id = @store_id AND (id = ANY(@ids::uuid[]) OR @all_ahead::boolean AND ends_at > @now AND NOT withdrawn)
ORDER BY id FOR NO KEY UPDATE;

-- name: SlotsLockByID :exec
SELECT id FROM delivery_slots WHERE id = ANY(@ids::uuid[]) ORDER BY id FOR NO KEY UPDATE;

-- name: SlotsLockUnended :many
SELECT * FROM delivery_slots WHERE store_id = @store_id AND ends_at > @now ORDER BY id FOR NO KEY UPDATE;

-- name: SlotLock :one
SELECT * FROM delivery_slots WHERE id = $1 FOR NO KEY UPDATE;

-- name: SlotRelease :exec
-- Frees one booking. If the slot's capacity was raised only for this order, it is lowered again.
UPDATE delivery_slots SET taken = taken - 1, capacity = greatest(coalesce(planned_capacity, capacity), taken - 1)
WHERE id = $1;

-- name: SlotsBook :exec
UPDATE delivery_slots SET taken = taken + wanted.places
FROM (SELECT unnest(@ids::uuid[]) AS id, unnest(@places::int[]) AS places) wanted
WHERE delivery_slots.id = wanted.id;

-- name: StrandedOrderList :many
-- The orders in the shop whose slot is withdrawn, and the pickups without a slot at whose time the store is shut.
SELECT o.* FROM orders o LEFT JOIN delivery_slots s ON s.id = o.slot_id
WHERE o.store_id = @store_id AND o.status IN ('created', 'paid', 'packed') AND o.id < @before
  AND coalesce(s.withdrawn, o.delivery_window IS NOT NULL
                            AND is_shut(o.store_id, lower(o.delivery_window) AT TIME ZONE @zone::text))
ORDER BY o.id DESC LIMIT @max_rows::int;

-- name: StrandedOrderCount :one
SELECT count(*) FROM orders o LEFT JOIN delivery_slots s ON s.id = o.slot_id
WHERE o.store_id = @store_id AND o.status IN ('created', 'paid', 'packed')
  AND coalesce(s.withdrawn, o.delivery_window IS NOT NULL
                            AND is_shut(o.store_id, lower(o.delivery_window) AT TIME ZONE @zone::text));

-- name: TaskAdd :exec
INSERT INTO delivery_tasks (id, order_id, order_no, user_id, delivery_window, address_summary, contact_masked,
                            phone_masked, lat, lng, created_at, store_id)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
ON CONFLICT (order_id) DO NOTHING;

-- name: TaskRefresh :exec
UPDATE delivery_tasks SET delivery_window = $2, address_summary = $3, contact_masked = $4, phone_masked = $5, lat = $6,
    lng = $7
WHERE order_id = $1;

-- name: TasksAnonymise :exec
UPDATE delivery_tasks SET address_summary = '', contact_masked = '', phone_masked = '', lat = NULL, lng = NULL
WHERE order_id = ANY(@order_ids::uuid[]);

-- name: TaskGet :one
SELECT * FROM delivery_tasks WHERE id = $1;

-- name: TaskFind :many
-- TaskGet for a batch, which a missing row would fail.
SELECT * FROM delivery_tasks WHERE id = $1;

-- name: TaskByOrder :one
SELECT * FROM delivery_tasks WHERE order_id = $1;

-- name: TasksByOrder :many
SELECT * FROM delivery_tasks WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]);

-- name: TasksOfOrder :many
-- TasksByOrder for one order, with a plan that keeps to the index.
SELECT * FROM delivery_tasks WHERE order_id = $1;

-- name: TaskSave :exec
UPDATE delivery_tasks
SET status = $2, rider_id = $3, claimed_at = $4, picked_up_at = $5, delivered_at = $6, cancelled_at = $7, misses = $8,
    proof = $9, carrier_id = $10
WHERE id = $1;

-- name: TaskList :many
SELECT * FROM delivery_tasks
WHERE id < @before
  AND in_stores(store_id, @store_ids::uuid[])
  AND (status = sqlc.narg(status) OR sqlc.narg(status) IS NULL)
  AND (sqlc.narg(rider_id)::uuid IS NULL OR status = 'pending' OR rider_id = sqlc.narg(rider_id))
  AND (rider_id = sqlc.narg(held_by) OR sqlc.narg(held_by) IS NULL)
ORDER BY id DESC LIMIT @max_rows::int;

-- name: TaskCount :one
SELECT coalesce(sum(n), 0)::bigint FROM list_tallies
WHERE list = 'delivery_tasks'
  AND in_stores(store_id, @store_ids::uuid[])
  AND (kind = sqlc.narg(status)::task_status::text OR sqlc.narg(status)::task_status IS NULL)
  AND (sqlc.narg(rider_id)::uuid IS NULL OR kind = 'pending' OR owner_id = sqlc.narg(rider_id))
  AND (owner_id = sqlc.narg(held_by) OR sqlc.narg(held_by) IS NULL);

-- name: RiderWorksAt :one
SELECT EXISTS (
    SELECT FROM admin_accounts a JOIN user_credentials c ON c.id = a.id
    WHERE a.id = @id AND c.kind = 'driver' AND c.status = 'active'
      AND (a.store_ids IS NULL OR @store_id::uuid = ANY(a.store_ids)));

-- name: RiderList :many
-- A store's riders, each with the number of their unfinished tasks in the stores that the caller may see.
SELECT a.id, a.name,
       (SELECT count(*) FROM delivery_tasks t
        WHERE t.rider_id = a.id AND t.status IN ('claimed', 'picked_up', 'nobody_home')
          AND in_stores(t.store_id, @store_ids::uuid[])) AS tasks
FROM admin_accounts a JOIN user_credentials c ON c.id = a.id
WHERE c.kind = 'driver' AND c.status = 'active' AND (a.store_ids IS NULL OR @store_id::uuid = ANY(a.store_ids))
  AND a.id < @before
ORDER BY a.id DESC LIMIT @max_rows::int;

-- name: RiderCount :one
SELECT count(*) FROM admin_accounts a JOIN user_credentials c ON c.id = a.id
WHERE c.kind = 'driver' AND c.status = 'active' AND (a.store_ids IS NULL OR @store_id::uuid = ANY(a.store_ids));

-- name: HandoverCodeAdd :execrows
INSERT INTO handover_codes (order_id, user_id, code_sealed, code_hash, store_id) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (code_hash) DO NOTHING;

-- name: HandoverCodesByOrder :many
SELECT * FROM handover_codes WHERE order_id = ANY((SELECT @order_ids::uuid[])::uuid[]);

-- name: HandoverCodeByHash :one
SELECT * FROM handover_codes WHERE code_hash = ANY(@hashes::bytea[]);

-- name: HandoverMissesLock :one
-- The update changes nothing. It is there to lock the row if one already exists.
INSERT INTO handover_misses (account_id, store_id, misses, since) VALUES ($1, $2, 0, $3)
ON CONFLICT (account_id, store_id) DO UPDATE SET misses = handover_misses.misses
RETURNING *;

-- name: HandoverMissesSave :exec
UPDATE handover_misses SET misses = $2, since = $3 WHERE account_id = $1 AND store_id = $4;
