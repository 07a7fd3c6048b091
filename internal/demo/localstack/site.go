package localstack

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"larder/internal/demo/localstack/conda"
)

// ErrInUse reports that another stack is running on the same folder.
var ErrInUse = errors.New("the data folder is in use")

// A site is a locked folder, with all that it takes to run servers there.
type site struct {
	dir       string
	temporary bool
	lock      *flock.Flock
	user      account
	installer *conda.Installer
	log       io.Writer
}

// openSite takes dir, or a new temporary folder if dir is empty.
func openSite(ctx context.Context, dir string, log io.Writer) (*site, error) {
	s := &site{temporary: dir == "", log: log}
	var err error
	if s.user, err = serverAccount(); err != nil {
		return nil, err
	}
	if s.installer, err = Installer(ctx, log); err != nil {
		return nil, err
	}
	if s.temporary {
		if dir, err = makeTempDir(ctx, s.user); err != nil {
			return nil, err
		}
	}
	if s.dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	s.lock = flock.New(s.path("lock"))
	if err := s.acquire(ctx); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func makeTempDir(ctx context.Context, user account) (string, error) {
	parent := os.TempDir()
	if !user.reaches(ctx, parent) {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "larder-stack-")
}

// acquire makes the folder, lets the servers' account enter it, locks it, and stops what an earlier run left there.
func (s *site) acquire(ctx context.Context) error {
	if err := makeDirs(s.dir); err != nil {
		return err
	}
	if s.user.isNobody() {
		info, err := os.Stat(s.dir)
		if err != nil {
			return err
		}
		if err := os.Chmod(s.dir, info.Mode()|0o011); err != nil {
			return err
		}
	}
	if !s.user.reaches(ctx, s.dir) {
		return errors.Join(ctx.Err(), fmt.Errorf("the servers run as nobody, who cannot reach %s", s.dir))
	}
	locked, err := s.lock.TryLock()
	if err != nil {
		return fmt.Errorf("lock %s: %w", s.dir, err)
	}
	if !locked {
		return fmt.Errorf("%w: stop the other Larder that runs on %s, or set XDG_DATA_HOME to another folder",
			ErrInUse, s.dir)
	}
	return s.stopOrphans(ctx)
}

func (s *site) close() error {
	err := s.lock.Unlock()
	if s.temporary {
		err = errors.Join(err, os.RemoveAll(s.dir))
	}
	return err
}

func (s *site) path(name string) string { return filepath.Join(s.dir, name) }

func (s *site) logf(format string, args ...any) { fmt.Fprintf(s.log, format+"\n", args...) }
