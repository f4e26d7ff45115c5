"""Relational-Realizational grammars (Tsarfaty 2010): trees, parameter tables and the parser."""
