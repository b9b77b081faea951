"""ICPC packages: `export` writes one, and `new --from` reads one."""
