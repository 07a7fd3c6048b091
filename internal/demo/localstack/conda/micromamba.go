package conda

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const (
	micromambaVersion = "2.9.0-0"
	micromambaURL     = "https://github.com/mamba-org/micromamba-releases/releases/download/" +
		micromambaVersion + "/micromamba-"
)

// A release is one build of micromamba.
type release struct {
	url string
	// sha256 is empty where we have pinned none. The sum published beside the
	// file then serves: it catches a damaged download, but not a replaced release.
	sha256 string
}

// pinnedRelease returns this platform's build, or the zero release. A released
// file is a copy of bin/micromamba in conda-forge's package of that version,
// which is where these sums were taken.
func pinnedRelease() release {
	return map[string]release{
		"linux/amd64": {
			url:    micromambaURL + "linux-64",
			sha256: "366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3",
		},
		"linux/arm64": {
			url:    micromambaURL + "linux-aarch64",
			sha256: "9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7",
		},
		"darwin/amd64": {url: micromambaURL + "osx-64"},
		"darwin/arm64": {url: micromambaURL + "osx-arm64"},
	}[runtime.GOOS+"/"+runtime.GOARCH]
}

// micromamba returns the path of the user's micromamba, or else of ours. The
// caller holds the installer's lock.
func (in *Installer) micromamba(ctx context.Context) (string, error) {
	if path, err := exec.LookPath("micromamba"); err == nil {
		return path, nil
	}
	path := filepath.Join(in.dir, "micromamba-"+micromambaVersion)
	if exists(path) {
		return path, nil
	}
	if in.release.url == "" {
		return "", fmt.Errorf("micromamba is not on the PATH, and none is pinned for %s/%s", runtime.GOOS, runtime.GOARCH)
	}
	fmt.Fprintf(in.log, "Downloading micromamba %s (once).\n", micromambaVersion)
	program, err := in.release.download(ctx)
	if err != nil {
		return "", fmt.Errorf("download micromamba: %w", err)
	}
	if err := os.WriteFile(path+".new", program, 0o755); err != nil {
		return "", fmt.Errorf("save micromamba: %w", err)
	}
	return path, os.Rename(path+".new", path)
}

// download returns the program only if its checksum is right.
func (r release) download(ctx context.Context) ([]byte, error) {
	want := r.sha256
	if want == "" {
		published, err := get(ctx, r.url+".sha256")
		if err != nil {
			return nil, err
		}
		want, _, _ = strings.Cut(strings.TrimSpace(string(published)), " ")
	}
	program, err := get(ctx, r.url)
	if err != nil {
		return nil, err
	}
	if got := fmt.Sprintf("%x", sha256.Sum256(program)); got != want {
		return nil, fmt.Errorf("%s has SHA-256 %s, want %.64s", r.url, got, want)
	}
	return program, nil
}

func get(ctx context.Context, url string) ([]byte, error) {
	const maxBytes = 128 << 20

	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", url, resp.Status)
	}
	return io.ReadAll(io.LimitReader(resp.Body, maxBytes))
}
