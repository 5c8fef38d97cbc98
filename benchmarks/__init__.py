"""Measurements, each beside its target. docs/measurements.md has the method."""
