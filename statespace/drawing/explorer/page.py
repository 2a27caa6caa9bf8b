"""FORWARD to statespace.page.explorer"""

# ruff: noqa
from statespace.page.explorer import STYLES as STYLES
from statespace.page.explorer import SCRIPTS as SCRIPTS
from statespace.page.explorer import Explorer as Explorer
from statespace.page.explorer import explorer_page as explorer_page
