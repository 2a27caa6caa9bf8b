"""Settings for the manual as a site: `sphinx-build -W docs build/manual`."""

import statespace

project = "statespace"
release = statespace.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

# The pages are written as GitHub shows them: links go to files and headings, and pictures are tags.
myst_heading_anchors = 3
myst_enable_extensions = ["html_image"]
smartquotes = False  # which would turn the hyphens of --option into a dash

default_role = "code"
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # the docstrings say in words what each argument may be
napoleon_use_param = napoleon_use_keyword = False  # so that "width, height:" is one entry
napoleon_custom_sections = [("Attributes", "params_style")]
add_module_names = False

html_theme = "furo"
html_title = f"statespace {release}"
html_static_path = ["style.css"]
html_css_files = ["style.css"]
html_show_copyright = False
