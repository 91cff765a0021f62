"""The score pad and the reference card."""
