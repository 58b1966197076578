"""Figures, 3D views, viewer scripts and the report page."""
