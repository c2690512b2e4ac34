"""A survey's files read into models and diagnostics, and written back."""
