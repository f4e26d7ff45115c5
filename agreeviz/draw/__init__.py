"""Results to pictures: SVG, HTML, Graphviz and Plotly. Nothing here knows Streamlit."""
