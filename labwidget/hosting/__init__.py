"""Serves games to other devices: one that a notebook shares, or many with `labwidget host`."""
