"""Parts that several pages share. A component's script and style lie beside it."""
