"""Turn a folder of assessed papers into a survey website.

Only what this module exports is public. Every other module is internal and may change in any release.
"""

__all__ = ["__version__"]
__version__ = "0.1.0"
