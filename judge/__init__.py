"""A local judge for C++ contest solutions."""

__version__ = "1.2.0"
