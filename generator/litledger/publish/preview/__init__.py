"""A site that is never written: it follows edits, and makes each file when a browser asks for it."""
