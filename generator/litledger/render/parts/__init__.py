"""The parts of the site. Each module names its files, and makes one only when asked."""
