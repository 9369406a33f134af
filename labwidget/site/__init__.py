"""Builds the static site: a front page that is the game, and notebooks in JupyterLite."""
