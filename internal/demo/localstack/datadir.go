package localstack

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"larder/internal/demo/localstack/conda"
)

// rootDataDir stands in for root's home, which the user "nobody" cannot enter.
const rootDataDir = "/var/lib/larder-demo"

// DataDir creates and returns the user's data folder for Larder: under
// XDG_DATA_HOME if that is set, else where the system keeps such folders.
// Installed programs live in its subfolder "programs".
//
// Root gets a folder that the user "nobody" can reach. If XDG_DATA_HOME is not
// one, a folder under /var/lib takes its place, and Start says so.
func DataDir() (string, error) {
	return dataDir(context.Background(), io.Discard)
}

// Installer returns the installer of the programs that this user's demo, tests
// and builds share.
func Installer(ctx context.Context, log io.Writer) (*conda.Installer, error) {
	dir, err := dataDir(ctx, log)
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, "programs")
	if err := makeDirs(dir); err != nil {
		return nil, err
	}
	return conda.NewInstaller(dir, log), nil
}

func dataDir(ctx context.Context, log io.Writer) (string, error) {
	user, err := serverAccount()
	if err != nil {
		return "", err
	}
	dir, err := usualDataDir(user)
	if err != nil {
		return "", err
	}
	if err := makeDirs(dir); err != nil {
		return "", err
	}
	if user.reaches(ctx, dir) {
		return dir, nil
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	// One stand-in for each folder, so that data kept apart stays apart.
	sum := sha256.Sum256([]byte(dir))
	standIn := fmt.Sprintf("%s-%x", rootDataDir, sum[:4])
	fmt.Fprintf(log, "The servers run as nobody, who cannot reach %s: using %s instead.\n", dir, standIn)
	return standIn, makeDirs(standIn)
}

func usualDataDir(user account) (string, error) {
	// The XDG specification says to ignore a relative path.
	if xdg := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(xdg) {
		return filepath.Join(xdg, "larder"), nil
	}
	if user.isNobody() {
		return rootDataDir, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("find a data folder: set XDG_DATA_HOME: %w", err)
	}
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Application Support", "larder"), nil
	}
	return filepath.Join(home, ".local", "share", "larder"), nil
}

// makeDirs is os.MkdirAll, except that the umask cannot close the new folders
// to the servers' account. Folders that exist are left as they are.
func makeDirs(dir string) error {
	if _, err := os.Stat(dir); err == nil {
		return nil
	}
	if err := makeDirs(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.Chmod(dir, 0o755)
}
