"""Problems, settings and cases as files."""
