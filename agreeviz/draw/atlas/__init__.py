"""The Languages page's table, chart and card."""
