"""Problems as they are stored: where they are, and their settings, cases and programs."""
