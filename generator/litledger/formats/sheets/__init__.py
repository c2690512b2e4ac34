"""Spreadsheets: cells from CSV or xlsx, then the header, each column's role, and a record for each row."""
