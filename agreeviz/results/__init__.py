"""The saved results of experiments, as the app shows them."""
