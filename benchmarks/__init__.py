"""Benchmarks. Those of the server share the load generator in `load`."""
