"""Speed and size, measured against their targets. `make bench` runs them."""
