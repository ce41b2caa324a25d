"""The other peers: links to them, where they listen, and the frames passed on to them."""
