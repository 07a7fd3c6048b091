// Package rows reshapes slices of query results: it maps, indexes, groups and sums them.
package rows

// Map returns what f makes of each row. The result is never nil, which pgx would send as NULL.
func Map[Row, Value any](rows []Row, f func(Row) Value) []Value {
	values := make([]Value, len(rows))
	for i, row := range rows {
		values[i] = f(row)
	}
	return values
}

// Index returns the rows by a key that no two of them share.
func Index[Key comparable, Row any](rows []Row, key func(Row) Key) map[Key]Row {
	index := make(map[Key]Row, len(rows))
	for _, row := range rows {
		index[key(row)] = row
	}
	return index
}

// Group returns the rows of each key, in their order.
func Group[Key comparable, Row any](rows []Row, key func(Row) Key) map[Key][]Row {
	groups := map[Key][]Row{}
	for _, row := range rows {
		groups[key(row)] = append(groups[key(row)], row)
	}
	return groups
}

// Sum adds up what f makes of each row.
func Sum[Row any, Number ~int | ~int64](rows []Row, f func(Row) Number) (sum Number) {
	for _, row := range rows {
		sum += f(row)
	}
	return sum
}

// Or returns a value, or what stands for its absence in an array that cannot hold null.
func Or[Value any](value *Value, none Value) Value {
	if value == nil {
		return none
	}
	return *value
}
