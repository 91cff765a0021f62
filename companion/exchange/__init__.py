"""The ways in and out: records, backups, CSV and the BG Stats link."""
