"""The campaigns of scripts/campaign; docs/evidence.md has the results."""
