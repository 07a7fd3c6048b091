package pg

import "github.com/jackc/pgx/v5/pgxpool"

// Pools returns every pool by a name, for metrics.
func (d *Database) Pools() map[string]*pgxpool.Pool {
	pools := map[string]*pgxpool.Pool{"primary": d.Pool, "reserve": d.ReservePool}
	if d.Replica != nil {
		pools["replica"] = d.Replica.pool
	}
	return pools
}
