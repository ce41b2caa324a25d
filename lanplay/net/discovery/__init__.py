"""Finding tables and peers on the network, by mDNS or by a typed address."""
