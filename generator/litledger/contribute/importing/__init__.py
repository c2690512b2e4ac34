"""Bring sheets, bibliographies and other systems' files into a survey: read, merge, and report before writing."""
