"""`bundle` and `preflight`: getting one file ready for an online judge."""
