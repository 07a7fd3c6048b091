package localstack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// An account is who runs the servers. The zero value is the current user.
type account struct {
	credential *syscall.Credential
}

// serverAccount returns the user "nobody" for root, whom PostgreSQL refuses, and
// the current user otherwise.
func serverAccount() (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return account{}, fmt.Errorf("root needs the user nobody to run PostgreSQL: %w", err)
	}
	// Signed, because on macOS nobody is -2.
	uid, uidErr := strconv.ParseInt(nobody.Uid, 10, 64)
	gid, gidErr := strconv.ParseInt(nobody.Gid, 10, 64)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return account{}, fmt.Errorf("read the ids of nobody: %w", err)
	}
	return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, nil
}

func (a account) isNobody() bool { return a.credential != nil }

// command prepares a program to run as the account, in dir. It sees none of
// the caller's settings, and so none of the caller's locale or secrets.
func (a account) command(ctx context.Context, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = []string{"HOME=" + dir, "PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: a.credential}
	return cmd
}

// reaches reports whether the account can enter dir, a folder of the current
// user's. It tries, because mode bits do not tell the whole story.
func (a account) reaches(ctx context.Context, dir string) bool {
	return !a.isNobody() || a.command(ctx, dir, "/bin/sh", "-c", ":").Run() == nil
}

// own hands a file or folder of the current user's to the account.
func (a account) own(path string) error {
	if !a.isNobody() {
		return nil
	}
	return os.Lchown(path, int(a.credential.Uid), int(a.credential.Gid))
}
