"""The coin tracker and the reference card."""
