from agreeviz.ui.derivations import derivations, start_in_hebrew
from agreeviz.ui.desk import desk
from agreeviz.ui.rr_source import source_bar

start_in_hebrew(desk())
derivations(desk(), source_bar(desk(), "Derivations", uploads=False))
