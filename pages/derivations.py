from agreeviz.trees.gallery import example
from agreeviz.ui.derivations import FIRST_EXAMPLE, derivations
from agreeviz.ui.desk import desk
from agreeviz.ui.rr_source import source_bar

with desk().suggesting(example(FIRST_EXAMPLE)):
    derivations(desk(), source_bar(desk(), "Derivations", uploads=False))
