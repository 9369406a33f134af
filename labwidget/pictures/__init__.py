"""Static SVG of what can be drawn, and the art that the front end shares with it."""
