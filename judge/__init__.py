"""A local judge for C++ contest solutions."""

__version__ = "1.3.0"
