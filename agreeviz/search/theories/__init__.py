"""This project's extensions, one file for each switch."""
