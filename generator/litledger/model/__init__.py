"""Frozen types for a survey's content. No input or output."""
