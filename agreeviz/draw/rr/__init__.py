"""RR trees, tables and charts."""
