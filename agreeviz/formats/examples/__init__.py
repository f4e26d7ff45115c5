"""Reading glossed examples from the documents that hold them."""
