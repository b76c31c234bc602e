# Settings of the book. docs/publishing.md explains them.
title: Support Vector Machines and Kernel Methods
author: ""
copyright: ""

# The language of the words that svmcourse adds: en or fr. The chapters stay as they are written.
lang: en

# Once this names your repository, chapters get Colab and Binder buttons and student notebooks get
# a set-up cell. The form is https://github.com/OWNER/NAME.
repository:
  url: ""
  branch: main

# The pages are those that _toc.yml lists. Nothing that matches one of these is read.
exclude_patterns: [".*", "**/.*", node_modules, svmcourse, venv]

html:
  extra_footer: <p>Text and figures are under CC BY 4.0, and code under the MIT licence.</p>

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions: [svmcourse.publish]
  recursive_update: true
  config:
    html_show_copyright: false
