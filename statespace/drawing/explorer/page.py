"""FORWARD to statespace.page.explorer"""

# ruff: noqa
from statespace.page.explorer import STYLES as STYLES
from statespace.page.explorer import SCRIPTS as SCRIPTS
from statespace.page.explorer import Explorer as Explorer
from statespace.page.explorer import explorer_page as explorer_page
from statespace.page.explorer import _asset as _asset
from statespace.page.explorer import _sentences as _sentences
from statespace.page.explorer import _packed as _packed
from statespace.page.explorer import _own_style as _own_style
