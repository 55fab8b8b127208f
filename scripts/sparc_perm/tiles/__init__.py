"""The experiment on the tiled machine, and the range controller's RTL."""
