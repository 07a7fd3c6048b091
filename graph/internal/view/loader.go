package view

import (
	"cmp"
	"context"
	"maps"
	"sync"

	"github.com/google/uuid"
)

const (
	// maxKeys bounds one fetch, because its rows are sent before the budget can refuse them.
	maxKeys = 500
	// keyBytes is about what a loader keeps for a key that has no rows, such as an empty page.
	keyBytes = 128
)

// keys holds the keys of one kind, such as order ids, that a view has registered, in that order.
type keys[Key comparable] struct {
	mu        sync.Mutex
	list      []Key
	positions map[Key]int
}

// register adds a key to those that the next batched load fetches, and returns its position.
func (k *keys[Key]) register(key Key) int {
	k.mu.Lock()
	defer k.mu.Unlock()
	if position, ok := k.positions[key]; ok {
		return position
	}
	if k.positions == nil {
		k.positions = map[Key]int{}
	}
	position := len(k.list)
	k.positions[key] = position
	k.list = append(k.list, key)
	return position
}

func (k *keys[Key]) registerOptional(key *Key) {
	if key != nil {
		k.register(*key)
	}
}

// since returns up to maxKeys keys from a position on.
func (k *keys[Key]) since(position int) []Key {
	k.mu.Lock()
	defer k.mu.Unlock()
	end := min(len(k.list), position+maxKeys)
	return k.list[position:end:end]
}

// A loader holds what has been fetched under one name. After an error it fetches no more.
type loader[Key comparable, Value any] struct {
	mu      sync.Mutex
	fetched int // how many of the registered keys have been fetched
	values  map[Key]Value
	err     error
}

// load returns the value of key, or the zero value if it has none. If it must fetch, it does so for all the registered
// keys that the loader of this name has not fetched yet. A name is any comparable value, and must include the
// arguments that fetch depends on. The loader may change the map that fetch returns.
func load[Key comparable, Value any](
	v *View, name any, registered *keys[Key], key Key, fetch func([]Key) (map[Key]Value, error),
) (Value, error) {
	stored, ok := v.loaders.Load(name)
	if !ok {
		stored, _ = v.loaders.LoadOrStore(name, &loader[Key, Value]{})
	}
	l := stored.(*loader[Key, Value])
	l.mu.Lock()
	defer l.mu.Unlock()
	position := registered.register(key)
	for position >= l.fetched && l.err == nil {
		wanted := registered.since(l.fetched)
		countErr := v.budget.CountLoaded(len(wanted) * keyBytes)
		proceedErr := v.budget.Proceed()
		l.err = cmp.Or(countErr, proceedErr)
		if l.err != nil {
			break
		}
		var values map[Key]Value
		values, l.err = fetch(wanted)
		l.fetched += len(wanted)
		if l.values == nil {
			l.values = values
		} else {
			maps.Copy(l.values, values)
		}
	}
	return l.values[key], l.err
}

// oneOrMany reads the rows of some ids, with a simpler query if there is only one. Most responses about orders have
// just one, and that query's plan keeps to the index even if it was made while the table was small.
func oneOrMany[Row any](
	ctx context.Context,
	ids []uuid.UUID,
	one func(context.Context, uuid.UUID) ([]Row, error),
	many func(context.Context, []uuid.UUID) ([]Row, error),
) ([]Row, error) {
	if len(ids) == 1 {
		return one(ctx, ids[0])
	}
	return many(ctx, ids)
}

// loadAll is [load] for a small table that is read whole.
func loadAll[Value any](v *View, name any, fetch func() (Value, error)) (Value, error) {
	once, ok := v.loaders.Load(name)
	if !ok {
		once, _ = v.loaders.LoadOrStore(name, sync.OnceValues(fetch))
	}
	return once.(func() (Value, error))()
}

// index builds a map from the key and the value that entry returns for each row.
func index[Row any, Key comparable, Value any](found []Row, entry func(Row) (Key, Value)) map[Key]Value {
	values := make(map[Key]Value, len(found))
	for _, row := range found {
		key, value := entry(row)
		values[key] = value
	}
	return values
}

// group is [index] for rows that share their keys.
func group[Row any, Key comparable, Value any](found []Row, entry func(Row) (Key, Value)) map[Key][]Value {
	values := map[Key][]Value{}
	for _, row := range found {
		key, value := entry(row)
		values[key] = append(values[key], value)
	}
	return values
}
