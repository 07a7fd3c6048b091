package blob

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/prometheus/procfs"
)

var networkFileSystem = regexp.MustCompile(`^(nfs4?|cifs|smb3|ceph|fuse\.(sshfs|glusterfs|cosfs|s3fs|rclone))$`)

// SharesMachine reports whether the storage lies on this machine, or on the one with the other host name.
func (c Config) SharesMachine(otherHost string) bool {
	if c.Dir != "" {
		return !onNetworkMount(c.Dir)
	}
	host := c.Endpoint.Hostname()
	return isLoopback(host) || strings.EqualFold(host, otherHost)
}

// onNetworkMount reports whether dir is on a network file system. It can tell only on Linux.
func onNetworkMount(dir string) bool {
	mounts, err := procfs.GetMounts()
	if err != nil {
		return false
	}
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	var nearest procfs.MountInfo
	for _, mount := range mounts {
		holdsDir := strings.HasPrefix(dir+"/", strings.TrimSuffix(mount.MountPoint, "/")+"/")
		if holdsDir && len(mount.MountPoint) >= len(nearest.MountPoint) {
			nearest = *mount
		}
	}
	return networkFileSystem.MatchString(nearest.FSType)
}
