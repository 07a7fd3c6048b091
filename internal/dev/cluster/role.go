package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/jackc/pgx/v5"
)

// Role is what an unprivileged shop is to PostgreSQL.
const Role = "shop"

// giveToNewRole gives the database to a new role that may create others and nothing more, and returns its URL.
func giveToNewRole(ctx context.Context, superuserURL string) (string, error) {
	u, err := url.Parse(superuserURL)
	if err != nil {
		return "", err
	}
	conn, err := pgx.Connect(ctx, superuserURL)
	if err != nil {
		return "", err
	}
	password, _ := u.User.Password() // the stack's are letters and digits
	const statements = "CREATE ROLE %[1]s LOGIN CREATEDB PASSWORD '%s'; ALTER DATABASE %s OWNER TO %[1]s"
	_, err = conn.Exec(ctx, fmt.Sprintf(statements, Role, password, conn.Config().Database))
	u.User = url.UserPassword(Role, password)
	return u.String(), errors.Join(err, conn.Close(ctx))
}
