package server_test

import (
	"encoding/base64"
	"testing"

	"larder/internal/dev/shoptest"
)

func TestTheLogNamesTheStatementThatFailed(t *testing.T) {
	t.Parallel()
	const createCategory = `categoryCreate(input: {code: "a", name: "猪肉"})`
	sheet := base64.StdEncoding.EncodeToString([]byte("code,name,price\nP1,五花肉,25.80\n"))
	importProducts := shoptest.Fill("productImport(input: {file: ?})", sheet)

	for kind, c := range map[string]struct{ brokenTable, mutation, want string }{
		"one row":   {"categories", createCategory, "query CategorySave"},
		"no rows":   {"audit_logs", createCategory, "query AuditAdd"},
		"many rows": {"products", importProducts, "query ProductsSave"},
		"a copy":    {"audit_logs", importProducts, "copy into audit_logs"},
	} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			shop := shoptest.New(t)
			shop.Log.Expect("planted")
			shop.Exec("ALTER TABLE " + c.brokenTable + " ADD CONSTRAINT planted CHECK (false) NOT VALID")
			shop.Owner.Mutate(c.mutation).Refused("INTERNAL")
			wantLogged(t, shop, `msg="request failed" error=".*`+c.want+": .*planted")
		})
	}
}
