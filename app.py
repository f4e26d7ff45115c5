"""Start the app with `agreeviz`."""

import streamlit as st

if __name__ == "__main__":  # Streamlit is drawing a page
    from agreeviz.ui.frame.navigation import chosen_page
    from agreeviz.ui.frame.shell import run_page

    run_page(chosen_page())
else:  # `streamlit run app.py` imports this file, and serves the app that it finds
    from agreeviz.ui.server.serving import prepare

    app = st.App(__file__, **prepare())
