"""Readers for other tools' files: sheets, bibliographies and saved pages."""
