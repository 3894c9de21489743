"""Measures whether Actio helps a model: `actio eval`."""
