"""Thin anywidget shells around the presenters. Only this package imports Jupyter's."""
