# `smart book` builds from a staged copy of this file, to which it adds the repository's address.
title: SMART, reproduced
author: the smart-lib contributors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [_build, .venv, README.md]

# papermill runs the chapters: an incremental Sphinx build would pass over a failed cell.
execute:
  execute_notebooks: "off"
  stderr_output: remove

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

bibtex_bibfiles: [book/references.bib]

html:
  home_page_in_navbar: true

sphinx:
  recursive_update: true # or the theme options below would replace the Colab button
  config:
    extensions: # Jupyter Book's own, less Thebe, whose script throws an error on every page
      - jupyter_book
      - myst_nb
      - smart_lib.book.extension
      - sphinx-mathjax-offline
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - sphinx_togglebutton
      - sphinxcontrib.bibtex
    language: en
    smartquotes: false # a Chinese font would set curly quotes a whole character wide
    html_search_language: en-zh # from smart_lib.book.extension
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_js_files: [book.js]
    html_context: { default_mode: auto }
    html_theme_options:
      navbar_persistent: [] # the theme would show a second search box, and its menu would not open
      use_download_button: false # each chapter has its own, without outputs
    copybutton_prompt_text: "$ " # where a block has prompts, only those lines are copied
    copybutton_line_continuation_character: \
    myst_heading_anchors: 3
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_merge_streams: true
    bibtex_reference_style: author_year
    bibtex_default_style: plain
