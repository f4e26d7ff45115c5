"""What a user has open and has saved, and the links that describe it."""
