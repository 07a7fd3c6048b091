package cluster

import (
	"hash/crc32"
	"net/netip"
)

// Address returns the nth address of a range that is set aside for benchmarks. A caller on
// loopback gives it in X-Forwarded-For, as a proxy would, to be counted apart from the others.
func Address(n int) string { return netip.AddrFrom4([4]byte{198, 18, byte(n >> 8), byte(n)}).String() }

// AddressOf returns the address from which the holder of a token calls.
func AddressOf(token string) string { return Address(int(crc32.ChecksumIEEE([]byte(token)))) }
