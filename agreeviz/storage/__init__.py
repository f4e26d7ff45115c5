"""The user's data folder, and what is kept in it."""
