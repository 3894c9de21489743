"""Feedback, reflection and trials."""
