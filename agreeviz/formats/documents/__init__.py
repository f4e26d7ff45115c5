"""Word, Excel, PDF, FLEx, ELAN and Markdown, each turned into the plain text that examples are read from."""
