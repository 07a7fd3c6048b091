package view

import (
	"cmp"
	"maps"
	"sync"
)

const (
	// maxKeys bounds one fetch, whose rows are on their way before the budget can refuse them.
	maxKeys = 500
	// keyBytes is about what a loader keeps for a key that has no rows, such as an empty page.
	keyBytes = 128
)

// keys are those of one kind that a view has met, in order.
type keys[Key comparable] struct {
	mu     sync.Mutex
	list   []Key
	places map[Key]int
}

// note adds a key, and returns its place.
func (k *keys[Key]) note(key Key) int {
	k.mu.Lock()
	defer k.mu.Unlock()
	place, ok := k.places[key]
	if !ok {
		if k.places == nil {
			k.places = map[Key]int{}
		}
		place, k.places[key], k.list = len(k.list), len(k.list), append(k.list, key)
	}
	return place
}

func (k *keys[Key]) noteOptional(key *Key) {
	if key != nil {
		k.note(*key)
	}
}

// since returns up to maxKeys keys from a place on.
func (k *keys[Key]) since(place int) []Key {
	k.mu.Lock()
	defer k.mu.Unlock()
	end := min(len(k.list), place+maxKeys)
	return k.list[place:end:end]
}

type loader[Key comparable, Value any] struct {
	mu      sync.Mutex
	fetched int // how many of the keys
	values  map[Key]Value
	err     error
}

// load returns the value of key, or the zero value if it has none. If it must
// fetch, it does so for the noted keys that the loader of this name has not
// fetched yet. A name is any comparable value, and includes the arguments that
// fetch depends on.
func load[Key comparable, Value any](v *View, name any, noted *keys[Key], key Key, fetch func([]Key) (map[Key]Value, error)) (Value, error) {
	stored, ok := v.loaders.Load(name)
	if !ok {
		stored, _ = v.loaders.LoadOrStore(name, &loader[Key, Value]{values: map[Key]Value{}})
	}
	l := stored.(*loader[Key, Value])
	l.mu.Lock()
	defer l.mu.Unlock()
	for place := noted.note(key); place >= l.fetched && l.err == nil; {
		wanted := noted.since(l.fetched)
		if l.err = cmp.Or(v.budget.CountLoaded(len(wanted)*keyBytes), v.budget.Proceed()); l.err != nil {
			break
		}
		var values map[Key]Value
		values, l.err = fetch(wanted)
		l.fetched += len(wanted)
		maps.Copy(l.values, values)
	}
	return l.values[key], l.err
}

// loadAll is [load] for a small table that is read whole.
func loadAll[Value any](v *View, name string, fetch func() (Value, error)) (Value, error) {
	once, _ := v.loaders.LoadOrStore(name, sync.OnceValues(fetch))
	return once.(func() (Value, error))()
}

// index returns what entry makes of each row, by its key.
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
