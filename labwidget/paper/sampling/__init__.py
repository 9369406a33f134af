"""Draws a whole state that fits a view: place the pieces, complete the map, and replay."""
