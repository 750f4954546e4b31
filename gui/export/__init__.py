"""Figures, animations, numbers and LaTeX from a scene."""
