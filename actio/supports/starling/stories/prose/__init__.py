"""Reads stories: a language turns text into acts, and the stage plays them into moments."""
