"""Benchmarks against real servers on loopback. `python -m bench` runs them all."""
