"""Navigation. Start the app with `agreeviz`."""

import streamlit as st

PAGES = {
    "": {"explore": "Explore", "build": "Build", "problems": "Problem set", "lessons": "Lessons"},
    "Corpora": {"treebanks": "Treebanks", "whatif": "What if"},
    "Models": {"checkpoints": "Checkpoints", "train": "Train", "table1": "Search against transformers"},
    "RR grammars": {"tables": "Parameter tables", "derivations": "Derivations", "parse": "Parse"},
}

if __name__ == "__main__":  # Streamlit is drawing a page
    from agreeviz.ui.frame.shell import run_page

    sections = {
        section: [
            st.Page(f"pages/{name}.py", title=title, default=name == "explore")
            for name, title in pages.items()
        ]
        for section, pages in PAGES.items()
    }
    run_page(st.navigation(sections, position="top"))
else:  # `streamlit run app.py` imports this file, and serves the app that it finds
    from agreeviz.ui.server.serving import prepare

    app = st.App(__file__, **prepare())
