"""Hypothesis strategies for text."""
