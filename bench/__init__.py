"""Benchmarks against real servers on loopback: `python -m bench.load` and `python -m bench.features`."""
