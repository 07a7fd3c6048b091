package audit

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

var anyID = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// References are the things that one entry names.
type References struct {
	// IDs has each id once.
	IDs []uuid.UUID
	// orderNo is empty unless the target is an order.
	orderNo string
}

// ReferencesIn reads an entry's target and the JSON of its two states.
func ReferencesIn(target, before, after string) (refs References) {
	found := anyID.FindAllString(target+before+after, -1)
	slices.Sort(found)
	for _, text := range slices.Compact(found) {
		refs.IDs = append(refs.IDs, uuid.MustParse(text))
	}
	if orderNo, isOrder := strings.CutPrefix(target, "order:"); isOrder {
		refs.orderNo = orderNo
	}
	return refs
}

// Names returns what the things that some entries name by id are called now. It lacks those that have been removed.
func Names(ctx context.Context, env *shop.Env, entries []References) (map[uuid.UUID]string, error) {
	wanted := db.AuditNamesParams{Zone: env.Zone.String()}
	for _, refs := range entries {
		wanted.IDs = append(wanted.IDs, refs.IDs...)
		wanted.OrderNos = append(wanted.OrderNos, refs.orderNo)
	}
	found, err := env.CustomPlanDB().AuditNames(ctx, wanted)
	names := make(map[uuid.UUID]string, len(found))
	for _, row := range found {
		names[row.ID] = row.Name
	}
	return names, err
}
