"""The implementation of scripts/lint."""
