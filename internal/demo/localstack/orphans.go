package localstack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/gofrs/flock"
)

// Each child inherits a lock on the file that holds its process id. A number
// alone proves nothing, since numbers are reused; but the kernel keeps the lock
// exactly as long as the child, or a child of its own, lives.
const pidSuffix = ".pid"

// lockPIDFile returns the file for a child to inherit. Closing it afterwards
// leaves the lock with the child.
func lockPIDFile(path string) (*os.File, error) {
	// A new file, because the last holder's children may not all have gone.
	if err := os.RemoveAll(path); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(fmt.Errorf("lock %s: %w", path, err), file.Close())
	}
	return file, nil
}

// stopOrphans ends what a killed run left behind. The caller holds the site's
// lock, so whatever still runs here has no parent.
func (s *site) stopOrphans(ctx context.Context) error {
	for _, name := range []string{"initdb", "postgres", "valkey"} {
		if err := s.stopOrphan(ctx, name); err != nil {
			return fmt.Errorf("stop the %s that an earlier run left in %s: %w", name, s.dir, err)
		}
	}
	return nil
}

func (s *site) stopOrphan(ctx context.Context, name string) error {
	lock := flock.New(s.path(name + pidSuffix))
	defer lock.Close()
	free, err := lock.TryLock()
	if err != nil {
		return err
	}
	if free {
		return nil // nothing of that name is running
	}
	text, err := os.ReadFile(lock.Path())
	if err != nil {
		return err
	}
	// Without a number, all that can be done is to wait.
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err == nil && pid > 1 {
		s.logf("Stopping the %s that an earlier run left behind.", name)
		err := syscall.Kill(pid, stopSignal)
		if err != nil && !errors.Is(err, syscall.ESRCH) {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, stopTimeout)
	defer cancel()
	_, err = lock.TryLockContext(ctx, pollInterval)
	return err
}
