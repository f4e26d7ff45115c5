"""Reading and writing files of trees, one format a module."""
