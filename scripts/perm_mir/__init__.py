"""Keeps `python3 -m perm_mir.twins` working."""
