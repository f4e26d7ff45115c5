"""The paper's synthetic grammar of Hindi, and the construction kit."""
