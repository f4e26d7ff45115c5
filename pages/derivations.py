from agreeviz.ui.derivations import derivations
from agreeviz.ui.desk import desk
from agreeviz.ui.rr_source import source_bar

derivations(desk(), source_bar(desk(), "Derivations", uploads=False))
