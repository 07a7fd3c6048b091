package server

import (
	"syscall"

	"github.com/prometheus/client_golang/prometheus"

	"larder/internal/config"
)

// systemFolder is where PostgreSQL's packages and Docker keep their data. PostgreSQL does not tell
// an ordinary role where its own is, or how much room it has.
const systemFolder = "/var/lib"

// disks reports the free space that this process can see. It holds a folder on each disk, by the disk's label.
type disks map[string]string

func disksOf(s config.Settings) disks {
	d := disks{"system": systemFolder}
	if s.Storage.Dir != "" {
		d["storage"] = s.Storage.Dir
	}
	return d
}

func (disks) Describe(chan<- *prometheus.Desc) {}

func (d disks) Collect(metrics chan<- prometheus.Metric) {
	s := scrape(metrics)
	for name, folder := range d {
		var disk syscall.Statfs_t
		if err := syscall.Statfs(folder, &disk); err != nil {
			continue
		}
		block := float64(disk.Bsize)
		labels := prometheus.Labels{"disk": name}
		s.gauge("larder_disk_free_bytes", "Room that is left on the disk.", block*float64(disk.Bavail), labels)
		s.gauge("larder_disk_size_bytes", "The size of the disk.", block*float64(disk.Blocks), labels)
	}
}
